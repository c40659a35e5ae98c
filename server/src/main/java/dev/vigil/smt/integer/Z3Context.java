package dev.vigil.smt.integer;

import static dev.vigil.smt.integer.Integers.choice;
import static dev.vigil.smt.integer.Integers.minus;
import static dev.vigil.smt.integer.Integers.number;
import static dev.vigil.smt.integer.Integers.plus;
import static dev.vigil.smt.integer.Integers.scaledDown;
import static dev.vigil.smt.integer.Logic.less;
import static dev.vigil.smt.integer.Logic.not;

import com.microsoft.z3.Native;
import com.microsoft.z3.Z3Exception;
import dev.vigil.smt.Solver;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/**
 * A Z3 context and the formulas translated into it. It calls Z3's C functions, as the object
 * wrappers cost several calls and a phantom reference for each term. Terms live until it is closed.
 */
final class Z3Context implements AutoCloseable {
  private static final BigInteger WORD = BigInteger.valueOf(256);

  final long handle;
  final long integerSort;
  final long booleanSort;

  private final Map<Formula, Long> translated = new HashMap<>();
  private final Map<Formula, Long> booleans = new HashMap<>();
  private final List<Formula> variables = new ArrayList<>();
  private int names;

  Z3Context() {
    long configuration = Native.mkConfig();
    handle = Native.mkContext(configuration);
    Native.delConfig(configuration);
    Native.setInternalErrorHandler(handle);
    integerSort = Native.mkIntSort(handle);
    booleanSort = Native.mkBoolSort(handle);
  }

  /** Sets limits on a solver; zero is none. */
  void limit(long solver, int units, int milliseconds) {
    configure(
        solver,
        parameters -> {
          Native.paramsSetUint(handle, parameters, symbol("rlimit"), units);
          Native.paramsSetUint(
              handle, parameters, symbol("timeout"), milliseconds == 0 ? -1 : milliseconds);
          Native.paramsSetBool(handle, parameters, symbol("ctrl_c"), false);
        });
  }

  /** How many formulas it holds. */
  int size() {
    return translated.size();
  }

  /** Must precede the solver's first use. */
  void useSimplex(long solver) {
    configure(
        solver,
        parameters ->
            Native.paramsSetUint(handle, parameters, symbol("arith.solver"), Solver.SIMPLEX));
  }

  private void configure(long solver, LongConsumer setter) {
    long parameters = Native.mkParams(handle);
    Native.paramsIncRef(handle, parameters);
    setter.accept(parameters);
    Native.solverSetParams(handle, solver, parameters);
    Native.paramsDecRef(handle, parameters);
  }

  long symbol(String name) {
    return Native.mkStringSymbol(handle, name);
  }

  long freshConstant(long sort) {
    return Native.mkConst(handle, Native.mkIntSymbol(handle, names++), sort);
  }

  /** The integer variables that have been translated, in that order. */
  List<Formula> variables() {
    return variables;
  }

  /** The constant for a variable: a Boolean one for a bit. */
  long constant(Formula variable) {
    return variable.isBit()
        ? booleans.computeIfAbsent(variable, _ -> freshConstant(booleanSort))
        : translate(variable);
  }

  long[] translate(List<Formula> formulas) {
    long[] terms = new long[formulas.size()];
    for (int i = 0; i < terms.length; i++) {
      terms[i] = translate(formulas.get(i));
    }
    return terms;
  }

  long translate(Formula formula) {
    Long known = translated.get(formula);
    if (known == null) {
      known = build(formula);
      translated.put(formula, known);
    }
    return known;
  }

  private long build(Formula formula) {
    if (formula.isComparison()) {
      return comparison(formula);
    }
    long[] parts = translate(formula.parts());
    return switch (formula.op()) {
      case VARIABLE -> variable(formula);
      case PRODUCT -> Native.mkMul(handle, parts.length, parts);
      case QUOTIENT -> Native.mkDiv(handle, parts[0], parts[1]);
      case MODULO -> remainder(formula, parts);
      case CHOICE -> Native.mkIte(handle, parts[0], parts[1], parts[2]);
      case SUM -> sum(formula, parts);
      case AND -> Native.mkAnd(handle, parts.length, parts);
      default -> Native.mkOr(handle, parts.length, parts);
    };
  }

  private long variable(Formula variable) {
    if (variable.isBit()) {
      return Native.mkIte(
          handle, constant(variable), numeral(BigInteger.ONE), numeral(BigInteger.ZERO));
    }
    variables.add(variable);
    return freshConstant(integerSort);
  }

  /** What says that a variable is in its range. */
  List<Long> boundsOf(Formula variable) {
    List<Long> bounds = new ArrayList<>();
    Interval range = variable.isBit() ? Interval.ALL : variable.range();
    if (range.low() != null) {
      bounds.add(Native.mkGe(handle, translate(variable), numeral(range.low())));
    }
    if (range.high() != null) {
      bounds.add(Native.mkLe(handle, translate(variable), numeral(range.high())));
    }
    return bounds;
  }

  private long comparison(Formula comparison) {
    Formula term = comparison.part(0);
    if (comparison.op() == Formula.Op.NONZERO) {
      return Native.mkNot(handle, translate(not(comparison)));
    }
    if (term.isBit()) {
      return Native.mkNot(handle, constant(term));
    }
    long left = translate(scaledDown(term, BigInteger.ONE));
    long right = numeral(term.offset().negate());
    return comparison.op() == Formula.Op.IS_ZERO
        ? Native.mkEq(handle, left, right)
        : Native.mkLe(handle, left, right);
  }

  /** A sum that wraps at most once is a choice, which Z3 decides much faster than a remainder. */
  private long remainder(Formula formula, long[] parts) {
    Formula dividend = formula.part(0);
    Formula modulus = formula.part(1);
    BigInteger size = modulus.offset();
    if (modulus.isConstant()
        && size.compareTo(WORD) >= 0
        && new Interval(size.negate(), size.shiftLeft(1).subtract(BigInteger.ONE))
            .containsAll(dividend.range())) {
      Formula high = choice(less(dividend, modulus), dividend, minus(dividend, modulus));
      return translate(choice(less(dividend, number(0)), plus(dividend, modulus), high));
    }
    return Native.mkMod(handle, parts[0], parts[1]);
  }

  private long sum(Formula sum, long[] monomials) {
    boolean hasOffset = sum.offset().signum() != 0 || monomials.length == 0;
    long[] terms = Arrays.copyOf(monomials, monomials.length + (hasOffset ? 1 : 0));
    for (int i = 0; i < monomials.length; i++) {
      if (!sum.factor(i).equals(BigInteger.ONE)) {
        terms[i] = Native.mkMul(handle, 2, new long[] {numeral(sum.factor(i)), terms[i]});
      }
    }
    if (hasOffset) {
      terms[monomials.length] = numeral(sum.offset());
    }
    return terms.length == 1 ? terms[0] : Native.mkAdd(handle, terms.length, terms);
  }

  private long numeral(BigInteger value) {
    return value.bitLength() < Long.SIZE
        ? Native.mkInt64(handle, value.longValue(), integerSort)
        : Native.mkNumeral(handle, value.toString(), integerSort);
  }

  /** The value of a term in a model. */
  long evaluate(long model, long term) {
    Native.LongPtr value = new Native.LongPtr();
    if (!Native.modelEval(handle, model, term, true, value)) {
      throw new Z3Exception("a term has no value in the model");
    }
    return value.value;
  }

  @Override
  public void close() {
    Native.delContext(handle);
  }
}
