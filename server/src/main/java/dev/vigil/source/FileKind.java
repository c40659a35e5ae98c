package dev.vigil.source;

import java.nio.file.Path;
import java.util.Locale;

/** What a file is to Vigil, going by its name in any letter case. */
public enum FileKind {
  C,
  HEADER,
  JAVA,
  /** The settings of one shape analysis. */
  ATTESTOR,
  SETTINGS,
  CHECKER,
  OTHER;

  public static final String SETTINGS_NAME = "vigil.json";
  public static final String MONITOR_ENDING = ".monitor.json";
  public static final String SPEC_ENDING = ".spec";

  public static FileKind of(Path file) {
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    return switch (name.substring(Math.max(0, name.lastIndexOf('.')))) {
      case ".c", ".i" -> C;
      case ".h" -> HEADER;
      case ".java" -> JAVA;
      case ".attestor" -> ATTESTOR;
      default ->
          name.equals(SETTINGS_NAME)
              ? SETTINGS
              : name.endsWith(MONITOR_ENDING) || name.endsWith(SPEC_ENDING) ? CHECKER : OTHER;
    };
  }

  public boolean isSource() {
    return this == C || this == HEADER || this == JAVA;
  }

  public boolean isConfiguration() {
    return this == SETTINGS || this == CHECKER;
  }
}
