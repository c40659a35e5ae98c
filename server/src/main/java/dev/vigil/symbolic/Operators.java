package dev.vigil.symbolic;

import dev.vigil.ir.Arithmetic;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Printer;
import dev.vigil.ir.Type;
import dev.vigil.ir.interpreter.Floats;
import dev.vigil.ir.interpreter.Stop;
import dev.vigil.ir.interpreter.Value;
import dev.vigil.smt.Interval;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Arithmetic and its checks. Integers of up to 64 bits are exact. Wider ones, and floating-point
 * numbers that are not constant, go through functions that the solver knows nothing about.
 */
final class Operators {
  static final String WIDE_CONSTANT = "constant";

  private final Run run;

  Operators(Run run) {
    this.run = run;
  }

  static boolean isWide(Type type) {
    return type instanceof Type.Int(int bits, _) && bits > Long.SIZE;
  }

  static Term inexact(String operation, int bits, Term... operands) {
    return Term.named(Op.APPLY, Unknowns.INEXACT + operation, bits, List.of(operands));
  }

  /** A constant of any integer type. */
  static Term integer(BigInteger value, Type.Int type) {
    BigInteger exact = Arithmetic.wrap(type, value);
    Term low = Term.constant(exact.longValue(), Run.bitsOf(type));
    return isWide(type)
        ? inexact(
            WIDE_CONSTANT, Long.SIZE, Logic.number(exact.shiftRight(Long.SIZE).longValue()), low)
        : low;
  }

  private static @Nullable BigInteger constantIn(Term term, Type type) {
    if (!(type instanceof Type.Int integer) || integer.bits() > 2 * Long.SIZE) {
      return null;
    }
    if (term.name().equals(Unknowns.INEXACT + WIDE_CONSTANT)) {
      BigInteger low = Arithmetic.exact(new Type.Int(Long.SIZE, false), term.right().value());
      return Arithmetic.wrap(
          integer, BigInteger.valueOf(term.left().value()).shiftLeft(Long.SIZE).add(low));
    }
    return term.isConstant() && !isWide(type)
        ? Arithmetic.exact(integer, integer.normalize(term.value()))
        : null;
  }

  static Term cast(Term value, Type from, Type to) {
    int bits = Run.bitsOf(to);
    BigInteger constant = isWide(from) || isWide(to) ? constantIn(value, from) : null;
    if (constant != null && to instanceof Type.Int target) {
      return integer(constant, target);
    }
    boolean isFloating = from instanceof Type.Floating || to instanceof Type.Floating;
    if (from.equals(to) || !(isFloating || isWide(from) || isWide(to))) {
      return Terms.resize(value, bits, Type.isSigned(from));
    }
    Supplier<Value> converted =
        () -> {
          if (from instanceof Type.Floating source) {
            double number = Floats.decode(source, value.value());
            return to instanceof Type.Int target
                ? Floats.toInteger(target, number)
                : Floats.round((Type.Floating) to, number);
          }
          Type.Int source = (Type.Int) from;
          return Floats.fromInteger(
              (Type.Floating) to, Arithmetic.exact(source, source.normalize(value.value())));
        };
    boolean folds =
        value.isConstant()
            && isFloating
            && !isWide(from)
            && !isWide(to)
            && !(from instanceof Type.Pointer)
            && !(to instanceof Type.Pointer);
    Term folded = folds ? fold(to, converted) : null;
    return folded != null
        ? folded
        : inexact(Printer.print(from) + " to " + Printer.print(to), bits, value);
  }

  Term unary(State state, Expr.Unary unary, Term operand) {
    Type type = unary.type();
    int bits = operand.bits();
    if (type instanceof Type.Floating) {
      return Terms.apply(Op.XOR, operand, Term.constant(1L << (bits - 1), bits));
    }
    if (isWide(type)) {
      giveUpOnOverflow(state, unary.overflow(), type);
      return inexact(unary.op().symbol, bits, operand);
    }
    if (unary.op() == Expr.UnaryOp.COMPLEMENT) {
      return Terms.apply(Op.XOR, operand, Term.constant(-1, bits));
    }
    Term negated = Terms.apply(Op.SUBTRACT, Term.constant(0, bits), operand);
    if (mayOverflow(unary.overflow(), type)) {
      requireFits(state, Logic.not(isLeast(operand)), List.of(operand), unary, negated);
    }
    return negated;
  }

  Term binary(State state, Expr.Binary binary, Term left, Term right) {
    BinaryOp op = binary.op();
    Type type = binary.left().type();
    int bits = Run.bitsOf(binary.type());
    if (type instanceof Type.Floating floating) {
      Term folded =
          left.isConstant() && right.isConstant()
              ? fold(
                  binary.type(),
                  () ->
                      Floats.binary(
                          op,
                          floating,
                          Floats.decode(floating, left.value()),
                          Floats.decode(floating, right.value())))
              : null;
      return folded != null ? folded : inexact("f" + op.symbol, bits, left, right);
    }
    if (type instanceof Type.Pointer && !left.isConstant() && left.base().equals(right.base())) {
      // Within one object, addresses are ordered as their offsets are.
      return Logic.binary(
          op, true, Logic.minus(left, left.base()), Logic.minus(right, right.base()));
    }
    boolean signed = Type.isSigned(type);
    boolean divides = op == BinaryOp.DIVIDE || op == BinaryOp.REMAINDER;
    boolean shifts = op == BinaryOp.SHIFT_LEFT || op == BinaryOp.SHIFT_RIGHT;
    if (divides) {
      BigInteger known = isWide(type) ? constantIn(right, type) : null;
      Supplier<String> divisor = run.frame().quote(binary.right());
      require(
          state,
          Fault.DIVISION,
          known != null ? Terms.truth(known.signum() != 0) : Logic.isNonZero(right),
          List.of(right),
          () ->
              binary.right() instanceof Expr.Constant
                  ? "division by zero"
                  : "division by " + divisor.get() + ", which is zero");
    } else if (shifts) {
      checkDistance(state, binary, right, type instanceof Type.Int(int width, _) ? width : bits);
    }
    boolean grows = divides || op == BinaryOp.SHIFT_LEFT || op.compareTo(BinaryOp.MULTIPLY) <= 0;
    if (isWide(type)) {
      Term folded = foldWide(binary, (Type.Int) type, left, right);
      if (folded != null) {
        return folded;
      }
      if (grows) {
        giveUpOnOverflow(state, binary.overflow(), type);
      }
      return inexact(op.symbol + signed, bits, left, right);
    }
    Term result =
        op == BinaryOp.SUBTRACT ? Logic.minus(left, right) : Logic.binary(op, signed, left, right);
    if (op == BinaryOp.SHIFT_LEFT && mayOverflow(binary.overflow(), type)) {
      Term most = Terms.binary(BinaryOp.SHIFT_RIGHT, true, extreme(bits, true), right);
      Term holds =
          Logic.and(
              Logic.atMost(true, Term.constant(0, bits), left), Logic.atMost(true, left, most));
      Supplier<String> shifted = run.frame().quote(binary);
      require(
          state,
          Fault.SHIFT,
          holds,
          List.of(left, right),
          () -> shifted.get() + " shifts a negative value, or bits out of a signed one");
    } else if (grows && mayOverflow(binary.overflow(), type)) {
      requireFits(state, fits(op, left, right), List.of(left, right), binary, result);
    }
    return result;
  }

  private static @Nullable Term foldWide(Expr.Binary binary, Type.Int type, Term left, Term right) {
    BigInteger a = constantIn(left, type);
    BigInteger b = constantIn(right, binary.right().type());
    if (a == null
        || b == null
        || Arithmetic.binary(binary.op(), type, a, b).isEmpty()
        || (mayOverflow(binary.overflow(), type)
            && Arithmetic.overflows(binary.op(), type, a, b))) {
      return null;
    }
    return Arithmetic.binary(binary.op(), type, a, b)
        .map(result -> integer(result, (Type.Int) binary.type()))
        .orElse(null);
  }

  private void checkDistance(State state, Expr.Binary shift, Term distance, int width) {
    boolean signed = Type.isSigned(shift.right().type());
    Term wide = Terms.resize(distance, Long.SIZE, signed);
    Term holds =
        Logic.and(
            Logic.atMost(signed, Logic.number(0), wide),
            Logic.less(signed, wide, Logic.number(width)));
    Supplier<String> name = run.frame().quote(shift.right());
    require(
        state,
        Fault.SHIFT,
        holds,
        List.of(distance),
        () ->
            "shift by "
                + (wide.isConstant() ? wide.value() : name.get())
                + " is outside 0 to "
                + (width - 1));
  }

  /** That the mathematical result of signed operands is one of their type. */
  private static Term fits(BinaryOp op, Term left, Term right) {
    int bits = left.bits();
    if (op == BinaryOp.DIVIDE || op == BinaryOp.REMAINDER) {
      return Logic.not(Logic.and(isLeast(left), Logic.equal(right, Term.constant(-1, bits))));
    }
    if (left.isConstant() && !right.isConstant() && op != BinaryOp.SUBTRACT) {
      return fits(op, right, left);
    }
    if (op == BinaryOp.MULTIPLY && right.isConstant() && right.value() > 0) {
      Interval all = Interval.full(bits);
      return Logic.and(
          Logic.atMost(true, Term.constant(all.low() / right.value(), bits), left),
          Logic.atMost(true, left, Term.constant(all.high() / right.value(), bits)));
    }
    if (op == BinaryOp.MULTIPLY && left.equals(right)) {
      long root = BigInteger.valueOf(Interval.full(bits).high()).sqrt().longValue();
      return Logic.and(
          Logic.atMost(true, Term.constant(-root, bits), left),
          Logic.atMost(true, left, Term.constant(root, bits)));
    }
    if (op == BinaryOp.MULTIPLY) {
      return Terms.productFits(left, right);
    }
    if (bits < Long.SIZE && !right.isConstant()) {
      Term exact =
          Terms.binary(
              op, true, Terms.resize(left, Long.SIZE, true), Terms.resize(right, Long.SIZE, true));
      Interval all = Interval.full(bits);
      return Logic.and(
          Logic.atMost(true, Logic.number(all.low()), exact),
          Logic.atMost(true, exact, Logic.number(all.high())));
    }
    BinaryOp undo = op == BinaryOp.ADD ? BinaryOp.SUBTRACT : BinaryOp.ADD;
    Term notTooHigh =
        Logic.atMost(true, left, Terms.binary(undo, true, extreme(bits, true), right));
    Term notTooLow =
        Logic.atMost(true, Terms.binary(undo, true, extreme(bits, false), right), left);
    Term negative = Logic.less(true, right, Term.constant(0, bits));
    return op == BinaryOp.ADD
        ? Logic.select(negative, notTooLow, notTooHigh)
        : Logic.select(negative, notTooHigh, notTooLow);
  }

  private void requireFits(State state, Term holds, List<Term> operands, Expr expr, Term result) {
    if (!result.isConstant()) {
      run.record.unwrapped.add(result);
    }
    Supplier<String> name = run.frame().quote(expr);
    require(
        state,
        Fault.OVERFLOW,
        holds,
        operands,
        () -> name.get() + " overflows " + result.bits() + " bits");
  }

  private void giveUpOnOverflow(State state, Expr.Overflow overflow, Type type) {
    if (mayOverflow(overflow, type)) {
      run.checks.giveUp(
          state,
          run.evaluator.when(),
          () -> "signed arithmetic on more than 64 bits is not modelled");
    }
  }

  private void require(
      State state, Fault fault, Term holds, List<Term> suspects, Supplier<String> message) {
    run.checks.require(state, fault, run.evaluator.when(), holds, suspects, message);
  }

  private static boolean mayOverflow(Expr.Overflow overflow, Type type) {
    return overflow == Expr.Overflow.UNDEFINED && Type.isSigned(type);
  }

  private static Term isLeast(Term value) {
    return Logic.equal(value, extreme(value.bits(), false));
  }

  private static Term extreme(int bits, boolean greatest) {
    Interval all = Interval.full(bits);
    return Term.constant(greatest ? all.high() : all.low(), bits);
  }

  /** Null where a double cannot hold the result exactly. */
  private static @Nullable Term fold(Type type, Supplier<Value> computation) {
    try {
      Value result = computation.get();
      return Term.constant(
          type instanceof Type.Floating floating
              ? Floats.encode(floating, result.asDouble())
              : result.asLong(),
          Run.bitsOf(type));
    } catch (Stop _) {
      return null;
    }
  }
}
