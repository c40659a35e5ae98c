package dev.vigil.triage.trace;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** When a strand of one trace matches a strand of another, and so when two traces are alike. */
public enum Comparison {
  EQUAL,
  INCLUDE,
  INCLUDE_WITH_ERROR,
  PARTIAL_INCLUDE,
  PARTIAL_INCLUDE_ORDERED,
  SKIP;

  public static final int IDENTICAL = 100;

  /**
   * Takes what {@link Spelling} does, and MEA's other name for skip.
   *
   * @throws IllegalArgumentException naming the choices
   */
  public static Comparison parse(String name) {
    return name.equalsIgnoreCase("do not filter") ? SKIP : Spelling.parse(Comparison.class, name);
  }

  /**
   * Whether the first trace is equivalent to the second.
   *
   * @param threshold the least share of matching strands, in per cent
   */
  public boolean holds(List<Strand> first, List<Strand> second, int threshold) {
    if (this == SKIP) {
      return false;
    }
    int most = Math.min(first.size(), second.size());
    return isEnough(most, first.size(), second.size(), threshold)
        && isEnough(pairs(first, second), first.size(), second.size(), threshold);
  }

  /** Judges the Jaccard index of two traces with so many strands, rounded to a per cent. */
  static boolean isEnough(int pairs, int first, int second, int threshold) {
    int union = first + second - pairs;
    return union == 0 || Math.rint(100.0 * pairs / union) >= Math.max(threshold, 1);
  }

  /** Pairs strands greedily, and again with the pairs not yet tried; the best round counts. */
  private int pairs(List<Strand> first, List<Strand> second) {
    List<BitSet> untried = new ArrayList<>();
    for (Strand strand : first) {
      BitSet partners = new BitSet();
      for (int i = 0; i < second.size(); i++) {
        partners.set(i, matches(strand, second.get(i)));
      }
      untried.add(partners);
    }
    int best = 0;
    int round;
    do {
      round = pairOnce(untried);
      best = Math.max(best, round);
    } while (round > 0 && best < Math.min(first.size(), second.size()));
    return best;
  }

  private static int pairOnce(List<BitSet> untried) {
    BitSet taken = new BitSet();
    for (BitSet partners : untried) {
      int partner = partners.nextSetBit(0);
      while (partner >= 0 && taken.get(partner)) {
        partner = partners.nextSetBit(partner + 1);
      }
      if (partner >= 0) {
        taken.set(partner);
        partners.clear(partner);
      }
    }
    return taken.cardinality();
  }

  private boolean matches(Strand first, Strand second) {
    return switch (this) {
      case EQUAL -> first.equals(second);
      case INCLUDE -> first.isRunOf(second);
      case INCLUDE_WITH_ERROR -> first.isEndOf(second);
      case PARTIAL_INCLUDE -> first.isAmong(second, false);
      case PARTIAL_INCLUDE_ORDERED -> first.isAmong(second, true);
      case SKIP -> false;
    };
  }
}
