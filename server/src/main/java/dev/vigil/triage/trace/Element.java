package dev.vigil.triage.trace;

import java.util.Locale;

/** What a conversion keeps of an edge, and all that a comparison sees. */
public record Element(Kind kind, String text, String thread) {
  public enum Kind {
    CALL,
    RETURN,
    ASSUME,
    ASSUME_FALSE,
    ASSIGN,
    STATEMENT,
    NOTE,
    WARNING;

    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public boolean isCallOrReturn() {
      return this == CALL || this == RETURN;
    }
  }
}
