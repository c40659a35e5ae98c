package dev.vigil.ir.interpreter;

import dev.vigil.ir.Arithmetic;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Type;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * IEEE arithmetic, rounding to nearest. A type wider than {@code double} is held as a {@code
 * double}, so the run stops where that would lose something.
 */
public final class Floats {
  private Floats() {}

  public static Value binary(BinaryOp op, Type.Floating type, double left, double right) {
    if (op.isComparison()) {
      boolean unordered = Double.isNaN(left) || Double.isNaN(right);
      int order = left == right ? 0 : Double.compare(left, right);
      return Value.of(unordered ? op == BinaryOp.NOT_EQUAL : Arithmetic.holds(op, order));
    }
    double result =
        switch (op) {
          case ADD -> left + right;
          case SUBTRACT -> left - right;
          case MULTIPLY -> left * right;
          case DIVIDE -> left / right;
          case REMAINDER -> left % right;
          default -> throw Stop.notModelled(op.symbol + " of floating-point numbers");
        };
    if (isWide(type) && Double.isFinite(left) && Double.isFinite(right) && right != 0) {
      requireExact(Double.isFinite(result) && isExact(op, left, right, result));
    }
    return round(type, result);
  }

  /** A double has enough spare digits for rounding twice to give the right narrower result. */
  public static Value round(Type.Floating type, double value) {
    return new Value.Real(decode(type, encode(type, value)));
  }

  public static Value fromInteger(Type.Floating type, BigInteger value) {
    double nearest = type.bits() == Float.SIZE ? value.floatValue() : value.doubleValue();
    if (isWide(type)) {
      requireExact(new BigDecimal(nearest).toBigInteger().equals(value));
    }
    return round(type, nearest);
  }

  public static Value toInteger(Type.Int type, double value) {
    if (Double.isNaN(value)) {
      return Value.ZERO;
    }
    BigInteger limit = BigInteger.ONE.shiftLeft(type.signed() ? type.bits() - 1 : type.bits());
    double finite = Math.clamp(value, -Double.MAX_VALUE, Double.MAX_VALUE);
    return new Value.Int(
        new BigDecimal(finite)
            .toBigInteger()
            .min(limit.subtract(BigInteger.ONE))
            .max(type.signed() ? limit.negate() : BigInteger.ZERO));
  }

  public static long encode(Type.Floating type, double value) {
    return switch (type.bits()) {
      case Short.SIZE -> Float.floatToFloat16((float) value);
      case Float.SIZE -> Float.floatToRawIntBits((float) value);
      default -> Double.doubleToRawLongBits(value);
    };
  }

  public static double decode(Type.Floating type, long bits) {
    return switch (type.bits()) {
      case Short.SIZE -> Float.float16ToFloat((short) bits);
      case Float.SIZE -> Float.intBitsToFloat((int) bits);
      default -> Double.longBitsToDouble(bits);
    };
  }

  private static boolean isWide(Type.Floating type) {
    return type.bits() > Double.SIZE;
  }

  private static boolean isExact(BinaryOp op, double left, double right, double result) {
    BigDecimal a = new BigDecimal(left);
    BigDecimal b = new BigDecimal(right);
    BigDecimal c = new BigDecimal(result);
    return switch (op) {
      case ADD -> a.add(b).compareTo(c) == 0;
      case SUBTRACT -> a.subtract(b).compareTo(c) == 0;
      case MULTIPLY -> a.multiply(b).compareTo(c) == 0;
      case DIVIDE -> c.multiply(b).compareTo(a) == 0;
      default -> true;
    };
  }

  private static void requireExact(boolean exact) {
    if (!exact) {
      throw Stop.notModelled("a floating-point result needs more precision than a double has");
    }
  }
}
