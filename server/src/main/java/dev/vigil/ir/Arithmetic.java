package dev.vigil.ir;

import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Expr.UnaryOp;
import java.math.BigInteger;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What integer operations mean. Values are {@linkplain Type.Int#normalize normalised}, and results
 * wrap: {@link #overflows} tells where they did. A {@code long} of a type wider than 64 bits is
 * extended by that type's sign.
 */
public final class Arithmetic {
  private Arithmetic() {}

  /**
   * Empty where the operation is undefined (division by zero, a shift out of range), or its result
   * needs more than 64 bits. A comparison gives 0 or 1.
   *
   * @param type of the left operand
   */
  public static OptionalLong binary(BinaryOp op, Type.Int type, long left, long right) {
    if (type.bits() > Long.SIZE) {
      return binary(op, type, exact(type, left), exact(type, right))
          .map(result -> narrow(type, result))
          .orElse(OptionalLong.empty());
    }
    if (isUndefined(op, type, right)) {
      return OptionalLong.empty();
    }
    boolean signed = type.signed();
    if (op.isComparison()) {
      int order = signed ? Long.compare(left, right) : Long.compareUnsigned(left, right);
      return OptionalLong.of(holds(op, order) ? 1 : 0);
    }
    long result =
        switch (op) {
          case ADD -> left + right;
          case SUBTRACT -> left - right;
          case MULTIPLY -> left * right;
          case DIVIDE -> signed ? left / right : Long.divideUnsigned(left, right);
          case REMAINDER -> signed ? left % right : Long.remainderUnsigned(left, right);
          case AND -> left & right;
          case OR -> left | right;
          case XOR -> left ^ right;
          case SHIFT_LEFT -> left << right;
          case SHIFT_RIGHT -> signed ? left >> right : left >>> right;
          default -> throw new IllegalArgumentException(op.name());
        };
    return OptionalLong.of(type.normalize(result));
  }

  /** The same for integers of any width, given by their {@linkplain #exact exact} values. */
  public static Optional<BigInteger> binary(
      BinaryOp op, Type.Int type, BigInteger left, BigInteger right) {
    if (isUndefined(op, type, right.bitLength() < Long.SIZE ? right.longValue() : -1)) {
      return Optional.empty();
    }
    if (op.isComparison()) {
      return Optional.of(holds(op, left.compareTo(right)) ? BigInteger.ONE : BigInteger.ZERO);
    }
    return Optional.of(wrap(type, unbounded(op, left, right)));
  }

  /** Empty where the result needs more than 64 bits. */
  public static OptionalLong unary(UnaryOp op, Type.Int type, long operand) {
    if (type.bits() > Long.SIZE) {
      BigInteger number = exact(type, operand);
      return narrow(type, wrap(type, op == UnaryOp.NEGATE ? number.negate() : number.not()));
    }
    return OptionalLong.of(type.normalize(op == UnaryOp.NEGATE ? -operand : ~operand));
  }

  /** Whether the type cannot hold the mathematical result of an operation that is defined. */
  public static boolean overflows(BinaryOp op, Type.Int type, BigInteger left, BigInteger right) {
    if (op.isComparison()) {
      return false;
    }
    // C leaves a remainder undefined wherever the quotient overflows.
    BigInteger result = unbounded(op == BinaryOp.REMAINDER ? BinaryOp.DIVIDE : op, left, right);
    return !result.equals(wrap(type, result));
  }

  /** The number that a normalised value stands for. */
  public static BigInteger exact(Type.Int type, long value) {
    BigInteger number = BigInteger.valueOf(value);
    return value < 0 && !type.signed() ? number.add(BigInteger.ONE.shiftLeft(Long.SIZE)) : number;
  }

  /** The value of the type that has the same low bits as {@code number}. */
  public static BigInteger wrap(Type.Int type, BigInteger number) {
    boolean fits =
        type.signed()
            ? number.bitLength() < type.bits()
            : number.signum() >= 0 && number.bitLength() <= type.bits();
    if (fits) {
      return number;
    }
    BigInteger modulus = BigInteger.ONE.shiftLeft(type.bits());
    BigInteger low = number.mod(modulus);
    return type.signed() && low.testBit(type.bits() - 1) ? low.subtract(modulus) : low;
  }

  /** Whether a comparison holds of operands whose order is given as by {@link Comparable}. */
  public static boolean holds(BinaryOp comparison, int order) {
    return switch (comparison) {
      case EQUAL -> order == 0;
      case NOT_EQUAL -> order != 0;
      case LESS -> order < 0;
      case LESS_EQUAL -> order <= 0;
      case GREATER -> order > 0;
      case GREATER_EQUAL -> order >= 0;
      default -> throw new IllegalArgumentException(comparison.name());
    };
  }

  private static boolean isUndefined(BinaryOp op, Type.Int type, long right) {
    return switch (op) {
      case DIVIDE, REMAINDER -> right == 0;
      case SHIFT_LEFT, SHIFT_RIGHT -> right < 0 || right >= type.bits();
      default -> false;
    };
  }

  private static BigInteger unbounded(BinaryOp op, BigInteger left, BigInteger right) {
    return switch (op) {
      case ADD -> left.add(right);
      case SUBTRACT -> left.subtract(right);
      case MULTIPLY -> left.multiply(right);
      case DIVIDE -> left.divide(right);
      case REMAINDER -> left.remainder(right);
      case AND -> left.and(right);
      case OR -> left.or(right);
      case XOR -> left.xor(right);
      case SHIFT_LEFT -> left.shiftLeft(right.intValue());
      case SHIFT_RIGHT -> left.shiftRight(right.intValue());
      default -> throw new IllegalArgumentException(op.name());
    };
  }

  private static OptionalLong narrow(Type.Int type, BigInteger number) {
    long low = number.longValue();
    return exact(type, low).equals(number) ? OptionalLong.of(low) : OptionalLong.empty();
  }
}
