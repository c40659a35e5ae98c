package dev.vigil.smt.integer;

import static dev.vigil.smt.integer.Integers.content;
import static dev.vigil.smt.integer.Integers.floorDivide;
import static dev.vigil.smt.integer.Integers.minus;
import static dev.vigil.smt.integer.Integers.number;
import static dev.vigil.smt.integer.Integers.plus;
import static dev.vigil.smt.integer.Integers.scaledDown;

import dev.vigil.smt.integer.Formula.Op;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Builds conditions in normal form. */
public final class Logic {
  public static final Formula TRUE = Formula.of(Op.AND, List.of());
  public static final Formula FALSE = Formula.of(Op.OR, List.of());

  private Logic() {}

  public static Formula truth(boolean holds) {
    return holds ? TRUE : FALSE;
  }

  public static Formula atMost(Formula left, Formula right) {
    return atMostZero(minus(left, right));
  }

  public static Formula less(Formula left, Formula right) {
    return atMostZero(plus(minus(left, right), 1));
  }

  public static Formula equal(Formula left, Formula right) {
    return isZero(minus(left, right));
  }

  public static Formula within(Formula term, Interval range) {
    return and(
        range.low() == null ? TRUE : atMost(number(range.low()), term),
        range.high() == null ? TRUE : atMost(term, number(range.high())));
  }

  public static Formula atMostZero(Formula term) {
    Interval range = term.range();
    if (range.high() != null && range.high().signum() <= 0) {
      return TRUE;
    }
    if (range.low() != null && range.low().signum() > 0) {
      return FALSE;
    }
    if (term.op() == Op.MODULO && term.range().isNatural()) {
      return isZero(term);
    }
    return isByCases(term) ? byCases(term, Logic::atMostZero) : inequality(term);
  }

  private static Formula inequality(Formula term) {
    BigInteger divisor = content(term);
    return Formula.of(
        Op.AT_MOST_ZERO,
        List.of(
            divisor.equals(BigInteger.ONE)
                ? term
                : minus(
                    scaledDown(term, divisor),
                    number(floorDivide(term.offset().negate(), divisor)))));
  }

  public static Formula isZero(Formula term) {
    if (term.isConstant() || !term.range().contains(BigInteger.ZERO)) {
      return truth(term.isConstant() && term.offset().signum() == 0);
    }
    if (isByCases(term)) {
      return byCases(term, Logic::isZero);
    }
    BigInteger divisor = term.factor(0).signum() < 0 ? content(term).negate() : content(term);
    if (term.offset().remainder(divisor).signum() != 0) {
      return FALSE;
    }
    Formula scaled =
        divisor.equals(BigInteger.ONE)
            ? term
            : plus(scaledDown(term, divisor), number(term.offset().divide(divisor)));
    return Formula.of(Op.IS_ZERO, List.of(scaled));
  }

  /** Whether the term is one that has two values, or a choice that a constant would simplify. */
  private static boolean isByCases(Formula term) {
    if (term.monomials().size() != 1) {
      return false;
    }
    Formula only = term.monomials().getFirst();
    return only.op() == Op.CHOICE
        ? only.part(1).isConstant() || only.part(2).isConstant()
        : only.range().equals(Interval.BIT);
  }

  private static Formula byCases(Formula term, UnaryOperator<Formula> test) {
    Formula only = term.monomials().getFirst();
    UnaryOperator<Formula> given =
        value -> test.apply(new Sum().add(term.factor(0), value).add(term.offset()).build());
    return only.op() == Op.CHOICE
        ? ifElse(only.part(0), given.apply(only.part(1)), given.apply(only.part(2)))
        : ifElse(
            Formula.of(Op.IS_ZERO, List.of(only)), given.apply(number(0)), given.apply(number(1)));
  }

  public static Formula not(Formula condition) {
    return condition.negation();
  }

  static Formula negate(Formula condition) {
    return switch (condition.op()) {
      case AT_MOST_ZERO -> inequality(minus(number(1), condition.part(0)));
      case IS_ZERO -> Formula.of(Op.NONZERO, condition.parts());
      case NONZERO -> Formula.of(Op.IS_ZERO, condition.parts());
      case AND, OR -> {
        List<Formula> parts = new ArrayList<>(condition.parts());
        parts.replaceAll(Logic::not);
        yield Formula.of(condition.op() == Op.AND ? Op.OR : Op.AND, parts);
      }
      default -> throw new IllegalArgumentException(condition + " is no condition");
    };
  }

  public static Formula and(Formula left, Formula right) {
    return left.isTrue() ? right : right.isTrue() ? left : and(List.of(left, right));
  }

  public static Formula or(Formula left, Formula right) {
    return left.isFalse() ? right : right.isFalse() ? left : or(List.of(left, right));
  }

  public static Formula and(Collection<Formula> conditions) {
    return join(Op.AND, conditions, FALSE);
  }

  public static Formula or(Collection<Formula> conditions) {
    return join(Op.OR, conditions, TRUE);
  }

  public static Formula implies(Formula premise, Formula conclusion) {
    return or(not(premise), conclusion);
  }

  public static Formula ifElse(Formula condition, Formula ifTrue, Formula ifFalse) {
    if (ifTrue.isTrue() || ifFalse.isTrue()) {
      return ifTrue.isTrue() ? or(condition, ifFalse) : or(not(condition), ifTrue);
    }
    return or(and(condition, ifTrue), and(not(condition), ifFalse));
  }

  private static Formula join(Op op, Collection<Formula> conditions, Formula absorbing) {
    Set<Formula> parts = new LinkedHashSet<>();
    for (Formula condition : conditions) {
      if (condition.op() == op) {
        parts.addAll(condition.parts());
      } else if (condition.equals(absorbing)
          || (condition.isComparison() && !parts.isEmpty() && parts.contains(not(condition)))) {
        return absorbing;
      } else {
        parts.add(condition);
      }
    }
    return parts.size() == 1 ? parts.iterator().next() : Formula.of(op, List.copyOf(parts));
  }
}
