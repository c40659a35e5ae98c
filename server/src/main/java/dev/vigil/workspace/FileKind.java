package dev.vigil.workspace;

import java.nio.file.Path;
import java.util.Locale;

/** What a file is to Vigil, going by its name in any letter case. */
enum FileKind {
  C,
  HEADER,
  JAVA,
  SETTINGS,
  CHECKER,
  OTHER;

  static FileKind of(Path file) {
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    return switch (name.substring(Math.max(0, name.lastIndexOf('.')))) {
      case ".c", ".i" -> C;
      case ".h" -> HEADER;
      case ".java" -> JAVA;
      default ->
          name.equals(Settings.FILE_NAME)
              ? SETTINGS
              : Checkers.isCheckerFile(file) ? CHECKER : OTHER;
    };
  }

  boolean isSource() {
    return this == C || this == HEADER || this == JAVA;
  }

  boolean isConfiguration() {
    return this == SETTINGS || this == CHECKER;
  }
}
