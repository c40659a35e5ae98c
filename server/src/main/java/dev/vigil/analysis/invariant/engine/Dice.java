package dev.vigil.analysis.invariant.engine;

import dev.vigil.smt.integer.Interval;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;

/** Chooses values for inputs. It is seeded, so a search always goes the same way. */
final class Dice {
  /** Larger numbers are the limits of types, not values that a program is about. */
  private static final int MAX_BITS = 30;

  private final SplittableRandom random = new SplittableRandom(1);
  private final List<BigInteger> constants;
  private int scale = 8;

  /**
   * @param constants values at which the program is likely to behave differently
   */
  Dice(Collection<BigInteger> constants) {
    this.constants = constants.stream().filter(one -> one.bitLength() < MAX_BITS).toList();
  }

  /** Sets the size of ordinary values. */
  void scale(int size) {
    scale = size;
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  <T> List<T> shuffled(Collection<T> items) {
    List<T> list = new ArrayList<>(items);
    Collections.shuffle(list, random);
    return list;
  }

  /**
   * A value in the range, which is also in the wanted interval if it can be. The ends of that are
   * favoured; those of the range are not, since arithmetic wraps there.
   */
  BigInteger pick(Interval wanted, Interval range) {
    Interval both = wanted.intersect(range);
    BigInteger low = both.low();
    BigInteger high = both.high();
    if (low != null && high != null && high.subtract(low).compareTo(big(scale)) <= 0) {
      BigInteger value =
          high.compareTo(low) <= 0 ? low : low.add(big(below(high.subtract(low).intValue() + 1)));
      return range.contains(value) ? value : pick(Interval.ALL, range);
    }
    BigInteger value =
        switch (below(10)) {
          case 0 -> wanted.low();
          case 1 -> wanted.high();
          case 2 -> constants.isEmpty() ? null : constants.get(below(constants.size()));
          default -> null;
        };
    value =
        value != null && value.bitLength() < MAX_BITS
            ? value
            : big(below(scale + scale / 3 + 1) - scale / 3);
    if (low != null && value.compareTo(low) < 0) {
      return low.add(big(below(scale)));
    }
    return high != null && value.compareTo(high) > 0 ? high.subtract(big(below(scale))) : value;
  }

  private static BigInteger big(int value) {
    return BigInteger.valueOf(value);
  }
}
