package dev.vigil.smt.integer;

import static dev.vigil.smt.integer.Logic.atMost;

import dev.vigil.ir.Type;
import dev.vigil.smt.integer.Formula.Op;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;

/** Builds terms in normal form. */
public final class Integers {
  private static final BigInteger MINUS_ONE = BigInteger.ONE.negate();

  private Integers() {}

  public static Formula number(BigInteger value) {
    return Formula.sum(List.of(), List.of(), value);
  }

  public static Formula number(long value) {
    return number(BigInteger.valueOf(value));
  }

  public static Formula plus(Formula left, Formula right) {
    return new Sum().add(left).add(right).build();
  }

  public static Formula plus(Formula term, long offset) {
    return new Sum().add(term).add(BigInteger.valueOf(offset)).build();
  }

  public static Formula minus(Formula left, Formula right) {
    return new Sum().add(left).add(MINUS_ONE, right).build();
  }

  public static Formula negative(Formula term) {
    return times(MINUS_ONE, term);
  }

  public static Formula times(BigInteger factor, Formula term) {
    return new Sum().add(factor, term).build();
  }

  public static Formula times(Formula left, Formula right) {
    Sum product = new Sum().add(left.offset(), right);
    List<Formula> lefts = left.monomials();
    List<Formula> rights = right.monomials();
    for (int i = 0; i < lefts.size(); i++) {
      product.add(left.factor(i).multiply(right.offset()), lefts.get(i));
      for (int j = 0; j < rights.size(); j++) {
        List<Formula> all = new ArrayList<>(multiplicands(lefts.get(i)));
        all.addAll(multiplicands(rights.get(j)));
        Collections.sort(all);
        product.add(left.factor(i).multiply(right.factor(j)), Formula.of(Op.PRODUCT, all));
      }
    }
    return product.build();
  }

  public static List<Formula> multiplicands(Formula monomial) {
    return monomial.op() == Op.PRODUCT ? monomial.parts() : List.of(monomial);
  }

  public static int degree(Formula term) {
    return term.monomials().isEmpty()
        ? 0
        : term.monomials().stream().mapToInt(m -> multiplicands(m).size()).max().orElse(0);
  }

  /** The greatest common divisor of the factors; zero for a constant. */
  public static BigInteger content(Formula term) {
    BigInteger divisor = BigInteger.ZERO;
    for (int i = 0; i < term.monomials().size() && !divisor.equals(BigInteger.ONE); i++) {
      divisor = divisor.gcd(term.factor(i));
    }
    return divisor;
  }

  /** The term without its constant part, divided by a divisor of all its factors. */
  public static Formula scaledDown(Formula term, BigInteger divisor) {
    Sum scaled = new Sum();
    for (int i = 0; i < term.monomials().size(); i++) {
      scaled.add(term.factor(i).divide(divisor), term.monomials().get(i));
    }
    return scaled.build();
  }

  /** The same for all terms that differ only by a constant part and a factor. */
  public static Formula direction(Formula term) {
    return term.isConstant()
        ? number(0)
        : scaledDown(term, term.factor(0).signum() < 0 ? content(term).negate() : content(term));
  }

  public static Formula choice(Formula condition, Formula ifTrue, Formula ifFalse) {
    if (condition.isTrue() || ifTrue.equals(ifFalse)) {
      return ifTrue;
    }
    if (condition.isFalse()) {
      return ifFalse;
    }
    if (condition.isComparison() && condition.part(0).isBit()) {
      Formula set = condition.op() == Op.NONZERO ? ifTrue : ifFalse;
      Formula clear = condition.op() == Op.NONZERO ? ifFalse : ifTrue;
      if (set.equals(number(1)) && clear.equals(number(0))) {
        return condition.part(0);
      }
    }
    return Formula.of(Op.CHOICE, List.of(condition, ifTrue, ifFalse));
  }

  /** One where the condition holds, and else zero. */
  public static Formula indicator(Formula condition) {
    return choice(condition, number(1), number(0));
  }

  /** Rounds so that the remainder is not negative. */
  public static BigInteger floorDivide(BigInteger dividend, BigInteger divisor) {
    return dividend.subtract(dividend.mod(divisor.abs())).divide(divisor);
  }

  public static Formula quotient(Formula dividend, Formula divisor) {
    BigInteger by = divisor.offset();
    if (divisor.isConstant() && by.signum() != 0 && content(dividend).mod(by.abs()).signum() == 0) {
      return plus(scaledDown(dividend, by), number(floorDivide(dividend.offset(), by)));
    }
    return Formula.of(Op.QUOTIENT, List.of(dividend, divisor));
  }

  public static Formula modulo(Formula dividend, Formula divisor) {
    if (!divisor.isConstant() || divisor.offset().signum() == 0) {
      return Formula.of(Op.MODULO, List.of(dividend, divisor));
    }
    BigInteger modulus = divisor.offset().abs();
    Formula reduced = reduce(dividend, modulus);
    for (Formula term : List.of(dividend, reduced)) {
      if (term.range() instanceof Interval(BigInteger low, BigInteger high)
          && low != null
          && high != null
          && floorDivide(low, modulus).equals(floorDivide(high, modulus))) {
        return minus(term, number(low.subtract(low.mod(modulus))));
      }
    }
    return Formula.of(Op.MODULO, List.of(reduced, number(modulus)));
  }

  /** Makes a quotient or a remainder round as C and Java do. */
  public static Formula towardsZero(BinaryOperator<Formula> division, Formula left, Formula right) {
    return choice(
        atMost(number(0), left),
        division.apply(left, right),
        negative(division.apply(negative(left), right)));
  }

  /** A congruent term with small factors, in which no remainder is taken twice. */
  private static Formula reduce(Formula term, BigInteger modulus) {
    Formula plain = withoutModulo(term, by -> by.mod(modulus).signum() == 0);
    Sum reduced = new Sum().add(small(plain.offset(), modulus));
    for (int i = 0; i < plain.monomials().size(); i++) {
      reduced.add(small(plain.factor(i), modulus), plain.monomials().get(i));
    }
    return reduced.build();
  }

  /** The window is lopsided so that the half modulus which signed wrapping adds stays as it is. */
  private static BigInteger small(BigInteger number, BigInteger modulus) {
    BigInteger shift = modulus.add(BigInteger.ONE).shiftRight(2);
    return number.add(shift).mod(modulus).subtract(shift);
  }

  /** The polynomial with each remainder by one of these constants replaced by its dividend. */
  public static Formula withoutModulo(Formula term, Predicate<BigInteger> moduli) {
    Sum plain = new Sum().add(term.offset());
    for (int i = 0; i < term.monomials().size(); i++) {
      Formula product = number(term.factor(i));
      for (Formula part : multiplicands(term.monomials().get(i))) {
        boolean isDropped =
            part.op() == Op.MODULO
                && part.part(1).isConstant()
                && part.part(1).offset().signum() > 0
                && moduli.test(part.part(1).offset());
        product = times(product, isDropped ? part.part(0) : part);
      }
      plain.add(product);
    }
    return plain.build();
  }

  /** The value of the type that has the same low bits as the term. */
  public static Formula wrap(Formula term, Type.Int type) {
    Interval range = Interval.of(type);
    Formula low = number(Objects.requireNonNull(range.low()));
    return range.containsAll(term.range())
        ? term
        : plus(modulo(minus(term, low), number(BigInteger.ONE.shiftLeft(type.bits()))), low);
  }

  static Interval rangeOf(Formula term) {
    return switch (term.op()) {
      case SUM -> {
        Interval range = Interval.of(term.offset());
        for (int i = 0; i < term.parts().size(); i++) {
          range = range.plus(term.part(i).range().times(term.factor(i)));
        }
        yield range;
      }
      case PRODUCT ->
          term.parts().stream().map(Formula::range).reduce(Interval::times).orElseThrow();
      case CHOICE -> term.part(1).range().hull(term.part(2).range());
      case QUOTIENT, MODULO -> {
        BigInteger by = term.part(1).offset();
        if (!term.part(1).isConstant() || by.signum() <= 0) {
          yield Interval.ALL;
        }
        Interval of = term.part(0).range();
        yield term.op() == Op.MODULO
            ? new Interval(BigInteger.ZERO, by.subtract(BigInteger.ONE))
            : new Interval(
                of.low() == null ? null : floorDivide(of.low(), by),
                of.high() == null ? null : floorDivide(of.high(), by));
      }
      default -> Interval.ALL;
    };
  }
}
