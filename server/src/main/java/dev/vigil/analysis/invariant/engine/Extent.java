package dev.vigil.analysis.invariant.engine;

import static dev.vigil.smt.integer.Integers.modulo;
import static dev.vigil.smt.integer.Integers.number;
import static dev.vigil.smt.integer.Logic.equal;
import static dev.vigil.smt.integer.Logic.within;

import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Interval;
import dev.vigil.smt.integer.Valuation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bounds and the stride of one term over the states seen so far. */
final class Extent {
  private static final int THRESHOLD_MOVES = 4;
  private static final int MAX_STRIDE_BITS = 20;

  /** The greatest value of the term or of its negative, which widens until it is given up. */
  private final class Limit {
    private final int sign;
    private @Nullable BigInteger value;
    private int moves;

    Limit(int sign) {
      this.sign = sign;
      this.value = sign > 0 ? first : first.negate();
    }

    boolean raise(BigInteger reached, Growth growth) {
      if (value == null || reached.compareTo(value) <= 0) {
        return false;
      }
      moves += growth == Growth.COUNTEREXAMPLE ? 1 : 0;
      if (growth == Growth.SAMPLE
          || (growth == Growth.COUNTEREXAMPLE && moves <= shape.patience())) {
        value = reached;
      } else if (moves > shape.patience() + THRESHOLD_MOVES) {
        value = null;
      } else {
        BigInteger threshold =
            sign > 0
                ? shape.thresholds().ceiling(reached)
                : shape.thresholds().floor(reached.negate());
        value = threshold == null || sign > 0 ? threshold : threshold.negate();
      }
      return true;
    }
  }

  /** Why the states that a bound must now allow were found. */
  enum Growth {
    SAMPLE,
    /** By runs on larger inputs than before: a bound that these move is an accident. */
    LARGE_SAMPLE,
    COUNTEREXAMPLE
  }

  final Formula term;

  private final Template shape;
  private final BigInteger first;
  private final Limit above;
  private final Limit below;
  private BigInteger stride;

  Extent(Formula term, Template shape, BigInteger first) {
    this.term = term;
    this.shape = shape;
    this.first = first;
    this.above = new Limit(1);
    this.below = new Limit(-1);
    this.stride = shape.strided().contains(term) ? BigInteger.ZERO : BigInteger.ONE;
  }

  /** Whether anything had to be weakened. */
  boolean include(List<Valuation> states, Growth growth) {
    if (above.value == null && below.value == null && stride.equals(BigInteger.ONE)) {
      return false;
    }
    BigInteger oldStride = stride;
    BigInteger low = first;
    BigInteger high = first;
    for (int i = 0; i < states.size(); i++) {
      BigInteger value = states.get(i).value(term);
      low = low.min(value);
      high = high.max(value);
      stride = stride.equals(BigInteger.ONE) ? stride : stride.gcd(value.subtract(first));
    }
    boolean rose = above.raise(high, growth);
    boolean fell = below.raise(low.negate(), growth);
    return rose || fell || !stride.equals(oldStride);
  }

  Interval interval() {
    return new Interval(below.value == null ? null : below.value.negate(), above.value);
  }

  boolean isConstant() {
    return interval().equals(Interval.of(first));
  }

  /** The bounds that are tighter than what is known anyway, and the congruence. */
  List<Formula> facts(Interval known) {
    Interval own = interval();
    List<Formula> facts = new ArrayList<>(2);
    for (Interval side : List.of(new Interval(own.low(), null), new Interval(null, own.high()))) {
      if (!side.containsAll(known)) {
        facts.add(within(term, side));
      }
    }
    if (stride.bitLength() > 1 && stride.bitLength() <= MAX_STRIDE_BITS) {
      facts.add(equal(modulo(term, number(stride)), number(first.mod(stride))));
    }
    return facts;
  }
}
