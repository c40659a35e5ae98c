package dev.vigil.smt;

import dev.vigil.smt.Term.Op;

/** The signed values from {@code low} to {@code high}; empty if those are the wrong way round. */
public record Interval(long low, long high) {
  public static final Interval ALL = new Interval(Long.MIN_VALUE, Long.MAX_VALUE);
  static final Interval TRUE = of(1);
  static final Interval FALSE = of(0);
  private static final Interval EITHER = new Interval(0, 1);

  public static Interval of(long value) {
    return new Interval(value, value);
  }

  public static Interval full(int bits) {
    return bits == 1 ? EITHER : new Interval(-1L << (bits - 1), ~(-1L << (bits - 1)));
  }

  public boolean isEmpty() {
    return low > high;
  }

  boolean isAll() {
    return low == Long.MIN_VALUE && high == Long.MAX_VALUE;
  }

  public boolean isNatural() {
    return low >= 0;
  }

  public boolean contains(Interval other) {
    return low <= other.low && other.high <= high;
  }

  public boolean overlaps(Interval other) {
    return low <= other.high && other.low <= high;
  }

  public Interval meet(Interval other) {
    return new Interval(Math.max(low, other.low), Math.min(high, other.high));
  }

  public Interval join(Interval other) {
    return new Interval(Math.min(low, other.low), Math.max(high, other.high));
  }

  /** Like the other operations, it gives {@link #ALL} if a result does not fit a long. */
  public Interval plus(Interval other) {
    return fitsSum(low, other.low) && fitsSum(high, other.high)
        ? new Interval(low + other.low, high + other.high)
        : ALL;
  }

  public Interval minus(Interval other) {
    return other.low == Long.MIN_VALUE ? ALL : plus(new Interval(-other.high, -other.low));
  }

  public Interval times(Interval other) {
    long least = Long.MAX_VALUE;
    long most = Long.MIN_VALUE;
    for (int corner = 0; corner < 4; corner++) {
      long left = corner < 2 ? low : high;
      long right = corner % 2 == 0 ? other.low : other.high;
      long product = left * right;
      if (Math.multiplyHigh(left, right) != product >> 63) {
        return ALL;
      }
      least = Math.min(least, product);
      most = Math.max(most, product);
    }
    return new Interval(least, most);
  }

  /** The truth values that a comparison can have. */
  public static Interval compare(Op op, Interval left, Interval right) {
    if (op == Op.EQUAL) {
      return truth(
          left.low == left.high && right.contains(left) && left.contains(right),
          !left.overlaps(right));
    }
    boolean sameSign = (left.isNatural() && right.isNatural()) || (left.high < 0 && right.high < 0);
    return op == Op.SIGNED_LESS || sameSign
        ? truth(left.high < right.low, left.low >= right.high)
        : truth(left.isNatural() && right.high < 0, left.high < 0 && right.isNatural());
  }

  private static Interval truth(boolean holds, boolean fails) {
    return holds ? TRUE : fails ? FALSE : EITHER;
  }

  /** What an operator gives before it wraps, or {@link #ALL}. */
  public static Interval apply(Op op, Interval left, Interval right, int width) {
    boolean natural = left.isNatural() && right.isNatural();
    boolean shifts = right.isNatural() && right.high() < width;
    return switch (op) {
      case ADD -> left.plus(right);
      case SUBTRACT -> left.minus(right);
      case MULTIPLY -> left.times(right);
      case SHIFT_LEFT ->
          shifts && right.high() < 63
              ? left.times(new Interval(1L << right.low(), 1L << right.high()))
              : ALL;
      case AND ->
          left.isNatural() || right.isNatural()
              ? new Interval(0, Math.min(ceiling(left), ceiling(right)))
              : ALL;
      case OR, XOR ->
          natural
              ? new Interval(0, -1L >>> Long.numberOfLeadingZeros(left.high() | right.high() | 1))
              : ALL;
      case SIGNED_DIVIDE, UNSIGNED_DIVIDE ->
          right.low() > 0 && (op == Op.SIGNED_DIVIDE || left.isNatural())
              ? new Interval(
                  left.low() / (left.isNatural() ? right.high() : right.low()),
                  left.high() / (left.high() < 0 ? right.high() : right.low()))
              : ALL;
      case SIGNED_REMAINDER, UNSIGNED_REMAINDER ->
          right.low() > 0
              ? new Interval(
                  op == Op.UNSIGNED_REMAINDER || left.isNatural() ? 0 : 1 - right.high(),
                  right.high() - 1)
              : ALL;
      case SIGNED_SHIFT_RIGHT, UNSIGNED_SHIFT_RIGHT -> {
        if (!shifts) {
          yield ALL;
        }
        if (op == Op.SIGNED_SHIFT_RIGHT || left.isNatural()) {
          yield new Interval(
              left.low() >> (left.isNatural() ? right.high() : right.low()),
              left.high() >> (left.high() < 0 ? right.high() : right.low()));
        }
        yield right.low() > 0 ? new Interval(0, -1L >>> (64 - width + right.low())) : ALL;
      }
      default -> ALL;
    };
  }

  private static long ceiling(Interval values) {
    return values.isNatural() ? values.high() : Long.MAX_VALUE;
  }

  private static boolean fitsSum(long left, long right) {
    long sum = left + right;
    return ((left ^ sum) & (right ^ sum)) >= 0;
  }
}
