package dev.vigil.analysis.invariant.code;

import static dev.vigil.smt.integer.Integers.content;
import static dev.vigil.smt.integer.Integers.degree;
import static dev.vigil.smt.integer.Integers.minus;
import static dev.vigil.smt.integer.Integers.modulo;
import static dev.vigil.smt.integer.Integers.negative;
import static dev.vigil.smt.integer.Integers.number;
import static dev.vigil.smt.integer.Integers.plus;
import static dev.vigil.smt.integer.Integers.quotient;
import static dev.vigil.smt.integer.Integers.times;
import static dev.vigil.smt.integer.Integers.towardsZero;
import static dev.vigil.smt.integer.Integers.wrap;
import static dev.vigil.smt.integer.Logic.TRUE;
import static dev.vigil.smt.integer.Logic.and;
import static dev.vigil.smt.integer.Logic.atMost;
import static dev.vigil.smt.integer.Logic.equal;
import static dev.vigil.smt.integer.Logic.implies;
import static dev.vigil.smt.integer.Logic.isZero;
import static dev.vigil.smt.integer.Logic.less;
import static dev.vigil.smt.integer.Logic.not;
import static dev.vigil.smt.integer.Logic.within;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Type;
import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Integers;
import dev.vigil.smt.integer.Interval;
import java.math.BigInteger;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The IR's integer operations as terms. What has no cheap term is an opaque value. */
final class Operations {
  private static final int MAX_MONOMIALS = 40;
  private static final int MAX_DEGREE = 8;
  private static final BigInteger MAX_WRAPPING_FACTOR = BigInteger.valueOf(64);

  private final Symbols symbols;
  private final Flow.Reading reading;
  private final boolean nonlinear;
  private final Consumer<Formula> assume;
  private boolean mayOverflow;

  /**
   * @param nonlinear whether products and quotients of variables are worth their cost
   */
  Operations(Symbols symbols, Flow.Reading reading, boolean nonlinear, Consumer<Formula> assume) {
    this.symbols = symbols;
    this.reading = reading;
    this.nonlinear = nonlinear;
    this.assume = assume;
  }

  boolean mayOverflow() {
    return mayOverflow;
  }

  static Formula compare(BinaryOp op, Formula left, Formula right) {
    return switch (op) {
      case EQUAL -> equal(left, right);
      case NOT_EQUAL -> not(equal(left, right));
      case LESS -> less(left, right);
      case LESS_EQUAL -> atMost(left, right);
      case GREATER -> less(right, left);
      case GREATER_EQUAL -> atMost(right, left);
      default -> throw new IllegalArgumentException(op + " compares nothing");
    };
  }

  Formula apply(BinaryOp op, Formula left, Formula right, Type.Int type, Expr.Overflow overflow) {
    Formula exact =
        switch (op) {
          case ADD -> plus(left, right);
          case SUBTRACT -> minus(left, right);
          case MULTIPLY -> product(left, right, overflow);
          case SHIFT_LEFT -> power(right, type).map(by -> product(left, by, overflow)).orElse(null);
          case SHIFT_RIGHT -> power(right, type).map(by -> quotient(left, by)).orElse(null);
          case DIVIDE, REMAINDER -> divide(op, left, right, type);
          case AND -> left.isConstant() ? mask(right, left) : mask(left, right);
          default -> null;
        };
    if (exact == null) {
      return symbols.opaque(Interval.of(type));
    }
    boolean fits =
        op == BinaryOp.REMAINDER
            || (op == BinaryOp.DIVIDE && !right.range().contains(BigInteger.ONE.negate()));
    return fits ? exact : fit(exact, type, overflow);
  }

  Formula fit(Formula exact, Type.Int type, Expr.Overflow overflow) {
    if (overflow == Expr.Overflow.WRAPS || reading == Flow.Reading.WRAPPING) {
      return wrap(exact, type);
    }
    mayOverflow |= !Interval.of(type).containsAll(exact.range());
    if (reading == Flow.Reading.DEFINED) {
      assume.accept(within(exact, Interval.of(type)));
    }
    return exact;
  }

  private static Optional<Formula> power(Formula distance, Type.Int type) {
    BigInteger bits = distance.offset();
    return distance.isConstant()
            && bits.signum() >= 0
            && bits.compareTo(BigInteger.valueOf(type.bits())) < 0
        ? Optional.of(number(BigInteger.ONE.shiftLeft(bits.intValue())))
        : Optional.empty();
  }

  private @Nullable Formula product(Formula left, Formula right, Expr.Overflow overflow) {
    if (left.isConstant() || right.isConstant()) {
      // Such a product is part of a hash or a bit pattern, and slow to reason about.
      Formula product = times(left, right);
      boolean scrambles =
          overflow == Expr.Overflow.WRAPS && content(product).compareTo(MAX_WRAPPING_FACTOR) > 0;
      return scrambles && !nonlinear ? null : product;
    }
    boolean isSmall =
        left.monomials().size() * right.monomials().size() <= MAX_MONOMIALS
            && degree(left) + degree(right) <= MAX_DEGREE;
    return nonlinear && isSmall ? times(left, right) : null;
  }

  private @Nullable Formula mask(Formula value, Formula mask) {
    BigInteger bits = mask.offset();
    if (!mask.isConstant()) {
      return null;
    }
    BigInteger above = bits.add(BigInteger.ONE);
    if (bits.signum() >= 0 && above.bitCount() == 1) {
      return modulo(value, number(above));
    }
    if (bits.signum() < 0 && bits.negate().bitCount() == 1) {
      return minus(value, modulo(value, negative(mask)));
    }
    return bits.signum() >= 0 ? symbols.opaque(new Interval(BigInteger.ZERO, bits)) : null;
  }

  private Formula divide(BinaryOp op, Formula left, Formula right, Type.Int type) {
    if (reading == Flow.Reading.DEFINED) {
      assume.accept(not(isZero(right)));
    }
    Formula isNatural = type.signed() ? atMost(number(0), left) : TRUE;
    if (!nonlinear && !right.isConstant()) {
      Formula result = symbols.opaque(Interval.of(type));
      Formula limit = op == BinaryOp.DIVIDE ? atMost(result, left) : less(result, right);
      assume.accept(
          implies(and(isNatural, less(number(0), right)), and(atMost(number(0), result), limit)));
      return result;
    }
    return truncated(op, left, right);
  }

  static Formula truncated(BinaryOp op, Formula left, Formula right) {
    return towardsZero(op == BinaryOp.DIVIDE ? Integers::quotient : Integers::modulo, left, right);
  }
}
