package dev.vigil.analysis.invariant.engine;

import static dev.vigil.smt.integer.Logic.FALSE;

import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.IntegerSolver;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The confirmed invariants of a system's loops. */
public final class Knowledge {
  private final List<Set<Formula>> facts = new ArrayList<>();

  public Knowledge(TransitionSystem system) {
    system.loops().forEach(_ -> facts.add(new LinkedHashSet<>()));
  }

  /** The set itself, not a copy. */
  public Set<Formula> at(int loop) {
    return loop == Step.START ? new HashSet<>() : facts.get(loop);
  }

  /** What holds when the step is taken. */
  List<Formula> before(Step step) {
    List<Formula> premises = new ArrayList<>(at(step.from()));
    premises.add(step.guard());
    return premises;
  }

  public boolean rulesOut(List<Step> failures, IntegerSolver solver) {
    return failures.stream().allMatch(step -> solver.proves(before(step), FALSE));
  }
}
