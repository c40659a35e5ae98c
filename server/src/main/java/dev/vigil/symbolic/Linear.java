package dev.vigil.symbolic;

import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;

/** A sum of terms with constant coefficients. */
public record Linear(Map<Term, Long> coefficients, long constant) {
  private static final int MAX_DEPTH = 12;

  /** Exact in the term's width. */
  public static Linear of(Term term) {
    return of(term, false);
  }

  /** As if nothing in it wrapped: extensions are looked through. */
  public static Linear mathematical(Term term) {
    return of(term, true);
  }

  private static Linear of(Term term, boolean throughExtensions) {
    Map<Term, Long> coefficients = new LinkedHashMap<>();
    long constant = add(term, 1, coefficients, throughExtensions, 0);
    coefficients.values().removeIf(coefficient -> coefficient == 0);
    return new Linear(coefficients, constant);
  }

  private static long add(Term term, long factor, Map<Term, Long> sum, boolean through, int depth) {
    int next = depth + 1;
    if (term.isConstant()) {
      return term.value() * factor;
    }
    if (depth < MAX_DEPTH) {
      Op op = term.op();
      if (op == Op.ADD || op == Op.SUBTRACT) {
        return add(term.left(), factor, sum, through, next)
            + add(term.right(), op == Op.ADD ? factor : -factor, sum, through, next);
      }
      if ((op == Op.MULTIPLY || op == Op.SHIFT_LEFT) && term.right().isConstant()) {
        long by = term.right().value();
        return add(term.left(), factor * (op == Op.MULTIPLY ? by : 1L << by), sum, through, next);
      }
      if (through && Logic.isExtension(term) && isSum(term.left())) {
        return addWidened(term, factor, sum, next);
      }
    }
    sum.merge(term, factor, Long::sum);
    return 0;
  }

  private static long addWidened(Term wide, long factor, Map<Term, Long> sum, int depth) {
    Map<Term, Long> narrow = new LinkedHashMap<>();
    long constant = add(wide.left(), factor, narrow, true, depth);
    boolean signed = wide.op() == Op.SIGN_EXTEND;
    narrow.forEach((atom, by) -> sum.merge(Terms.resize(atom, wide.bits(), signed), by, Long::sum));
    return constant;
  }

  private static boolean isSum(Term term) {
    return term.op() == Op.ADD || term.op() == Op.SUBTRACT || term.op() == Op.MULTIPLY;
  }

  /** What it differs from its constant by a multiple of; 0 if it is constant. */
  public long stride() {
    long stride = 0;
    for (long coefficient : coefficients.values()) {
      stride = BigInteger.valueOf(stride).gcd(BigInteger.valueOf(coefficient)).longValue();
    }
    return stride < 0 ? 1 : stride;
  }

  /** Divides exactly, apart from the constant, which is rounded down. */
  public Linear dividedBy(long divisor) {
    Map<Term, Long> divided = new LinkedHashMap<>();
    coefficients.forEach((atom, coefficient) -> divided.put(atom, coefficient / divisor));
    return new Linear(divided, Math.floorDiv(constant, divisor));
  }

  public Term toTerm(int bits) {
    Term sum = Term.constant(0, bits);
    for (Map.Entry<Term, Long> part : coefficients.entrySet()) {
      if (part.getValue() > 0) {
        sum = Terms.add(sum, Logic.times(part.getKey(), part.getValue()));
      }
    }
    for (Map.Entry<Term, Long> part : coefficients.entrySet()) {
      if (part.getValue() < 0) {
        sum = Terms.apply(Op.SUBTRACT, sum, Logic.times(part.getKey(), -part.getValue()));
      }
    }
    return Terms.add(sum, constant);
  }
}
