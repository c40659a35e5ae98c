package dev.vigil.analysis.invariant.code;

import dev.vigil.analysis.invariant.code.Flow.Node;
import dev.vigil.smt.integer.Formula;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The variables whose values may come, anywhere in a flow, from unknowns of one source. */
final class Taint {
  private final Flow flow;
  private final Slice slice;
  private final Symbols.Source source;
  private final Set<Formula> tainted = new HashSet<>();
  private final List<Node> nodes;

  Taint(Flow flow, Shape shape, Slice slice, Symbols.Source source) {
    this.flow = flow;
    this.slice = slice;
    this.source = source;
    this.nodes = shape.order.stream().map(flow.nodes()::get).toList();
    List<Flow.Action> actions = nodes.stream().flatMap(node -> node.actions.stream()).toList();
    if (source == Symbols.Source.OPAQUE) {
      for (Formula slot : slice.slots) {
        Cell cell = flow.symbols().describe(slot).cell();
        if (cell != null && cell.isShared() && !isSetOnEntry(slot)) {
          tainted.add(slot);
        }
      }
      actions.forEach(action -> tainted.addAll(flow.forgotten(action, slice.slots)));
    }
    for (int before = -1; before != tainted.size(); ) {
      before = tainted.size();
      boolean steers = source == Symbols.Source.PARAMETER && steers();
      for (Flow.Action action : actions) {
        if (action instanceof Flow.Assign(Map<Formula, Formula> values)) {
          values.forEach(
              (slot, value) -> {
                if (slice.relevant.contains(slot)
                    && (reaches(value) || (steers && recordsTest(slot)))) {
                  tainted.add(slot);
                }
              });
        }
      }
    }
  }

  private boolean isSetOnEntry(Formula slot) {
    return flow.nodes().getFirst().actions.stream()
        .anyMatch(
            action -> action instanceof Flow.Assign assign && assign.values().containsKey(slot));
  }

  /** A flag or a temporary is often given constants only to remember how a test came out. */
  private boolean recordsTest(Formula slot) {
    return slot.isBit() || slot.name().isEmpty();
  }

  /** Whether it reaches any test. */
  boolean steers() {
    for (Node node : nodes) {
      for (Flow.Action action : node.actions) {
        if (action instanceof Flow.Assume(Formula condition) && reaches(condition)) {
          return true;
        }
      }
      if (node.edges.stream().anyMatch(edge -> reaches(edge.condition()))) {
        return true;
      }
    }
    return false;
  }

  /** What is not followed may come from anywhere. */
  boolean reaches(Formula formula) {
    return formula.variables().stream()
        .anyMatch(
            variable ->
                tainted.contains(variable)
                    || flow.symbols().source(variable) == source
                    || !slice.relevant.contains(variable));
  }
}
