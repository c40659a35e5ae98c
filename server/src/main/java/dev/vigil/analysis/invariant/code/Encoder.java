package dev.vigil.analysis.invariant.code;

import static dev.vigil.smt.integer.Integers.choice;
import static dev.vigil.smt.integer.Integers.degree;
import static dev.vigil.smt.integer.Logic.TRUE;
import static dev.vigil.smt.integer.Logic.and;
import static dev.vigil.smt.integer.Logic.not;
import static dev.vigil.smt.integer.Logic.or;

import dev.vigil.analysis.invariant.code.Flow.Node;
import dev.vigil.analysis.invariant.engine.Step;
import dev.vigil.analysis.invariant.engine.TransitionSystem;
import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Substitution;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes all the paths from one loop's head to the next as one step. */
final class Encoder {
  private static final int MAX_PRODUCT_SIZE = 5000;
  private static final int MAX_DEGREE = 12;

  /** The condition under which a node is reached, and the values of the slots there. */
  private record Arrival(Formula reach, List<Formula> values) {}

  private final Flow flow;
  private final Shape shape;
  private final Slice slice;
  private final List<List<Formula>> loops;
  private final List<Step> steps = new ArrayList<>();
  private @Nullable Taint opaque;
  private @Nullable Decision opposed;
  private boolean exact = true;

  Encoder(Flow flow, Shape shape, Slice slice, List<List<Formula>> loops) {
    this.flow = flow;
    this.shape = shape;
    this.slice = slice;
    this.loops = loops;
  }

  /** Leaves out each path that depends on something that is not modelled. */
  Encoder certain() {
    opaque = new Taint(flow, shape, slice, Symbols.Source.OPAQUE);
    return this;
  }

  /** Makes the only goal that the test always fails. */
  Encoder opposing(Decision decision) {
    opposed = decision;
    return this;
  }

  TransitionSystem encode() {
    for (int loop = Step.START; loop < loops.size(); loop++) {
      List<Formula> state = loop == Step.START ? List.of() : loops.get(loop);
      List<Formula> values = new ArrayList<>(slice.slots);
      values.replaceAll(slot -> state.contains(slot) ? slot : flow.symbols().opaque(slot.range()));
      walk(loop, loop == Step.START ? 0 : shape.heads.get(loop), new Arrival(TRUE, values));
    }
    return new TransitionSystem(loops, exact || opaque == null ? steps : List.of());
  }

  private void walk(int from, int first, Arrival start) {
    Map<Integer, List<Arrival>> arrivals = new HashMap<>();
    int position = shape.order.indexOf(first);
    if (position < 0) {
      return;
    }
    leave(from, first, start, arrivals);
    for (int index : shape.order.subList(position + 1, shape.order.size())) {
      if (arrivals.containsKey(index) && !shape.bodies.containsKey(index)) {
        Node node = flow.nodes().get(index);
        Arrival arrival = merge(arrivals.get(index));
        if (node.fails != Node.NONE && opposed == null) {
          add(Step.failing(from, arrival.reach(), node.fails));
        }
        leave(from, index, arrival, arrivals);
      }
    }
    for (int to = 0; to < loops.size(); to++) {
      List<Arrival> ways = arrivals.get(shape.heads.get(to));
      if (ways != null) {
        Arrival arrival = merge(ways);
        List<Formula> next = new ArrayList<>(loops.get(to));
        next.replaceAll(slot -> arrival.values().get(slice.slots.indexOf(slot)));
        add(Step.of(from, arrival.reach(), to, next));
      }
    }
  }

  private void add(Step step) {
    Map<String, Formula> inputs = new LinkedHashMap<>();
    if (opaque != null) {
      Formula.variables(step.formulas()).stream()
          .filter(variable -> !flow.symbols().isSlot(variable) && !variable.name().isEmpty())
          .sorted()
          .forEach(input -> inputs.putIfAbsent(input.name(), input));
    }
    steps.add(step.showing(inputs));
  }

  private void leave(int from, int index, Arrival arrival, Map<Integer, List<Arrival>> arrivals) {
    Node node = flow.nodes().get(index);
    if (opaque != null && node.mayStop) {
      return;
    }
    Formula reach = arrival.reach();
    List<Formula> values = new ArrayList<>(arrival.values());
    for (Flow.Action action : node.actions) {
      if (!(action instanceof Flow.Assume(Formula condition))) {
        update(action, values);
      } else if (opaque != null && opaque.reaches(condition)) {
        return;
      } else if (slice.keeps(condition)) {
        reach = and(reach, evaluate(condition, values));
      }
    }
    if (opposed != null && opposed.node() == index) {
      add(Step.failing(from, and(reach, not(evaluate(opposed.failing(), values))), 0));
    }
    Formula previous = TRUE;
    Formula test = TRUE;
    for (Flow.Edge edge : node.edges) {
      Formula condition = edge.condition();
      if (opaque != null && opaque.reaches(condition)) {
        continue;
      }
      // The two edges of a branch share their unknowns.
      test =
          condition.equals(not(previous))
              ? not(test)
              : slice.keeps(condition)
                  ? evaluate(condition, values)
                  : flow.symbols().opaqueCondition();
      previous = condition;
      Formula taken = and(reach, test);
      if (!taken.isFalse()) {
        arrivals
            .computeIfAbsent(edge.target(), _ -> new ArrayList<>())
            .add(new Arrival(taken, values));
      }
    }
  }

  private void update(Flow.Action action, List<Formula> values) {
    Map<Formula, Formula> changes = new HashMap<>();
    for (Formula slot : flow.forgotten(action, slice.cells)) {
      changes.put(slot, flow.symbols().opaque(slot.range()));
    }
    if (action instanceof Flow.Assign assign) {
      assign
          .values()
          .forEach(
              (slot, value) -> {
                if (slice.relevant.contains(slot)) {
                  changes.put(slot, evaluate(value, values));
                }
              });
    }
    changes.forEach((slot, value) -> values.set(slice.slots.indexOf(slot), value));
  }

  private Formula evaluate(Formula formula, List<Formula> values) {
    Map<Formula, Formula> current = new HashMap<>();
    for (Formula variable : formula.variables()) {
      if (flow.symbols().isSlot(variable)) {
        int index = slice.slots.indexOf(variable);
        current.put(
            variable, index < 0 ? flow.symbols().opaque(variable.range()) : values.get(index));
      }
    }
    // Squaring a sum a few times over makes a polynomial of any size.
    boolean explodes =
        formula.nodes().stream()
            .filter(node -> node.op() == Formula.Op.PRODUCT)
            .anyMatch(product -> size(product, current) > MAX_PRODUCT_SIZE);
    if (explodes) {
      exact = false;
      return formula.isCondition()
          ? flow.symbols().opaqueCondition()
          : flow.symbols().opaque(formula.range());
    }
    return new Substitution(current).apply(formula);
  }

  private static double size(Formula product, Map<Formula, Formula> values) {
    double terms = 1;
    int degree = 0;
    for (Formula factor : product.parts()) {
      Formula value = values.getOrDefault(factor, factor);
      terms *= value.monomials().size() + 1;
      degree += degree(value);
    }
    return degree > MAX_DEGREE ? Double.MAX_VALUE : terms;
  }

  /** Joins the last arrivals first, as an inner branch ends before an outer one does. */
  private static Arrival merge(List<Arrival> arrivals) {
    Arrival merged = arrivals.getLast();
    for (Arrival other : arrivals.reversed().subList(1, arrivals.size())) {
      List<Formula> common = new ArrayList<>(other.reach().conjuncts());
      common.retainAll(new HashSet<>(merged.reach().conjuncts()));
      Formula one = without(other.reach(), common);
      Formula two = without(merged.reach(), common);
      List<Formula> values = new ArrayList<>(other.values());
      for (int i = 0; i < values.size(); i++) {
        values.set(i, choice(one, values.get(i), merged.values().get(i)));
      }
      merged = new Arrival(and(and(common), one.equals(not(two)) ? TRUE : or(one, two)), values);
    }
    return merged;
  }

  private static Formula without(Formula conjunction, List<Formula> common) {
    List<Formula> rest = new ArrayList<>(conjunction.conjuncts());
    rest.removeAll(new HashSet<>(common));
    return and(rest);
  }
}
