package dev.vigil.report;

import java.util.Locale;

/** How loudly a finding is shown. */
public enum Severity {
  ERROR,
  WARNING,
  INFO,
  HINT;

  /** As settings and reports spell it. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
