package dev.vigil.ir;

import java.io.Serializable;

/**
 * A pure expression: it reads registers, never memory, and cannot throw. Conversions are always
 * explicit.
 */
public sealed interface Expr extends Serializable
    permits Variable,
        Expr.Constant,
        Expr.FloatConstant,
        Expr.Zero,
        Expr.Text,
        Expr.FunctionAddress,
        Expr.AddressOf,
        Expr.Unary,
        Expr.Binary,
        Expr.Cast,
        Expr.Select,
        Expr.InstanceOf,
        Expr.Length {
  Type type();

  /** Of a condition, its negation; of any other integer, its complement. */
  static Expr not(Expr operand) {
    return new Unary(UnaryOp.COMPLEMENT, operand, Overflow.WRAPS);
  }

  /**
   * An integer, {@linkplain Type.Int#normalize normalised} to its type, or a pointer such as null.
   */
  record Constant(long value, Type type) implements Expr {}

  record FloatConstant(double value, Type.Floating type) implements Expr {}

  /** An aggregate or array whose bytes are all zero. */
  record Zero(Type type) implements Expr {}

  /**
   * A pointer to a string literal. In C each char of {@code value} is one element, and the final
   * zero is implied.
   */
  record Text(String value, Type type) implements Expr {}

  record FunctionAddress(Signature function, Type type) implements Expr {}

  /** Also stands for array decay and pointer arithmetic: {@code p + i} is {@code &p[i]}. */
  record AddressOf(Place place, Type type) implements Expr {}

  record Unary(UnaryOp op, Expr operand, Overflow overflow) implements Expr {
    @Override
    public Type type() {
      return operand.type();
    }
  }

  /**
   * Both operands have one type, except in a shift; that type decides between signed and unsigned
   * division, shift and comparison. Pointers are only compared. Division by zero and a shift out of
   * range are undefined.
   */
  record Binary(BinaryOp op, Expr left, Expr right, Overflow overflow) implements Expr {
    @Override
    public Type type() {
      if (op.isComparison()) {
        return Type.BOOL;
      }
      // A long sum nests on the left, where asking would take as long as the sum is.
      boolean shifts = op == BinaryOp.SHIFT_LEFT || op == BinaryOp.SHIFT_RIGHT;
      return left instanceof Binary && !shifts ? right.type() : left.type();
    }
  }

  /**
   * Converts between scalars. Integers are extended by the operand's sign, or truncated; so a test
   * for zero is a comparison, never a cast. A float is rounded towards zero and saturates, with NaN
   * as 0.
   */
  record Cast(Expr operand, Type type) implements Expr {}

  record Select(Expr condition, Expr ifTrue, Expr ifFalse) implements Expr {
    @Override
    public Type type() {
      return ifTrue.type();
    }
  }

  /** Whether a reference is not null and its object has the given instance or array type. */
  record InstanceOf(Expr operand, Type tested) implements Expr {
    @Override
    public Type type() {
      return Type.BOOL;
    }
  }

  /** The length that an array was allocated with, which never changes. */
  record Length(Expr array) implements Expr {
    @Override
    public Type type() {
      return Type.INT;
    }
  }

  enum Overflow {
    UNDEFINED,
    WRAPS
  }

  enum UnaryOp {
    NEGATE("-"),
    /** Flips every bit, so on {@link Type#BOOL} it is logical negation. */
    COMPLEMENT("~");

    public final String symbol;

    UnaryOp(String symbol) {
      this.symbol = symbol;
    }
  }

  enum BinaryOp {
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    DIVIDE("/"),
    REMAINDER("%"),
    AND("&"),
    OR("|"),
    XOR("^"),
    SHIFT_LEFT("<<"),
    SHIFT_RIGHT(">>"),
    EQUAL("=="),
    NOT_EQUAL("!="),
    LESS("<"),
    LESS_EQUAL("<="),
    GREATER(">"),
    GREATER_EQUAL(">=");

    public final String symbol;

    BinaryOp(String symbol) {
      this.symbol = symbol;
    }

    public boolean isComparison() {
      return compareTo(EQUAL) >= 0;
    }

    /** The comparison of integers or pointers that holds just where this one does not. */
    public BinaryOp opposite() {
      return switch (this) {
        case EQUAL -> NOT_EQUAL;
        case NOT_EQUAL -> EQUAL;
        case LESS -> GREATER_EQUAL;
        case LESS_EQUAL -> GREATER;
        case GREATER -> LESS_EQUAL;
        case GREATER_EQUAL -> LESS;
        default -> throw new IllegalArgumentException(name());
      };
    }
  }
}
