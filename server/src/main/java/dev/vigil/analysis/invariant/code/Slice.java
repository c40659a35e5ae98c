package dev.vigil.analysis.invariant.code;

import dev.vigil.analysis.invariant.code.Flow.Node;
import dev.vigil.smt.integer.Formula;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Chooses the variables that are worth following: those that loops count with or that goals test,
 * what they are computed from, and what they are compared with. This is what keeps real code cheap.
 */
final class Slice {
  private static final int MAX_TESTED = 40;
  private static final int BASE_SLOTS = 36;
  private static final int SLOTS_PER_LOOP_OR_GOAL = 6;

  /** Slots and unknowns. */
  final Set<Formula> relevant = new HashSet<>();

  /** The relevant slots, in a fixed order. */
  final List<Formula> slots = new ArrayList<>();

  /** Those of them that are in memory. */
  final List<Formula> cells = new ArrayList<>();

  private final Flow flow;
  private final int limit;
  private final Map<Formula, List<Formula>> definitions = new HashMap<>();
  private final List<Set<Formula>> tests = new ArrayList<>();

  Slice(Flow flow, Shape shape) {
    this.flow = flow;
    this.limit = BASE_SLOTS + SLOTS_PER_LOOP_OR_GOAL * (shape.heads.size() + flow.goals().size());
    Set<Formula> tested = new HashSet<>();
    for (int index : shape.order) {
      Node node = flow.nodes().get(index);
      for (Flow.Action action : node.actions) {
        if (action instanceof Flow.Assign(Map<Formula, Formula> values)) {
          values.forEach(
              (slot, value) ->
                  definitions.computeIfAbsent(slot, _ -> new ArrayList<>()).add(value));
        } else if (action instanceof Flow.Assume(Formula condition)) {
          tests.add(condition.variables());
        }
      }
      for (Flow.Edge edge : node.edges) {
        tests.add(edge.condition().variables());
      }
    }
    tests.removeIf(Set::isEmpty);
    tests.forEach(tested::addAll);
    for (int goal = 0; goal < flow.goals().size(); goal++) {
      Decision.of(flow, shape, goal)
          .forEach(decision -> decision.failing().variables().forEach(this::follow));
    }
    BitSet looping = new BitSet();
    shape.bodies.values().forEach(looping::or);
    looping.stream().forEach(node -> seed(flow.nodes().get(node), tested));
    for (int round = 0; round < (flow.goals().isEmpty() ? 1 : 3); round++) {
      Set<Formula> before = Set.copyOf(relevant);
      tests.stream()
          .filter(test -> !Collections.disjoint(before, test))
          .forEach(test -> test.forEach(this::follow));
    }
    if (!flow.goals().isEmpty() && tested.size() <= MAX_TESTED) {
      // A violation is certain only if every test on the way to it is followed.
      tests.forEach(test -> test.forEach(this::follow));
    }
    Collections.sort(slots);
    slots.stream().filter(slot -> flow.symbols().describe(slot).cell() != null).forEach(cells::add);
  }

  private void seed(Node node, Set<Formula> tested) {
    for (Flow.Action action : node.actions) {
      if (action instanceof Flow.Assign(Map<Formula, Formula> values)) {
        values.forEach(
            (slot, value) -> {
              if (isCounter(slot, value, tested.contains(slot))) {
                follow(slot);
              }
            });
      }
    }
  }

  private boolean isCounter(Formula slot, Formula value, boolean isTested) {
    Symbols.Slot about = flow.symbols().describe(slot);
    if (slot.isBit() || (about.cell() != null && about.cell().isLength())) {
      return false;
    }
    Set<Formula> inputs = value.variables();
    if (inputs.contains(slot) && isTested) {
      return true;
    }
    // A variable that is only ever given constants is a status, about which bounds say little.
    return !about.name().isEmpty()
        && !inputs.isEmpty()
        && inputs.stream().allMatch(input -> isComputed(input, new HashSet<>()));
  }

  /** Whether some way to give it a value does not come from memory or from a call. */
  private boolean isComputed(Formula variable, Set<Formula> visited) {
    if (!flow.symbols().isSlot(variable)) {
      return flow.symbols().source(variable) != Symbols.Source.OPAQUE;
    }
    List<Formula> values = definitions.getOrDefault(variable, List.of());
    return !visited.add(variable)
        || values.isEmpty()
        || values.stream()
            .anyMatch(
                value -> value.variables().stream().allMatch(one -> isComputed(one, visited)));
  }

  private void follow(Formula variable) {
    boolean isSlot = flow.symbols().isSlot(variable);

    if ((isSlot && slots.size() >= limit) || !relevant.add(variable) || !isSlot) {
      return;
    }
    slots.add(variable);
    Formula.variables(definitions.getOrDefault(variable, List.of())).forEach(this::follow);
  }

  /** Whether the condition is constant, or speaks of something that is followed. */
  boolean keeps(Formula condition) {
    return condition.parts().isEmpty() || !Collections.disjoint(relevant, condition.variables());
  }
}
