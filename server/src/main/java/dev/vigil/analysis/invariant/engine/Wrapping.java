package dev.vigil.analysis.invariant.engine;

import static dev.vigil.smt.integer.Integers.modulo;
import static dev.vigil.smt.integer.Integers.number;

import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Interval;
import dev.vigil.smt.integer.Logic;
import java.math.BigInteger;

/** Equations that hold in the arithmetic of a machine word. */
public final class Wrapping {
  private Wrapping() {}

  /** Whether the system wraps at the width of the term's variables. */
  static boolean canWrap(TransitionSystem system, Formula term) {
    Formula modulus = number(modulus(term));
    return system.nodes().stream()
        .anyMatch(node -> node.op() == Formula.Op.MODULO && node.part(1).equals(modulus));
  }

  static Formula isZero(Formula term) {
    return Logic.isZero(modulo(term, number(modulus(term))));
  }

  /** The number of values of the widest variable. */
  public static BigInteger modulus(Formula term) {
    BigInteger widest = BigInteger.TWO;
    for (Formula variable : term.variables()) {
      if (variable.range() instanceof Interval(BigInteger low, BigInteger high)
          && low != null
          && high != null) {
        widest = widest.max(high.subtract(low).add(BigInteger.ONE));
      }
    }
    return Hints.isWord(widest) ? widest : BigInteger.ZERO;
  }
}
