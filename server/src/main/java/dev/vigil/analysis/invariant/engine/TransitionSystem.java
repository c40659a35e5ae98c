package dev.vigil.analysis.invariant.engine;

import dev.vigil.ir.flow.Reachable;
import dev.vigil.smt.integer.Formula;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * A program as the engine sees it. Loops and goals are named by numbers from zero.
 *
 * @param loops the variables of each; loops may share them
 */
public record TransitionSystem(List<List<Formula>> loops, List<Step> steps) {
  public List<Formula> variables(int loop) {
    return loop == Step.START ? List.of() : loops.get(loop);
  }

  Set<Formula> locals(Step step) {
    Set<Formula> locals = Formula.variables(step.formulas());
    variables(step.from()).forEach(locals::remove);
    return locals;
  }

  /** Those that can fail at all, as far as the steps show. */
  public Set<Integer> goals() {
    return steps.stream()
        .filter(Step::fails)
        .map(Step::to)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  public List<Step> failures(int goal) {
    return steps.stream().filter(step -> step.fails() && step.to() == goal).toList();
  }

  public List<Step> moves() {
    return steps.stream().filter(step -> !step.fails()).toList();
  }

  /** Without the steps from loops that no step reaches. */
  public TransitionSystem reachable() {
    Set<Integer> reached =
        Reachable.from(
            List.of(Step.START),
            loop -> moves().stream().filter(step -> step.from() == loop).map(Step::to).toList());
    return new TransitionSystem(
        loops, steps.stream().filter(step -> reached.contains(step.from())).toList());
  }

  /** The parts of all the steps. */
  Set<Formula> nodes() {
    return Formula.nodes(steps.stream().flatMap(step -> step.formulas().stream()).toList());
  }

  public boolean isNonlinear() {
    return nodes().stream().anyMatch(Formula::isNonlinear);
  }
}
