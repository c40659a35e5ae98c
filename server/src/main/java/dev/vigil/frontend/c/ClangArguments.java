package dev.vigil.frontend.c;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.vigil.ir.Expr.Overflow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A project's flags for one file, completed with those that every parse needs. */
final class ClangArguments {
  private static final Map<String, String> GCC_FLOATS =
      Map.of(
          "_Float32", "float",
          "_Float64", "double",
          "_Float32x", "double",
          "_Float64x", "long double",
          "_Float128", "long double");

  private final Clang clang;
  private final Path file;
  private final Path directory;
  private final List<String> flags;
  private final List<String> rejected = new ArrayList<>();

  ClangArguments(Clang clang, Path file, Path directory, List<String> flags) {
    this.clang = clang;
    this.file = file;
    this.directory = directory;
    this.flags = new ArrayList<>(flags);
  }

  List<String> forText(byte[] text) {
    List<String> arguments = complete(flags);
    if (isPreprocessed()) {
      // Macros such as "linux" have been expanded already, or are not meant as macros.
      arguments.addAll(List.of("-Xclang", "-undef"));
      // These let clang read the glibc declarations that are there if gcc did the preprocessing.
      String source = new String(text, ISO_8859_1);
      arguments.addAll(List.of("-Xclang", "-D__malloc__(...)=__malloc__"));
      GCC_FLOATS.forEach(
          (name, type) -> {
            if (!source.contains(" " + name + ";")) {
              arguments.addAll(List.of("-Xclang", "-D" + name + "=" + type));
            }
          });
    }
    return arguments;
  }

  /**
   * Leaves out from now on the dialect and target flags with which clang will not start, and says
   * whether there were any. libclang gives no reason, so they are tried one by one.
   */
  boolean dropRejected() {
    List<String> accepted = new ArrayList<>();
    int known = rejected.size();
    for (String flag : flags) {
      if (flag.matches("--target=.*|-std=.*|-[mf].*")) {
        accepted.add(flag);
        try (TranslationUnit probe = new TranslationUnit(clang, false)) {
          if (!probe.parse(file, complete(accepted), Map.of(file, new byte[0]))) {
            rejected.add(accepted.removeLast());
          }
        }
      }
    }
    flags.removeAll(rejected);
    return rejected.size() > known;
  }

  List<String> rejected() {
    return rejected;
  }

  boolean isPreprocessed() {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".i");
  }

  Overflow signedOverflow() {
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

  private List<String> complete(List<String> chosen) {
    List<String> arguments = new ArrayList<>(chosen);
    arguments.addAll(
        List.of(
            "-resource-dir=" + clang.resources(),
            "-working-directory=" + directory,
            // A file named after the target could bring in any flag.
            "--no-default-config",
            // Also turns off the errors for old-style C, which are warnings underneath.
            "-Wno-everything",
            "-w",
            "-ferror-limit=0",
            "-fno-spell-checking",
            "-x",
            isPreprocessed() ? "cpp-output" : "c"));
    return arguments;
  }
}
