package dev.vigil.smt.integer;

import static dev.vigil.smt.integer.Integers.floorDivide;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Values for variables, and so for formulas. A variable that is given none is zero. */
public final class Valuation {
  /** Also holds the choices and the compound conditions that have been evaluated. */
  private final Map<Formula, BigInteger> values = new HashMap<>();

  private boolean dividedByZero;

  public Valuation(List<Formula> variables, List<BigInteger> values) {
    for (int i = 0; i < variables.size(); i++) {
      set(variables.get(i), values.get(i));
    }
  }

  /** What was evaluated before may keep its value. */
  public void set(Formula variable, BigInteger value) {
    values.put(variable, value);
  }

  /** If so, some result was only one of those that SMT-LIB allows. */
  public boolean dividedByZero() {
    return dividedByZero;
  }

  public List<BigInteger> values(List<Formula> terms) {
    List<BigInteger> all = new ArrayList<>(terms.size());
    for (int i = 0; i < terms.size(); i++) {
      all.add(value(terms.get(i)));
    }
    return all;
  }

  public boolean holds(Formula condition) {
    return value(condition).signum() != 0;
  }

  /** A condition is one or zero. */
  public BigInteger value(Formula formula) {
    return switch (formula.op()) {
      case VARIABLE -> values.getOrDefault(formula, BigInteger.ZERO);
      case SUM -> {
        BigInteger sum = formula.offset();
        for (int i = 0; i < formula.parts().size(); i++) {
          BigInteger part = value(formula.part(i));
          BigInteger factor = formula.factor(i);
          sum = sum.add(factor.equals(BigInteger.ONE) ? part : part.multiply(factor));
        }
        yield sum;
      }
      case PRODUCT -> {
        BigInteger product = value(formula.part(0));
        for (int i = 1; i < formula.parts().size(); i++) {
          product = product.multiply(value(formula.part(i)));
        }
        yield product;
      }
      case AT_MOST_ZERO -> bit(value(formula.part(0)).signum() <= 0);
      case IS_ZERO -> bit(value(formula.part(0)).signum() == 0);
      case NONZERO -> bit(value(formula.part(0)).signum() != 0);
      case QUOTIENT, MODULO, CHOICE, AND, OR -> {
        BigInteger known = values.get(formula);
        if (known == null) {
          known = compound(formula);
          values.put(formula, known);
        }
        yield known;
      }
    };
  }

  private BigInteger compound(Formula formula) {
    if (formula.op() == Formula.Op.CHOICE) {
      return value(formula.part(holds(formula.part(0)) ? 1 : 2));
    }
    if (formula.isCondition()) {
      boolean decisive = formula.op() == Formula.Op.OR;
      for (int i = 0; i < formula.parts().size(); i++) {
        if (holds(formula.part(i)) == decisive) {
          return bit(decisive);
        }
      }
      return bit(!decisive);
    }
    BigInteger dividend = value(formula.part(0));
    BigInteger divisor = value(formula.part(1));
    if (divisor.signum() == 0) {
      dividedByZero = true;
      return BigInteger.ZERO;
    }
    return formula.op() == Formula.Op.MODULO
        ? dividend.mod(divisor.abs())
        : floorDivide(dividend, divisor);
  }

  private static BigInteger bit(boolean holds) {
    return holds ? BigInteger.ONE : BigInteger.ZERO;
  }
}
