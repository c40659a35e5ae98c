package dev.vigil.analysis.invariant.engine;

import static dev.vigil.smt.integer.Integers.modulo;
import static dev.vigil.smt.integer.Integers.number;
import static dev.vigil.smt.integer.Integers.withoutModulo;
import static dev.vigil.smt.integer.Logic.isZero;

import dev.vigil.smt.integer.Formula;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Equations that hold in the arithmetic of a machine word. */
public final class Wrapping {
  /** Remainders by this or more may come from machine arithmetic, not from the programmer. */
  private static final BigInteger SMALLEST = BigInteger.valueOf(256);

  private final Set<BigInteger> moduli = new HashSet<>();

  Wrapping(TransitionSystem system) {
    for (Formula node : system.nodes()) {
      if (node.op() == Formula.Op.MODULO && isWord(node.part(1))) {
        moduli.add(node.part(1).offset());
      }
    }
  }

  /** Whether the term is the number of values in some whole number of bytes. */
  public static boolean isWord(Formula term) {
    return term.isConstant() && isWord(term.offset());
  }

  private static boolean isWord(BigInteger size) {
    return size.compareTo(SMALLEST) >= 0
        && size.bitCount() == 1
        && size.bitLength() % Byte.SIZE == 1;
  }

  /** What the term would be if machine arithmetic did not wrap. */
  static Formula unwrapped(Formula term) {
    return withoutModulo(term, Wrapping::isWord);
  }

  /** The number of values that a variable has; zero if they are unbounded. */
  public static BigInteger size(Formula variable) {
    BigInteger low = variable.range().low();
    BigInteger high = variable.range().high();
    return low == null || high == null ? BigInteger.ZERO : high.subtract(low).add(BigInteger.ONE);
  }

  boolean happens() {
    return !moduli.isEmpty();
  }

  /** That the term is zero at the width of its narrowest variable that may wrap, if one may. */
  Optional<Formula> zero(Formula term) {
    return term.variables().stream()
        .map(Wrapping::size)
        .filter(moduli::contains)
        .min(Comparator.naturalOrder())
        .map(modulus -> isZero(modulo(term, number(modulus))));
  }
}
