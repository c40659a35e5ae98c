package dev.vigil.report;

import java.util.Locale;

/** The analyses that can be chosen. Where two find one fault, the earlier one's finding stands. */
public enum Analysis {
  MONITORS,
  SAFETY,
  INVARIANTS,
  SHAPE;

  /** As options and settings spell it. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
