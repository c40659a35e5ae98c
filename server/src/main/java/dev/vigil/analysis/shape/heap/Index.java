package dev.vigil.analysis.shape.heap;

/**
 * A count on top of a base, such as the height of a balanced tree.
 *
 * @param base {@code 2b} for the bottom symbol {@code b}; {@code 2b + 1} for the heap's one unknown
 *     count on top of that bottom
 */
public record Index(int count, int base) {
  private static final int NO_BASE = -1;

  /** The base, in a rule, that stands for the rest of the replaced edge's index. */
  static final int VARIABLE = -2;

  public static final Index NONE = new Index(0, NO_BASE);

  public boolean exists() {
    return base != NO_BASE;
  }

  public boolean isUnknown() {
    return base >= 0 && base % 2 == 1;
  }

  boolean isGround() {
    return base >= 0 && base % 2 == 0;
  }

  public boolean isVariable() {
    return base == VARIABLE;
  }

  /** With {@code value} in place of the base {@code replaced}. */
  Index substitute(int replaced, Index value) {
    return base == replaced ? new Index(count + value.count, value.base) : this;
  }
}
