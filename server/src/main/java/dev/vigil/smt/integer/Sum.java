package dev.vigil.smt.integer;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Collects multiples of terms into one polynomial. */
public final class Sum {
  private final List<Formula> monomials = new ArrayList<>();
  private final List<BigInteger> factors = new ArrayList<>();
  private BigInteger offset = BigInteger.ZERO;

  public Sum add(BigInteger number) {
    offset = offset.add(number);
    return this;
  }

  public Sum add(Formula term) {
    return add(BigInteger.ONE, term);
  }

  public Sum add(BigInteger factor, Formula term) {
    if (term.op() != Formula.Op.SUM) {
      addMonomial(factor, term);
      return this;
    }
    for (int i = 0; i < term.parts().size(); i++) {
      addMonomial(factor.multiply(term.factor(i)), term.part(i));
    }
    return add(factor.multiply(term.offset()));
  }

  private void addMonomial(BigInteger factor, Formula monomial) {
    int index = Collections.binarySearch(monomials, monomial);
    BigInteger total = index < 0 ? factor : factor.add(factors.get(index));
    if (total.signum() != 0 && index < 0) {
      monomials.add(-index - 1, monomial);
      factors.add(-index - 1, total);
    } else if (total.signum() != 0) {
      factors.set(index, total);
    } else if (index >= 0) {
      monomials.remove(index);
      factors.remove(index);
    }
  }

  public Formula build() {
    boolean isMonomial =
        monomials.size() == 1 && offset.signum() == 0 && factors.getFirst().equals(BigInteger.ONE);
    return isMonomial
        ? monomials.getFirst()
        : Formula.sum(List.copyOf(monomials), List.copyOf(factors), offset);
  }
}
