package dev.vigil.frontend.c;

import dev.vigil.ir.Expr.Overflow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Completes a project's flags with those that every parse needs. */
final class ClangArguments {
  private ClangArguments() {}

  static List<String> of(Clang clang, Path file, Path directory, List<String> flags) {
    List<String> arguments = new ArrayList<>(flags);
    arguments.addAll(
        List.of(
            "-resource-dir=" + clang.resources(),
            "-working-directory=" + directory,
            // Also turns off the errors for old-style C, which are warnings underneath.
            "-Wno-everything",
            "-w",
            "-ferror-limit=0",
            "-fno-spell-checking",
            "-x",
            isPreprocessed(file) ? "cpp-output" : "c"));
    return arguments;
  }

  static boolean isPreprocessed(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".i");
  }

  static Overflow signedOverflow(List<String> flags) {
    for (String flag : flags.reversed()) {
      switch (flag) {
        case "-fwrapv", "-fno-strict-overflow" -> {
          return Overflow.WRAPS;
        }
        case "-fno-wrapv", "-fstrict-overflow" -> {
          return Overflow.UNDEFINED;
        }
        default -> {}
      }
    }
    return Overflow.UNDEFINED;
  }
}
