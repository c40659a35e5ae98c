package dev.vigil.symbolic;

/** What goes wrong if an obligation is not met. */
public enum Fault {
  NULL("null-dereference"),
  OUT_OF_BOUNDS("out-of-bounds"),
  UNINITIALIZED("uninitialized-read"),
  USE_AFTER_FREE("use-after-free"),
  DOUBLE_FREE("double-free"),
  INVALID_FREE("invalid-free"),
  INVALID_ACCESS("invalid-access"),
  DIVISION("division-by-zero"),
  OVERFLOW("signed-overflow"),
  SHIFT("invalid-shift"),
  CAST("invalid-cast"),
  ASSERTION("assertion-failure"),
  PRECONDITION("precondition-violation"),
  POSTCONDITION("postcondition-violation"),
  /** A check that throws or aborts. It does so on purpose, so only a caller can be at fault. */
  ARGUMENT_CHECK("precondition-violation"),
  /** A loop or a recursion goes on beyond its bound. */
  BOUND(""),
  /** The run cannot tell what happens here. */
  NOT_MODELLED("");

  private final String rule;

  Fault(String rule) {
    this.rule = rule;
  }

  public String rule() {
    return rule;
  }

  /** Whether failing says something of the analysis, not of the program. */
  public boolean isLimit() {
    return rule.isEmpty();
  }
}
