package dev.vigil.analysis.invariant.engine;

import static dev.vigil.smt.integer.Logic.FALSE;
import static dev.vigil.smt.integer.Logic.and;
import static dev.vigil.smt.integer.Logic.equal;
import static dev.vigil.smt.integer.Logic.not;

import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Formula.Op;
import dev.vigil.smt.integer.Substitution;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** What the text of a system suggests about one of its loops. */
public final class Hints {

  private static final int MAX_NODES = 40;

  final List<Formula> variables;

  /** The variables that some step from the loop's head may change. */
  final Set<Formula> changed = new LinkedHashSet<>();

  /** Comparisons that decide which way the loop goes. */
  final Set<Formula> guards = new LinkedHashSet<>();

  /** Comparisons in the goals, and in the rest of the program. */
  final Set<Formula> others = new LinkedHashSet<>();

  /** Equations for the values that variables have on entry. */
  final Map<Formula, Formula> initial = new LinkedHashMap<>();

  /** What the goals ask of the variables. */
  final Set<Formula> demands = new LinkedHashSet<>();

  private final Set<Formula> scope;

  Hints(TransitionSystem system, int loop) {
    variables = system.variables(loop);
    scope = new HashSet<>(variables);
    for (Step step : system.moves()) {
      List<Formula> target = system.variables(step.to());
      for (int i = 0; i < target.size(); i++) {
        if (step.from() != Step.START && !target.get(i).equals(step.next().get(i))) {
          if (step.from() == loop || step.to() == loop) {
            changed.add(target.get(i));
          }
        }
      }
    }
    changed.retainAll(scope);
    for (Step step : system.steps()) {
      if (step.from() != Step.START) {
        collect(step.formulas(), step.from() == loop && !step.fails() ? guards : others);
      }
      if (step.fails() && step.from() == loop) {
        List<Formula> failing = step.guard().conjuncts().stream().filter(this::isInScope).toList();
        demands.addAll(not(and(failing)).conjuncts());
      } else if (!step.fails() && step.to() == loop && step.from() != loop) {
        enter(step);
      }
    }
    demands.remove(FALSE);
  }

  /** Restates what a step into the loop says of its locals in terms of the loop's variables. */
  private void enter(Step step) {
    Map<Formula, Formula> names = new HashMap<>();
    for (int i = 0; i < variables.size(); i++) {
      Formula value = step.next().get(i);
      if (value.isVariable()
          && (!names.containsKey(value) || !changed.contains(variables.get(i)))) {
        names.put(value, variables.get(i));
      }
    }
    Substitution renaming = new Substitution(names);
    for (int i = 0; i < variables.size(); i++) {
      Formula value = step.next().get(i);
      if (names.keySet().containsAll(value.variables()) && isSmall(value)) {
        Formula equation = equal(variables.get(i), Wrapping.unwrapped(renaming.apply(value)));
        if (equation.isComparison()) {
          initial.putIfAbsent(variables.get(i), equation);
        }
      }
    }
    collect(
        renaming.apply(
            step.guard().conjuncts().stream()
                .filter(part -> names.keySet().containsAll(part.variables()))
                .toList()),
        others);
  }

  private void collect(List<Formula> formulas, Set<Formula> into) {
    for (Formula node : Formula.nodes(formulas)) {
      if (node.isComparison() && isSmall(node) && isInScope(node)) {
        Formula plain =
            Substitution.of(node.parts(), List.of(Wrapping.unwrapped(node.part(0)))).apply(node);
        if (plain.isComparison()) {
          into.add(plain);
        }
      }
    }
  }

  boolean isInScope(Formula formula) {
    return scope.containsAll(formula.variables());
  }

  static boolean isSmall(Formula formula) {
    Set<Formula> nodes = formula.nodes();
    return nodes.size() <= MAX_NODES && nodes.stream().noneMatch(node -> node.op() == Op.CHOICE);
  }

  /** The numbers that the system compares with or assigns, and their neighbours. */
  public static NavigableSet<BigInteger> constants(TransitionSystem system) {
    List<BigInteger> found = new ArrayList<>(List.of(BigInteger.ZERO));
    for (Formula node : system.nodes()) {
      if (node.isComparison()) {
        BigInteger offset = Wrapping.unwrapped(node.part(0)).offset();
        found.add(node.part(0).factor(0).signum() > 0 ? offset.negate() : offset);
      } else if (node.isConstant() && !Wrapping.isWord(node)) {
        found.add(node.offset());
      }
    }
    NavigableSet<BigInteger> constants = new TreeSet<>();
    for (BigInteger constant : found) {
      Collections.addAll(
          constants, constant.subtract(BigInteger.ONE), constant, constant.add(BigInteger.ONE));
    }
    return constants;
  }
}
