package dev.vigil.smt.integer;

import static dev.vigil.smt.integer.Integers.choice;
import static dev.vigil.smt.integer.Integers.negative;
import static dev.vigil.smt.integer.Integers.number;
import static dev.vigil.smt.integer.Integers.plus;
import static dev.vigil.smt.integer.Integers.quotient;
import static dev.vigil.smt.integer.Integers.times;
import static dev.vigil.smt.integer.Logic.atMostZero;
import static dev.vigil.smt.integer.Logic.ifElse;
import static dev.vigil.smt.integer.Logic.isZero;

import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * The value of an SMT-LIB term. A condition or an integer has the denominator one; real division
 * gives others, which comparisons then multiply out.
 */
public record Fraction(Formula numerator, Formula denominator) {
  private static final Formula ONE = number(1);

  public static Fraction of(Formula value) {
    return new Fraction(value, ONE);
  }

  public boolean isWhole() {
    return denominator.equals(ONE);
  }

  Fraction add(Fraction other) {
    return denominator.equals(other.denominator)
        ? new Fraction(plus(numerator, other.numerator), denominator)
        : new Fraction(
            plus(times(numerator, other.denominator), times(other.numerator, denominator)),
            times(denominator, other.denominator));
  }

  Fraction negate() {
    return new Fraction(negative(numerator), denominator);
  }

  Fraction multiply(Fraction other) {
    return new Fraction(times(numerator, other.numerator), times(denominator, other.denominator));
  }

  /** Dividing by what is undefined is undefined too, so that denominator stays a factor. */
  Fraction divide(Fraction other) {
    Formula kept = other.denominator.isConstant() ? ONE : other.denominator;
    return other.denominator.equals(number(0))
        ? other
        : multiply(new Fraction(times(other.denominator, kept), times(other.numerator, kept)));
  }

  /**
   * @param undefined gives the outcome where the denominator is zero
   */
  Formula test(UnaryOperator<Formula> sign, Supplier<Formula> undefined) {
    if (isWhole()) {
      return sign.apply(numerator);
    }
    Formula ifPositive = sign.apply(numerator);
    Formula ifNegative = sign.apply(negative(numerator));
    Formula defined =
        ifPositive.equals(ifNegative)
            ? ifPositive
            : ifElse(atMostZero(denominator), ifNegative, ifPositive);
    return ifElse(isZero(denominator), undefined.get(), defined);
  }

  Formula floor() {
    return isWhole()
        ? numerator
        : choice(
            atMostZero(denominator),
            quotient(negative(numerator), negative(denominator)),
            quotient(numerator, denominator));
  }
}
