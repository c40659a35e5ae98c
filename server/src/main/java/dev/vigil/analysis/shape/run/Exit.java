package dev.vigil.analysis.shape.run;

/** How a function ends. */
public enum Exit {
  RETURN,
  THROW,
  /** By the exception of a failed check, such as a null dereference. */
  CRASH,
  /** By an exception from code that is not followed. That is considered only if it is caught. */
  PASS_ON,
  /** The whole program ends, by a fault in C or a call such as {@code abort}. */
  STOP;

  /** Whether formulas call it "terminated". */
  public boolean isOrderly() {
    return this == RETURN || this == THROW;
  }
}
