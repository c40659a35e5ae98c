package dev.vigil.analysis.invariant.engine;

import static dev.vigil.smt.integer.Integers.degree;
import static dev.vigil.smt.integer.Logic.and;

import dev.vigil.smt.Solver.Answer;
import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.HornSolver;
import dev.vigil.smt.integer.HornSolver.Application;
import dev.vigil.smt.integer.IntegerSolver;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The last resort: Z3's own search for invariants, given those that are known. */
final class Spacer {
  private static final int UNITS = 400_000;
  private static final int MILLISECONDS = 250;
  private static final int COST_IN_QUERIES = 100;
  private static final int MAX_FACTS = 60;

  private Spacer() {}

  /** Adds to the knowledge what rules out the goals, where Spacer finds that. */
  static void strengthen(
      TransitionSystem system,
      Knowledge knowledge,
      Set<Integer> goals,
      IntegerSolver solver,
      int effort) {
    for (int goal : goals) {
      solver.allowance().spend(COST_IN_QUERIES * effort);
      int milliseconds = solver.allowance().milliseconds(MILLISECONDS * effort);
      Knowledge guesses = new Knowledge(system);
      try (HornSolver horn = new HornSolver(system.loops(), UNITS * effort, milliseconds)) {
        system.moves().forEach(step -> add(horn, system, knowledge, step));
        system.failures(goal).forEach(step -> add(horn, system, knowledge, step));
        if (horn.check() != Answer.SATISFIABLE) {
          continue;
        }
        for (int loop = 0; loop < system.loops().size(); loop++) {
          guesses.at(loop).addAll(horn.solution(loop).conjuncts());
        }
      }
      Induction.confirm(system, guesses, knowledge, solver);
    }
  }

  private static void add(HornSolver horn, TransitionSystem system, Knowledge known, Step step) {
    List<Formula> premises =
        new ArrayList<>(
            known.at(step.from()).stream()
                .filter(fact -> fact.isComparison() && degree(fact.part(0)) == 1)
                .sorted(Support.SIMPLEST)
                .limit(MAX_FACTS)
                .toList());
    premises.add(step.guard());
    horn.add(
        step.from() == Step.START
            ? null
            : new Application(step.from(), system.variables(step.from())),
        and(premises),
        step.fails() ? null : new Application(step.to(), step.next()));
  }
}
