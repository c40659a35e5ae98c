package dev.vigil.smt.integer;

import dev.vigil.ir.Type;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The integers between two bounds, of which null is none. */
public record Interval(@Nullable BigInteger low, @Nullable BigInteger high) {
  public static final Interval ALL = new Interval(null, null);
  public static final Interval BIT = new Interval(BigInteger.ZERO, BigInteger.ONE);

  public static Interval of(BigInteger value) {
    return new Interval(value, value);
  }

  public static Interval of(Type.Int type) {
    BigInteger size = BigInteger.ONE.shiftLeft(type.bits());
    BigInteger low = type.signed() ? size.shiftRight(1).negate() : BigInteger.ZERO;
    return new Interval(low, low.add(size).subtract(BigInteger.ONE));
  }

  public boolean contains(BigInteger value) {
    return (low == null || low.compareTo(value) <= 0)
        && (high == null || value.compareTo(high) <= 0);
  }

  public boolean containsAll(Interval other) {
    return intersect(other).equals(other);
  }

  public boolean isNatural() {
    return low != null && low.signum() >= 0;
  }

  public Interval intersect(Interval other) {
    return new Interval(
        low == null ? other.low : other.low == null ? low : low.max(other.low),
        high == null ? other.high : other.high == null ? high : high.min(other.high));
  }

  Interval hull(Interval other) {
    return new Interval(
        low == null || other.low == null ? null : low.min(other.low),
        high == null || other.high == null ? null : high.max(other.high));
  }

  public Interval plus(Interval other) {
    return new Interval(
        low == null || other.low == null ? null : low.add(other.low),
        high == null || other.high == null ? null : high.add(other.high));
  }

  public Interval times(BigInteger factor) {
    BigInteger one = low == null ? null : low.multiply(factor);
    BigInteger other = high == null ? null : high.multiply(factor);
    return factor.signum() < 0 ? new Interval(other, one) : new Interval(one, other);
  }

  Interval times(Interval other) {
    return other.low == null || other.high == null ? ALL : times(other.low).hull(times(other.high));
  }
}
