package dev.vigil.analysis.invariant.code;

import dev.vigil.analysis.invariant.code.Flow.Edge;
import dev.vigil.ir.Span;
import dev.vigil.smt.integer.Formula;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A test that decides whether a goal fails. An {@code assert} macro, or {@code if (c) abort()}, is
 * one or more branches before a call that always fails.
 *
 * @param failing the condition of the edge towards the failure
 */
record Decision(int node, Formula failing) {
  static List<Decision> of(Flow flow, Shape shape, int goal) {
    List<Decision> decisions = new ArrayList<>();
    Span assertion = flow.goals().get(goal).span();
    Deque<Integer> pending = new ArrayDeque<>();
    shape.order.stream().filter(node -> flow.nodes().get(node).fails == goal).forEach(pending::add);
    for (Set<Integer> seen = new HashSet<>(); !pending.isEmpty(); ) {
      int node = pending.pop();
      for (int before : seen.add(node) ? shape.predecessors.get(node) : List.<Integer>of()) {
        for (Edge edge : flow.nodes().get(before).edges) {
          if (edge.target() == node && edge.condition().isTrue()) {
            pending.add(before);
          } else if (edge.target() == node) {
            decisions.add(new Decision(before, edge.condition()));
          }
        }
      }
    }
    for (int node : shape.order) {
      for (Edge edge : flow.nodes().get(node).edges) {
        if (!edge.condition().isTrue()
            && isInside(edge.span(), assertion)
            && decisions.stream().noneMatch(known -> known.node == node)) {
          decisions.add(new Decision(node, edge.condition()));
        }
      }
    }
    return decisions;
  }

  static boolean isInside(@Nullable Span inner, Span outer) {
    return inner != null
        && !inner.startsBefore(outer)
        && inner.startsBefore(new Span(outer.endLine(), outer.endColumn(), 0, 0));
  }
}
