package dev.vigil.workspace.c;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Draws conclusions from the name of the compiler in a command, which is never run. */
final class Toolchain {
  private static final Pattern CROSS_COMPILER =
      Pattern.compile(
          "(?<folder>.*/)?(?<target>(aarch64|arm|thumb|x86_64|i[3-6]86|riscv|mips|powerpc|ppc|s390x"
              + "|sparc|loongarch|m68k|avr|msp430|hexagon|xtensa|csky|wasm|bpf)[\\w.-]*?)"
              + "-(gcc|cc|clang)(-[\\w.-]+)?(\\.exe)?");

  private Toolchain() {}

  /** Clang's arguments for a whole command, wrappers such as ccache included. */
  static List<String> arguments(List<String> command, Path directory) {
    List<String> arguments = new ArrayList<>(CompilerFlags.keep(command, directory));
    if (!has(arguments, "--target=")) {
      command.stream()
          .takeWhile(word -> !word.startsWith("-"))
          .map(CROSS_COMPILER::matcher)
          .filter(Matcher::matches)
          .findFirst()
          .ifPresent(compiler -> addTarget(compiler, directory, arguments));
    }
    // gcc's names for defaults, which clang rejects.
    arguments.removeIf("-mfpu=auto"::equals);
    if (has(arguments, "--target=aarch64")) {
      arguments.removeIf("-mabi=lp64"::equals);
    }
    return arguments;
  }

  private static void addTarget(Matcher compiler, Path directory, List<String> arguments) {
    String target = compiler.group("target");
    // Clang needs a width in the name, though -march then overrides it.
    arguments.addFirst("--target=" + target.replaceFirst("^riscv-", "riscv32-"));
    String folder = compiler.group("folder");
    if (folder == null || has(arguments, "--sysroot=") || arguments.contains("-nostdinc")) {
      return;
    }
    Path libraries = directory.resolve(folder).resolveSibling(target).normalize();
    Stream.of("include", "libc/usr/include", "sysroot/usr/include")
        .map(libraries::resolve)
        .filter(Files::isDirectory)
        .forEach(headers -> arguments.addAll(List.of("-idirafter", headers.toString())));
  }

  private static boolean has(List<String> arguments, String prefix) {
    return arguments.stream().anyMatch(argument -> argument.startsWith(prefix));
  }
}
