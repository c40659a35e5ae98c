package dev.vigil.analysis.invariant.engine;

import dev.vigil.smt.integer.Formula;
import java.math.BigInteger;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * The form of the facts that are guessed for a set of states.
 *
 * @param equations whether to guess all linear equations
 * @param terms those to find bounds for
 * @param strided those of them to find congruences for
 * @param guesses conditions to try as they are
 * @param patience how often a counterexample may set a bound before only thresholds do
 */
record Template(
    boolean equations,
    Collection<Formula> terms,
    Set<Formula> strided,
    Collection<Formula> guesses,
    NavigableSet<BigInteger> thresholds,
    int patience) {
  static Template of(Collection<Formula> guesses) {
    return new Template(false, List.of(), Set.of(), guesses, new TreeSet<>(), 0);
  }

  Template guessing(Collection<Formula> conditions) {
    return new Template(equations, terms, strided, conditions, thresholds, patience);
  }
}
