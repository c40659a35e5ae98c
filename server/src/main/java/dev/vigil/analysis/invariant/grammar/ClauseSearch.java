package dev.vigil.analysis.invariant.grammar;

import static dev.vigil.smt.integer.Logic.and;
import static dev.vigil.smt.integer.Logic.or;

import dev.vigil.analysis.invariant.grammar.Examples.Implication;
import dev.vigil.smt.integer.Allowance;
import dev.vigil.smt.integer.Formula;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Looks for a few clauses, of one or two literals, whose conjunction agrees with the examples. By
 * symmetry it also finds disjunctions of conjunctions, as the negation of one for swapped examples.
 */
final class ClauseSearch {
  /** How many clauses are tried in each place but the last, by the number of places left. */
  private static final int[] BREADTH = {Integer.MAX_VALUE, 40, 12, 4};

  /** Sets of states are arrays of bits, since the search is made of operations on them. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Clause(List<Formula> literals, long[] excluded) {}

  private final boolean isDual;
  private final boolean usesPairs;
  private final int words;
  private final long[] good;
  private final long[] bad;
  private final List<Implication> implications = new ArrayList<>();
  private final List<Clause> singles = new ArrayList<>();
  private final Map<Integer, List<Clause>> excluding = new HashMap<>();
  private final Predicate<Formula> accepts;
  private final Allowance allowance;

  /**
   * @param accepts ends the search by taking a candidate
   */
  ClauseSearch(
      Examples examples,
      List<Formula> literals,
      boolean isDual,
      boolean usesPairs,
      Predicate<Formula> accepts,
      Allowance allowance) {
    this.isDual = isDual;
    this.usesPairs = usesPairs;
    this.accepts = accepts;
    this.allowance = allowance;
    this.words = examples.size() / Long.SIZE + 1;
    this.good = bits(isDual ? examples.bad : examples.good);
    this.bad = bits(isDual ? examples.good : examples.bad);
    for (Implication step : examples.implications) {
      implications.add(isDual ? new Implication(step.to(), step.from()) : step);
    }
    Set<BitSet> seen = new HashSet<>();
    for (int i = 0; i < literals.size(); i++) {
      BitSet excluded = (BitSet) examples.truths.get(i).clone();
      if (!isDual) {
        excluded.flip(0, examples.size());
      }
      if (seen.add(excluded)) {
        singles.add(new Clause(List.of(literals.get(i)), bits(excluded)));
      }
    }
  }

  private long[] bits(BitSet set) {
    return Arrays.copyOf(set.toLongArray(), words);
  }

  /** Whether a candidate of at most so many clauses was accepted. */
  boolean find(int clauses, int breadthFactor) {
    return extend(new ArrayList<>(), new long[words], clauses, breadthFactor);
  }

  private boolean extend(List<Clause> chosen, long[] excluded, int places, int breadthFactor) {
    long[] wanted = stillToExclude(excluded);
    int target = BitSet.valueOf(wanted).length() - 1;
    if (target < 0 || places == 0) {
      return target < 0 && accepts.test(formula(chosen));
    }
    allowance.spend(0);
    long breadth = (long) BREADTH[Math.min(places, BREADTH.length) - 1] * breadthFactor;
    Stream<Clause> options = excluding.computeIfAbsent(target, this::clausesExcluding).stream();
    for (Clause clause :
        places == 1
            ? options.filter(option -> missed(wanted, option.excluded()) == 0).toList()
            : best(options.toList(), wanted, breadth)) {
      long[] more = new long[words];
      Arrays.setAll(more, i -> excluded[i] | clause.excluded()[i]);
      chosen.add(clause);
      if (extend(chosen, more, places - 1, breadthFactor)) {
        return true;
      }
      chosen.removeLast();
    }
    return false;
  }

  /** Single literals are the likeliest to be true invariants, so they get half of the places. */
  private static List<Clause> best(List<Clause> options, long[] wanted, long breadth) {
    Map<Integer, List<Clause>> byMisses = new TreeMap<>();
    for (Clause clause : options) {
      byMisses
          .computeIfAbsent(missed(wanted, clause.excluded()), _ -> new ArrayList<>())
          .add(clause);
    }
    return IntStream.of(1, 2)
        .boxed()
        .flatMap(
            size ->
                byMisses.values().stream()
                    .flatMap(List::stream)
                    .filter(clause -> clause.literals().size() == size)
                    .limit(breadth))
        .toList();
  }

  private static int missed(long[] wanted, long[] excluded) {
    int count = 0;
    for (int i = 0; i < wanted.length; i++) {
      count += Long.bitCount(wanted[i] & ~excluded[i]);
    }
    return count;
  }

  private long[] stillToExclude(long[] excluded) {
    long[] wanted = bad.clone();
    for (Implication step : implications) {
      if (has(excluded, step.to())) {
        wanted[step.from() / Long.SIZE] |= 1L << step.from();
      }
    }
    Arrays.setAll(wanted, i -> wanted[i] & ~excluded[i]);
    return wanted;
  }

  private static boolean has(long[] set, int state) {
    return (set[state / Long.SIZE] & (1L << state)) != 0;
  }

  /** The clauses that are false in this state and true in all the good ones. */
  private List<Clause> clausesExcluding(int state) {
    List<Clause> clauses = new ArrayList<>();
    List<Clause> halves = new ArrayList<>();
    Set<BitSet> seen = new HashSet<>();
    for (Clause single : singles) {
      if (has(single.excluded(), state)) {
        (sparesGood(single.excluded(), single.excluded()) ? clauses : halves).add(single);
      }
    }
    clauses.forEach(single -> seen.add(BitSet.valueOf(single.excluded())));
    for (int i = 0; usesPairs && i < halves.size(); i++) {
      long[] one = halves.get(i).excluded();
      for (int j = 0; j < i; j++) {
        long[] other = halves.get(j).excluded();
        if (sparesGood(one, other)) {
          long[] both = new long[words];
          Arrays.setAll(both, word -> one[word] & other[word]);
          if (seen.add(BitSet.valueOf(both))) {
            clauses.add(
                new Clause(
                    List.of(
                        halves.get(j).literals().getFirst(), halves.get(i).literals().getFirst()),
                    both));
          }
        }
      }
    }
    return clauses;
  }

  private boolean sparesGood(long[] one, long[] other) {
    for (int i = 0; i < words; i++) {
      if ((one[i] & other[i] & good[i]) != 0) {
        return false;
      }
    }
    return true;
  }

  private Formula formula(List<Clause> clauses) {
    List<Formula> parts =
        clauses.stream()
            .map(clause -> isDual ? and(clause.literals()) : or(clause.literals()))
            .toList();
    return isDual ? or(parts) : and(parts);
  }
}
