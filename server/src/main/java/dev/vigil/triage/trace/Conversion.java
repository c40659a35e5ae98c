package dev.vigil.triage.trace;

/** Which elements of a trace matter. */
public enum Conversion {
  MODEL_FUNCTIONS,
  CALL_TREE,
  CONDITIONS,
  ERROR_DESCRIPTIONS,
  ASSIGNMENTS,
  FULL
}
