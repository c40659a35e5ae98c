package dev.vigil.analysis.invariant.grammar;

import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Valuation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** States that an invariant must hold in, must not, or must if it holds in another. */
final class Examples {
  /** By the numbers of two states. */
  record Implication(int from, int to) {}

  final BitSet good = new BitSet();
  final BitSet bad = new BitSet();
  final List<Implication> implications = new ArrayList<>();

  /** The states in which each literal holds. */
  final List<BitSet> truths = new ArrayList<>();

  private final List<Formula> variables;
  private final List<Formula> literals;
  private final Map<List<BigInteger>, Integer> numbers = new HashMap<>();

  Examples(List<Formula> variables, List<Formula> literals) {
    this.variables = variables;
    this.literals = literals;
    literals.forEach(_ -> truths.add(new BitSet()));
  }

  int size() {
    return numbers.size();
  }

  void addGood(List<BigInteger> state) {
    good.set(number(state));
    propagate();
  }

  void addBad(List<BigInteger> state) {
    bad.set(number(state));
    propagate();
  }

  void addStep(List<BigInteger> from, List<BigInteger> to) {
    implications.add(new Implication(number(from), number(to)));
    propagate();
  }

  /** If so, a run goes from a good state to a bad one. */
  boolean contradict() {
    return good.intersects(bad);
  }

  private int number(List<BigInteger> state) {
    Integer known = numbers.get(state);
    if (known != null) {
      return known;
    }
    int number = numbers.size();
    numbers.put(state, number);
    Valuation valuation = new Valuation(variables, state);
    for (int i = 0; i < literals.size(); i++) {
      truths.get(i).set(number, valuation.holds(literals.get(i)));
    }
    return number;
  }

  private void propagate() {
    while (implications.removeIf(this::isSettled)) {
      // Each one that is settled may settle others.
    }
  }

  private boolean isSettled(Implication step) {
    good.set(step.to(), good.get(step.to()) || good.get(step.from()));
    bad.set(step.from(), bad.get(step.from()) || bad.get(step.to()));
    return good.get(step.to()) || bad.get(step.from());
  }
}
