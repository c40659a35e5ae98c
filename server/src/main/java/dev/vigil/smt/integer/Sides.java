package dev.vigil.smt.integer;

import static dev.vigil.smt.integer.Integers.minus;
import static dev.vigil.smt.integer.Integers.number;
import static dev.vigil.smt.integer.Integers.plus;

import java.math.BigInteger;

/**
 * A comparison as people write it: two terms without negative factors, and the constant on the
 * right unless it would stand alone there.
 *
 * @param relation one of {@code < <= == != >= >}
 */
public record Sides(Formula left, String relation, Formula right) {
  public static Sides of(Formula comparison) {
    Formula term = comparison.part(0);
    Sum positive = new Sum();
    Sum negative = new Sum();
    for (int i = 0; i < term.monomials().size(); i++) {
      BigInteger factor = term.factor(i);
      (factor.signum() > 0 ? positive : negative).add(factor.abs(), term.monomials().get(i));
    }
    Formula left = positive.build();
    Formula right = negative.build();
    Formula offset = number(term.offset());
    if (comparison.op() != Formula.Op.AT_MOST_ZERO) {
      String relation = comparison.op() == Formula.Op.IS_ZERO ? "==" : "!=";
      return right.isVariable() && (!left.isVariable() || term.offset().signum() > 0)
          ? new Sides(right, relation, plus(left, offset))
          : new Sides(left, relation, minus(right, offset));
    }
    if (term.offset().equals(BigInteger.ONE)) {
      return new Sides(left, "<", right);
    }
    return left.isConstant() || (term.offset().signum() > 0 && !right.isConstant())
        ? new Sides(plus(left, offset), "<=", right)
        : new Sides(left, "<=", minus(right, offset));
  }

  /** The same with a constant, if one side is one, on the right. */
  public Sides constantLast() {
    return left.isConstant()
        ? new Sides(/* left= */ right, relation.replace('<', '>'), /* right= */ left)
        : this;
  }
}
