package dev.vigil.frontend.c;

import dev.vigil.ir.Arithmetic;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Expr.Constant;
import dev.vigil.ir.Expr.Overflow;
import dev.vigil.ir.Expr.UnaryOp;
import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Builds expressions, folding constants and dropping what changes nothing. */
final class Values {
  /** What an expression of type {@code void} gives. */
  static final Expr NOTHING = new Expr.Zero(Type.VOID);

  private Values() {}

  static Constant constant(long value, Type type) {
    return new Constant(asInteger(type).normalize(value), type);
  }

  static Constant of(boolean truth) {
    return new Constant(truth ? 1 : 0, Type.BOOL);
  }

  static Expr zero(Type type) {
    return switch (type) {
      case Type.Int _, Type.Pointer _ -> new Constant(0, type);
      case Type.Floating floating -> new Expr.FloatConstant(0, floating);
      default -> new Expr.Zero(type);
    };
  }

  static boolean is(Expr value, long number) {
    return value instanceof Constant constant && constant.value() == number;
  }

  static boolean isVariable(Expr value, Variable variable) {
    return value instanceof Variable other && other.index() == variable.index();
  }

  /** A record's own {@code equals} is slow, and types are nearly always interned. */
  @SuppressWarnings("ReferenceEquality")
  static boolean same(Type one, Type other) {
    return one == other || (one.getClass() == other.getClass() && one.equals(other));
  }

  /** Converts between scalars as C does. */
  static Expr cast(Expr value, Type type) {
    Type from = value.type();
    if (same(from, type)) {
      return value;
    }
    if (type instanceof Type.Int integer && integer.bits() == 1) {
      return truth(value);
    }
    if (value instanceof Constant(long number, _) && !(type instanceof Type.Floating)) {
      Type.Int target = asInteger(type);
      if (target.bits() <= Long.SIZE || number >= 0 || target.signed() == Type.isSigned(from)) {
        return constant(number, type);
      }
    }
    if (value instanceof Expr.Cast(Expr operand, _) && keepsValue(operand.type(), from)) {
      if (type.getClass() == from.getClass()) {
        return cast(operand, type);
      }
    }
    if (type instanceof Type.Int && value instanceof Expr.AddressOf(Place place, _)) {
      OptionalLong address = fixedAddress(place);
      if (address.isPresent()) {
        return constant(address.getAsLong(), type);
      }
    }
    return new Expr.Cast(value, type);
  }

  /** Whether converting between the types loses nothing, not even the sign. */
  static boolean keepsValue(Type from, Type to) {
    if (from instanceof Type.Int narrow && to instanceof Type.Int wide) {
      return narrow.signed() == wide.signed()
          ? wide.bits() >= narrow.bits()
          : wide.signed() && wide.bits() > narrow.bits();
    }
    return from instanceof Type.Pointer && to instanceof Type.Pointer;
  }

  /** Whether converting between the types turns only zero into zero. */
  static boolean keepsTruth(Type from, Type to) {
    return isIntegral(from)
        && isIntegral(to)
        && (asInteger(to).bits() >= asInteger(from).bits() || asInteger(to).bits() == 1);
  }

  /** Whether a scalar is not zero. */
  static Expr truth(Expr value) {
    return switch (value) {
      case Constant constant -> of(constant.value() != 0);
      case Expr.FloatConstant constant -> of(constant.value() != 0);
      case Expr.Text _ -> of(true);
      case Expr.Cast(Expr operand, Type type) when keepsTruth(operand.type(), type) ->
          truth(operand);
      default ->
          value.type() instanceof Type.Int integer && integer.bits() == 1
              ? value
              : new Expr.Binary(BinaryOp.NOT_EQUAL, value, zero(value.type()), Overflow.WRAPS);
    };
  }

  static Expr not(Expr truth) {
    if (truth instanceof Expr.Unary(UnaryOp op, Expr operand, _) && op == UnaryOp.COMPLEMENT) {
      return operand;
    }
    if (truth instanceof Expr.Binary(BinaryOp op, Expr left, Expr right, Overflow overflow)
        && op.isComparison()
        && isIntegral(left.type())) {
      return new Expr.Binary(op.opposite(), left, right, overflow);
    }
    return unary(UnaryOp.COMPLEMENT, truth, Overflow.WRAPS);
  }

  static Expr unary(UnaryOp op, Expr operand, Overflow overflow) {
    if (operand instanceof Constant(long number, Type.Int type)) {
      OptionalLong result = Arithmetic.unary(op, type, number);
      boolean overflows =
          overflow == Overflow.UNDEFINED && number != 0 && result.equals(OptionalLong.of(number));
      if (result.isPresent() && !overflows) {
        return new Constant(result.getAsLong(), type);
      }
    }
    if (operand instanceof Expr.FloatConstant(double number, Type.Floating type)) {
      return new Expr.FloatConstant(-number, type);
    }
    return new Expr.Unary(op, operand, overflow);
  }

  static Expr binary(BinaryOp op, Expr left, Expr right, Overflow overflow) {
    Expr simpler = null;
    if (right instanceof Constant(long number, _)) {
      simpler =
          left instanceof Constant constant
              ? fold(op, constant, number, overflow)
              : withConstant(op, left, number);
    } else if (left instanceof Constant(long number, _) && commutes(op)) {
      simpler = withConstant(op, right, number);
    }
    return simpler != null ? simpler : new Expr.Binary(op, left, right, overflow);
  }

  static Expr wrapping(BinaryOp op, Expr left, Expr right) {
    return binary(op, left, right, Overflow.WRAPS);
  }

  /** An operation that is undefined stays, for an analysis to find. */
  private static @Nullable Expr fold(BinaryOp op, Constant left, long right, Overflow overflow) {
    Type.Int type = asInteger(left.type());
    OptionalLong result = Arithmetic.binary(op, type, left.value(), right);
    if (result.isEmpty()) {
      return null;
    }
    if (op.isComparison()) {
      return of(result.getAsLong() != 0);
    }
    // Compilers define 1 << 31, and flags are written that way everywhere.
    boolean overflows =
        overflow == Overflow.UNDEFINED
            && op != BinaryOp.SHIFT_LEFT
            && Arithmetic.overflows(
                op, type, Arithmetic.exact(type, left.value()), Arithmetic.exact(type, right));
    return overflows ? null : new Constant(result.getAsLong(), left.type());
  }

  private static @Nullable Expr withConstant(BinaryOp op, Expr value, long number) {
    if (number == 1) {
      return op == BinaryOp.MULTIPLY || op == BinaryOp.DIVIDE ? value : null;
    }
    if (number != 0) {
      return null;
    }
    return switch (op) {
      case ADD, SUBTRACT, OR, XOR, SHIFT_LEFT, SHIFT_RIGHT -> value;
      case MULTIPLY, AND -> zero(value.type());
      case NOT_EQUAL -> truth(value);
      case EQUAL -> not(truth(value));
      default -> null;
    };
  }

  private static boolean commutes(BinaryOp op) {
    return switch (op) {
      case ADD, MULTIPLY, AND, OR, XOR, EQUAL, NOT_EQUAL -> true;
      default -> false;
    };
  }

  /** The value of a hand-written {@code offsetof}. */
  private static OptionalLong fixedAddress(Place place) {
    if (!(place.base() instanceof Place.Deref(Constant base))) {
      return OptionalLong.empty();
    }
    long address = base.value();
    for (Place.Step step : place.steps()) {
      if (step instanceof Place.Field field && field.bitOffset() >= 0) {
        address += field.bitOffset() / Byte.SIZE;
      } else if (step instanceof Place.Index(Constant index, long size, _) && size >= 0) {
        address += index.value() * size;
      } else {
        return OptionalLong.empty();
      }
    }
    return OptionalLong.of(address);
  }

  private static boolean isIntegral(Type type) {
    return type instanceof Type.Int || type instanceof Type.Pointer;
  }

  private static Type.Int asInteger(Type type) {
    return type instanceof Type.Pointer pointer
        ? new Type.Int(pointer.bits(), false)
        : (Type.Int) type;
  }
}
