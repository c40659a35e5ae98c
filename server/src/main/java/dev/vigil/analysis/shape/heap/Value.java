package dev.vigil.analysis.shape.heap;

/**
 * What a variable, field or tentacle holds, as an {@code int}: a node from 0 up, or a constant
 * below 0. A variable may also hold the address of one field of a node.
 */
public final class Value {
  /** An unset variable, or a field that is hidden in an edge or not known. */
  public static final int ABSENT = -1;

  public static final int NULL = -2;
  public static final int UNKNOWN = -3;

  /** Not null, and no part of the heap that is modelled. */
  public static final int OUTSIDE = -4;

  public static final int FREED = -5;
  public static final int UNWRITTEN = -6;

  private static final int ZERO = -7;
  public static final int FALSE = number(0);
  public static final int TRUE = number(1);

  private static final int LARGEST = 1 << 24;
  private static final int NODE_BITS = 16;
  public static final int MAX_NODES = 1 << (NODE_BITS - 1);

  private Value() {}

  /** Unknown if it is too large to keep. */
  public static int number(long number) {
    return number < -LARGEST || number > LARGEST
        ? UNKNOWN
        : ZERO - (int) ((number << 1) ^ (number >> 63));
  }

  public static int truth(boolean truth) {
    return truth ? TRUE : FALSE;
  }

  public static boolean isNumber(int value) {
    return value <= ZERO;
  }

  public static int numberOf(int value) {
    int folded = ZERO - value;
    return (folded >>> 1) ^ -(folded & 1);
  }

  /** A node, or the address of one of its fields. */
  public static boolean isNode(int value) {
    return value >= 0;
  }

  public static int address(int node, int field) {
    return node | (field + 1) << NODE_BITS;
  }

  public static int node(int value) {
    return value & ((1 << NODE_BITS) - 1);
  }

  /** The field that an address names; -1 for a node itself. */
  public static int field(int value) {
    return (value >> NODE_BITS) - 1;
  }

  /** The same value, after each node has been given the one at its place in {@code nodes}. */
  static int moved(int value, int[] nodes) {
    if (value < 0) {
      return value;
    }
    int target = nodes[node(value)];
    return target < 0 ? target : target | (value - node(value));
  }

  /** {@link #TRUE}, {@link #FALSE} or {@link #UNKNOWN}. */
  public static int equal(int left, int right) {
    if (isVague(left) || isVague(right)) {
      return UNKNOWN;
    }
    if (left == NULL || right == NULL) {
      return truth(left == right);
    }
    // Freed memory may have been handed out again.
    boolean undecided = left == FREED || right == FREED || (left == OUTSIDE && right == OUTSIDE);
    return undecided ? UNKNOWN : truth(left == right);
  }

  public static int not(int truth) {
    return truth == TRUE ? FALSE : truth == FALSE ? TRUE : UNKNOWN;
  }

  public static boolean isVague(int value) {
    return value == UNKNOWN || value == ABSENT || value == UNWRITTEN;
  }
}
