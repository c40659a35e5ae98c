package dev.vigil.smt;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A set of signed values, as sorted, disjoint intervals. */
@SuppressWarnings("ReferenceEquality") // Values are immutable: the same object means no change.
public final class Ranges {
  public static final Ranges EMPTY = new Ranges(new long[0]);
  public static final Ranges ALL = between(Long.MIN_VALUE, Long.MAX_VALUE);
  public static final Ranges ZERO = of(0);
  public static final Ranges NEGATIVE = between(Long.MIN_VALUE, -1);
  public static final Ranges NON_ZERO = ALL.minus(ZERO);

  private static final Ranges BIT = between(0, 1);
  private static final Ranges INT = between(Integer.MIN_VALUE, Integer.MAX_VALUE);

  /** Lowest and highest value of each interval in turn. */
  private final long[] bounds;

  private Ranges(long[] bounds) {
    this.bounds = bounds;
  }

  public static Ranges of(long value) {
    return between(value, value);
  }

  public static Ranges between(long low, long high) {
    return new Ranges(low <= high ? new long[] {low, high} : new long[0]);
  }

  /** Every value of a term of this width. */
  public static Ranges full(int bits) {
    return switch (bits) {
      case 64 -> ALL;
      case 32 -> INT;
      case 1 -> BIT;
      default -> between(-1L << (bits - 1), ~(-1L << (bits - 1)));
    };
  }

  public boolean isEmpty() {
    return bounds.length == 0;
  }

  public boolean isSingle() {
    return bounds.length == 2 && bounds[0] == bounds[1];
  }

  public long min() {
    return bounds[0];
  }

  public long max() {
    return bounds[bounds.length - 1];
  }

  public boolean contains(long value) {
    for (int i = 0; i < bounds.length; i += 2) {
      if (bounds[i] <= value && value <= bounds[i + 1]) {
        return true;
      }
    }
    return false;
  }

  public boolean containsAll(Ranges other) {
    return other.intersect(this).equals(other);
  }

  public boolean overlaps(Ranges other) {
    return !intersect(other).isEmpty();
  }

  public Ranges intersect(Ranges other) {
    if (this == ALL || other == ALL) {
      return this == ALL ? other : this;
    }
    long[] common = new long[bounds.length + other.bounds.length];
    int length = 0;
    int i = 0;
    int j = 0;
    while (i < bounds.length && j < other.bounds.length) {
      long low = Math.max(bounds[i], other.bounds[j]);
      long high = Math.min(bounds[i + 1], other.bounds[j + 1]);
      if (low <= high) {
        common[length++] = low;
        common[length++] = high;
      }
      if (bounds[i + 1] < other.bounds[j + 1]) {
        i += 2;
      } else {
        j += 2;
      }
    }
    return new Ranges(Arrays.copyOf(common, length));
  }

  public Ranges minus(Ranges other) {
    return intersect(other.complement());
  }

  public Ranges union(Ranges other) {
    if (isEmpty()) {
      return other;
    }
    return other.isEmpty() || equals(other) ? this : complement().minus(other).complement();
  }

  /** Each value plus {@code offset}, wrapped to the width. */
  public Ranges shift(long offset, int bits) {
    Ranges full = full(bits);
    if (equals(full)) {
      return full;
    }
    Ranges shifted = EMPTY;
    for (int i = 0; i < bounds.length; i += 2) {
      long low = Term.constant(bounds[i] + offset, bits).value();
      long high = Term.constant(bounds[i + 1] + offset, bits).value();
      shifted =
          shifted.union(
              low <= high
                  ? between(low, high)
                  : between(low, full.max()).union(between(full.min(), high)));
    }
    return shifted;
  }

  /** The condition that a term lies in this set. */
  public Term holding(Term term) {
    int bits = term.bits();
    Ranges full = full(bits);
    Ranges within = intersect(full);
    Ranges outside = full.minus(within);
    if (outside.isEmpty() || outside.isSingle()) {
      return outside.isEmpty() ? Term.TRUE : Terms.not(outside.equalTo(term));
    }
    if (within.isSingle()) {
      return within.equalTo(term);
    }
    Term any = Term.FALSE;
    for (int i = 0; i < within.bounds.length; i += 2) {
      long low = within.bounds[i];
      long high = within.bounds[i + 1];
      Term below =
          low == full.min()
              ? Term.FALSE
              : Terms.apply(Term.Op.SIGNED_LESS, term, Term.constant(low, bits));
      Term above =
          high == full.max()
              ? Term.FALSE
              : Terms.apply(Term.Op.SIGNED_LESS, Term.constant(high, bits), term);
      any =
          Terms.apply(
              Term.Op.OR, any, Terms.apply(Term.Op.AND, Terms.not(below), Terms.not(above)));
    }
    return any;
  }

  private Term equalTo(Term term) {
    return Terms.equal(term, Term.constant(min(), term.bits()));
  }

  private Ranges complement() {
    long[] gaps = new long[bounds.length + 2];
    int length = 0;
    long next = Long.MIN_VALUE;
    for (int i = 0; i < bounds.length; i += 2) {
      if (bounds[i] > next) {
        gaps[length++] = next;
        gaps[length++] = bounds[i] - 1;
      }
      next = bounds[i + 1] + 1;
    }
    if (isEmpty() || max() != Long.MAX_VALUE) {
      gaps[length++] = next;
      gaps[length++] = Long.MAX_VALUE;
    }
    return new Ranges(Arrays.copyOf(gaps, length));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Ranges that && Arrays.equals(bounds, that.bounds);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bounds);
  }

  @Override
  public String toString() {
    return Arrays.toString(bounds);
  }
}
