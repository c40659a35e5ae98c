package dev.vigil.analysis.invariant.engine;

import static dev.vigil.smt.integer.Integers.minus;
import static dev.vigil.smt.integer.Integers.number;
import static dev.vigil.smt.integer.Integers.times;
import static dev.vigil.smt.integer.Logic.FALSE;
import static dev.vigil.smt.integer.Logic.TRUE;
import static dev.vigil.smt.integer.Logic.and;
import static dev.vigil.smt.integer.Logic.not;
import static dev.vigil.smt.integer.Logic.within;

import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Formula.Op;
import dev.vigil.smt.integer.Substitution;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites steps as guarded assignments, one for each path, without the locals that equations
 * define. Such steps can be run without a solver, and keep polynomials polynomial.
 */
public final class Paths {
  private final Set<Formula> state;
  private final boolean splitsChoices;
  private final List<Step> found = new ArrayList<>();
  private int splitsLeft;

  private Paths(List<Formula> state, int limit, boolean splitsChoices) {
    this.state = new HashSet<>(state);
    this.splitsLeft = limit;
    this.splitsChoices = splitsChoices;
  }

  /** An equivalent system. A step with more paths than the limit stays whole. */
  public static TransitionSystem split(TransitionSystem system, int limit) {
    Set<Step> steps = new LinkedHashSet<>();
    for (Step step : system.steps()) {
      List<Formula> state = system.variables(step.from());
      Paths paths = new Paths(state, limit, true);
      Step simple = paths.simplify(step);
      if (!paths.explore(simple)) {
        paths = new Paths(state, limit, false);
        steps.addAll(paths.explore(simple) ? paths.found : List.of(simple));
      } else {
        steps.addAll(paths.found);
      }
    }
    steps.removeIf(
        step ->
            step.guard().isFalse()
                || (step.repeats() && step.next().equals(system.variables(step.to()))));
    return new TransitionSystem(system.loops(), List.copyOf(steps));
  }

  private boolean explore(Step step) {
    List<Formula> cases = step.guard().isFalse() ? List.of() : cases(step);
    if (cases.isEmpty()) {
      found.add(step);
      return true;
    }
    splitsLeft -= cases.size() - 1;
    for (Formula guard : cases) {
      if (splitsLeft < 0 || !explore(simplify(step.with(guard, new Substitution(Map.of()))))) {
        return false;
      }
    }
    return true;
  }

  /** Guards that cover the step's own; none if it is one path. */
  private List<Formula> cases(Step step) {
    List<Formula> conjuncts = step.guard().conjuncts();
    Formula fork =
        conjuncts.stream()
            .filter(part -> part.op() == Op.OR)
            .min(Comparator.comparingInt(part -> part.parts().size()))
            .orElse(null);
    Formula test = fork == null ? null : firstFlag(fork);
    if (fork != null && test == null) {
      List<Formula> rest = new ArrayList<>(conjuncts);
      rest.remove(fork);
      return fork.parts().stream().map(way -> and(and(rest), way)).toList();
    }
    if (test == null && splitsChoices) {
      test = firstTest(step);
    }
    return test == null
        ? List.of()
        : List.of(and(step.guard(), test), and(step.guard(), not(test)));
  }

  private static @Nullable Formula firstFlag(Formula disjunction) {
    return disjunction.parts().stream()
        .filter(part -> part.isComparison() && part.part(0).isBit())
        .findFirst()
        .orElse(null);
  }

  private static @Nullable Formula firstTest(Step step) {
    for (Formula node : Formula.nodes(step.formulas())) {
      if (node.op() == Op.CHOICE) {
        Formula test = node.part(0);
        while (!test.isComparison()) {
          test = test.part(0);
        }
        return test;
      }
    }
    return null;
  }

  private Step simplify(Step original) {
    Step step = original;
    while (!step.guard().isFalse()) {
      Map<Formula, Formula> definitions = definitions(step.guard());
      Step next = definitions.isEmpty() ? propagate(step) : define(step, definitions);
      if (next.equals(step)) {
        break;
      }
      step = next;
    }
    return step;
  }

  private static Step define(Step step, Map<Formula, Formula> definitions) {
    Substitution substitution = new Substitution(definitions);
    List<Formula> guard = new ArrayList<>(List.of(substitution.apply(step.guard())));
    definitions.forEach((local, value) -> guard.add(within(value, local.range())));
    return step.with(and(guard), substitution);
  }

  /** Uses the comparisons that the guard asserts to decide those that are nested. */
  private static Step propagate(Step step) {
    Map<Formula, Formula> decided = new HashMap<>();
    for (Formula conjunct : step.guard().conjuncts()) {
      if (conjunct.isComparison()) {
        decided.put(conjunct, TRUE);
        decided.put(not(conjunct), FALSE);
      }
    }
    Substitution substitution = new Substitution(decided);
    List<Formula> guard = new ArrayList<>();
    for (Formula conjunct : step.guard().conjuncts()) {
      guard.add(
          conjunct.isComparison()
              ? Substitution.of(conjunct.parts(), substitution.apply(conjunct.parts()))
                  .apply(conjunct)
              : substitution.apply(conjunct));
    }
    return step.with(and(guard), substitution);
  }

  /** Values for locals, none of which is in terms of another of them. */
  private Map<Formula, Formula> definitions(Formula guard) {
    Map<Formula, Formula> definitions = new LinkedHashMap<>();
    Set<Formula> used = new HashSet<>();
    for (Formula conjunct : guard.conjuncts()) {
      if (conjunct.isComparison() && conjunct.part(0).isBit()) {
        if (!state.contains(conjunct.part(0)) && !used.contains(conjunct.part(0))) {
          definitions.putIfAbsent(conjunct.part(0), number(conjunct.op() == Op.NONZERO ? 1 : 0));
        }
      } else if (conjunct.op() == Op.IS_ZERO) {
        solve(conjunct.part(0), definitions, used);
      }
    }
    return definitions;
  }

  private void solve(Formula zero, Map<Formula, Formula> definitions, Set<Formula> used) {
    for (int i = zero.monomials().size() - 1; i >= 0; i--) {
      Formula local = zero.monomials().get(i);
      if (local.isVariable()
          && zero.factor(i).abs().equals(BigInteger.ONE)
          && !state.contains(local)
          && !used.contains(local)
          && !definitions.containsKey(local)) {
        Formula value = minus(local, times(zero.factor(i), zero));
        Set<Formula> variables = value.variables();
        if (!variables.contains(local) && Collections.disjoint(variables, definitions.keySet())) {
          definitions.put(local, value);
          used.addAll(variables);
          return;
        }
      }
    }
  }
}
