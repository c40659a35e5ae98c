package dev.vigil.symbolic;

/** The signed values from {@code low} to {@code high}; empty if those are the wrong way round. */
public record Interval(long low, long high) {
  public static final Interval ALL = new Interval(Long.MIN_VALUE, Long.MAX_VALUE);

  public static Interval of(long value) {
    return new Interval(value, value);
  }

  public static Interval full(int bits) {
    return bits == 1 ? new Interval(0, 1) : new Interval(-1L << (bits - 1), ~(-1L << (bits - 1)));
  }

  public boolean isEmpty() {
    return low > high;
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

  private static boolean fitsSum(long left, long right) {
    long sum = left + right;
    return ((left ^ sum) & (right ^ sum)) >= 0;
  }
}
