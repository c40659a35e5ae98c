package dev.vigil.frontend.c;

import dev.vigil.ir.Expr.BinaryOp;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** C's operators, and their numbers in clang's {@code OperationKinds.def}. */
enum Operator {
  MULTIPLY(BinaryOp.MULTIPLY),
  DIVIDE(BinaryOp.DIVIDE),
  REMAINDER(BinaryOp.REMAINDER),
  ADD(BinaryOp.ADD),
  SUBTRACT(BinaryOp.SUBTRACT),
  SHIFT_LEFT(BinaryOp.SHIFT_LEFT),
  SHIFT_RIGHT(BinaryOp.SHIFT_RIGHT),
  LESS(BinaryOp.LESS),
  GREATER(BinaryOp.GREATER),
  LESS_EQUAL(BinaryOp.LESS_EQUAL),
  GREATER_EQUAL(BinaryOp.GREATER_EQUAL),
  EQUAL(BinaryOp.EQUAL),
  NOT_EQUAL(BinaryOp.NOT_EQUAL),
  AND(BinaryOp.AND),
  XOR(BinaryOp.XOR),
  OR(BinaryOp.OR),
  LOGICAL_AND(null),
  LOGICAL_OR(null),
  ASSIGN(null),
  COMMA(null),
  POST_INCREMENT(BinaryOp.ADD),
  POST_DECREMENT(BinaryOp.SUBTRACT),
  PRE_INCREMENT(BinaryOp.ADD),
  PRE_DECREMENT(BinaryOp.SUBTRACT),
  ADDRESS(null),
  DEREFERENCE(null),
  PLUS(null),
  MINUS(null),
  COMPLEMENT(null),
  NOT(null),
  REAL(null),
  IMAGINARY(null),
  EXTENSION(null),
  NONE(null);

  /** A compound assignment is listed as the operator that it applies. */
  private static final Operator[] BINARY = {
    NONE,
    NONE,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    ADD,
    SUBTRACT,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    NONE,
    LESS,
    GREATER,
    LESS_EQUAL,
    GREATER_EQUAL,
    EQUAL,
    NOT_EQUAL,
    AND,
    XOR,
    OR,
    LOGICAL_AND,
    LOGICAL_OR,
    ASSIGN,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    ADD,
    SUBTRACT,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    AND,
    XOR,
    OR,
    COMMA
  };

  private static final Operator[] ALL = values();

  private final @Nullable BinaryOp arithmetic;

  Operator(@Nullable BinaryOp arithmetic) {
    this.arithmetic = arithmetic;
  }

  static Operator binary(int number) {
    return BINARY[number];
  }

  @SuppressWarnings("EnumOrdinal") // The unary operators are declared in clang's order.
  static Operator unary(int number) {
    return ALL[POST_INCREMENT.ordinal() + number];
  }

  BinaryOp arithmetic() {
    return Objects.requireNonNull(arithmetic);
  }
}
