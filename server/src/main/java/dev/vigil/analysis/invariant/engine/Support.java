package dev.vigil.analysis.invariant.engine;

import static dev.vigil.smt.integer.Logic.FALSE;
import static dev.vigil.smt.integer.Logic.and;
import static dev.vigil.smt.integer.Logic.not;

import dev.vigil.smt.integer.Allowance;
import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.IntegerSolver;
import dev.vigil.smt.integer.Substitution;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Cuts confirmed invariants down to the facts on which the proof of some goals rests. */
public final class Support {
  /** Simple facts first. */
  public static final Comparator<Formula> SIMPLEST =
      Comparator.comparingInt(Support::tier).thenComparingInt(fact -> fact.nodes().size());

  private static final int MAX_TO_PRUNE = 12;

  private final TransitionSystem system;
  private final Knowledge all;
  private final Knowledge needed;
  private final IntegerSolver solver;

  private Support(TransitionSystem system, Knowledge all, IntegerSolver solver) {
    this.system = system;
    this.all = all;
    this.needed = new Knowledge(system);
    this.solver = solver;
  }

  /** A subset that is still inductive and still rules out the failures, as all the facts do. */
  public static Knowledge of(
      TransitionSystem system, Knowledge all, List<Step> failures, IntegerSolver solver) {
    Support support = new Support(system, all, solver);
    Knowledge smallest = all;
    try {
      support.gather(failures);
      smallest = support.needed;
      support.prune(failures);
    } catch (Allowance.Spent e) {
      // What was reached is a proof too, only longer.
    }
    return smallest;
  }

  /** Each tier is harder than the last to read, and for a solver to check. */
  private static int tier(Formula fact) {
    return (Relaxation.isLinear(fact) ? 0 : 1) + (fact.isComparison() ? 0 : 2);
  }

  private void gather(List<Step> failures) {
    failures.forEach(step -> need(step, FALSE));
    Knowledge done = new Knowledge(system);
    for (boolean grew = true; grew; ) {
      grew = false;
      for (int loop = 0; loop < system.loops().size(); loop++) {
        List<Formula> fresh = new ArrayList<>(needed.at(loop));
        fresh.removeAll(done.at(loop));
        grew |= done.at(loop).addAll(fresh);
        for (Step step : system.moves()) {
          if (step.to() == loop && step.from() != Step.START && !fresh.isEmpty()) {
            need(step, after(step, fresh));
          }
        }
      }
    }
  }

  private Formula after(Step step, Collection<Formula> facts) {
    return Substitution.of(system.variables(step.to()), step.next()).apply(and(facts));
  }

  private void need(Step step, Formula conclusion) {
    List<Formula> query = needed.before(step);
    if (solver.proves(query, conclusion)) {
      return;
    }
    query.add(not(conclusion));
    List<Formula> optional = all.at(step.from()).stream().sorted(SIMPLEST).toList();
    List<Formula> core =
        optional.stream()
            .map(Support::tier)
            .distinct()
            .map(tier -> optional.stream().filter(fact -> tier(fact) <= tier).toList())
            .flatMap(facts -> solver.core(query, facts).stream())
            .findFirst()
            .orElse(optional);
    for (int i = core.size() - 1; i >= 0 && core.size() <= MAX_TO_PRUNE && core.size() > 1; i--) {
      List<Formula> fewer = new ArrayList<>(core);
      fewer.remove(i);
      List<Formula> premises = new ArrayList<>(query);
      premises.addAll(fewer);
      core = solver.proves(premises, FALSE) ? fewer : core;
    }
    needed.at(step.from()).addAll(core);
  }

  private void prune(List<Step> failures) {
    for (int loop = 0; loop < system.loops().size(); loop++) {
      Set<Formula> facts = needed.at(loop);
      if (facts.size() <= 1 || facts.size() > MAX_TO_PRUNE) {
        continue;
      }
      for (Formula fact : facts.stream().sorted(SIMPLEST.reversed()).toList()) {
        Knowledge fewer = new Knowledge(system);
        for (int other = 0; other < system.loops().size(); other++) {
          fewer.at(other).addAll(needed.at(other));
        }
        fewer.at(loop).remove(fact);
        if (fewer.rulesOut(failures, solver) && isInductive(fewer, loop)) {
          facts.remove(fact);
        }
      }
    }
  }

  private boolean isInductive(Knowledge facts, int weakened) {
    return system.moves().stream()
        .filter(step -> step.from() == weakened)
        .allMatch(step -> solver.proves(facts.before(step), after(step, facts.at(step.to()))));
  }
}
