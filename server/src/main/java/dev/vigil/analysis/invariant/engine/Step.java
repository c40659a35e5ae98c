package dev.vigil.analysis.invariant.engine;

import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Substitution;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One way from a loop's head, or from the start, to a head or to the failure of a goal. Variables
 * other than those of the loop that it leaves are local: they may take any values that meet the
 * guard.
 *
 * @param to a loop, or a goal if this {@code fails}
 * @param next the values of the variables of the loop that it reaches
 * @param inputs terms whose values a trace is to show, by name
 */
public record Step(
    int from,
    Formula guard,
    int to,
    boolean fails,
    List<Formula> next,
    Map<String, Formula> inputs) {
  public static final int START = -1;

  public static Step of(int from, Formula guard, int to, List<Formula> next) {
    return new Step(from, guard, to, false, next, Map.of());
  }

  public static Step failing(int from, Formula guard, int goal) {
    return new Step(from, guard, goal, true, List.of(), Map.of());
  }

  public Step showing(Map<String, Formula> named) {
    return new Step(from, guard, to, fails, next, named);
  }

  public boolean repeats() {
    return !fails && from == to;
  }

  /** The guard, then the next values. */
  public List<Formula> formulas() {
    List<Formula> all = new ArrayList<>(List.of(guard));
    all.addAll(next);
    return all;
  }

  /** With a new guard, which the substitution does not touch. */
  Step with(Formula condition, Substitution substitution) {
    Map<String, Formula> named = new LinkedHashMap<>(inputs);
    named.replaceAll((_, term) -> substitution.apply(term));
    return new Step(from, condition, to, fails, substitution.apply(next), named);
  }
}
