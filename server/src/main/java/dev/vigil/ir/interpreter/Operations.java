package dev.vigil.ir.interpreter;

import dev.vigil.ir.Arithmetic;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Expr.Overflow;
import dev.vigil.ir.Type;
import java.math.BigInteger;
import java.util.BitSet;

/** The operations that need nothing but their operands. */
final class Operations {
  private Operations() {}

  static Value zero(Type type) {
    if (Type.isScalar(type)) {
      return type instanceof Type.Floating ? new Value.Real(0) : Value.ZERO;
    }
    BitSet written = new BitSet();
    written.set(0, Memory.checkedSize(Type.sizeOf(type)) * Byte.SIZE);
    return new Value.Bits(new BitSet(), written);
  }

  static Value constant(Expr.Constant constant) {
    return new Value.Int(Arithmetic.exact(asInteger(constant.type()), constant.value()));
  }

  static Value unary(Expr.Unary unary, Value operand) {
    if (operand instanceof Value.Real(double value)) {
      return new Value.Real(-value);
    }
    Type.Int type = asInteger(unary.type());
    return switch (unary.op()) {
      case NEGATE -> binary(BinaryOp.SUBTRACT, type, unary.overflow(), Value.ZERO, operand);
      case COMPLEMENT -> new Value.Int(Arithmetic.wrap(type, operand.asInteger().not()));
    };
  }

  static Value binary(BinaryOp op, Type type, Overflow overflow, Value left, Value right) {
    if (type instanceof Type.Floating floating) {
      return Floats.binary(op, floating, left.asDouble(), right.asDouble());
    }
    Type.Int integer = asInteger(type);
    BigInteger a = left.asInteger();
    BigInteger b = right.asInteger();
    BigInteger result =
        Arithmetic.binary(op, integer, a, b)
            .orElseThrow(() -> Stop.undefined(a + " " + op.symbol + " " + b + " is undefined"));
    if (overflow == Overflow.UNDEFINED && Arithmetic.overflows(op, integer, a, b)) {
      throw Stop.undefined(a + " " + op.symbol + " " + b + " overflows");
    }
    return new Value.Int(result);
  }

  static Value cast(Value value, Type type) {
    return switch (value) {
      case Value.Int(BigInteger number) when type instanceof Type.Floating floating ->
          Floats.fromInteger(floating, number);
      case Value.Real(double real) when type instanceof Type.Floating floating ->
          Floats.round(floating, real);
      case Value.Int(BigInteger number) -> new Value.Int(Arithmetic.wrap(asInteger(type), number));
      case Value.Real(double real) -> Floats.toInteger(asInteger(type), real);
      case Value.Bits _ -> throw Stop.notModelled("a cast of an aggregate");
    };
  }

  /** Old-style C lets a caller and its callee disagree on the width of an integer. */
  static Value received(Value value, Type type) {
    return Type.isScalar(type) ? cast(value, type) : value;
  }

  static Type.Int asInteger(Type type) {
    return switch (type) {
      case Type.Int integer -> integer;
      case Type.Pointer pointer -> new Type.Int(pointer.bits(), false);
      default -> throw Stop.notModelled("integer arithmetic on " + type);
    };
  }
}
