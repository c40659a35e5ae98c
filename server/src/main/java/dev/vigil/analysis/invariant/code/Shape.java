package dev.vigil.analysis.invariant.code;

import dev.vigil.analysis.invariant.code.Flow.Edge;
import dev.vigil.ir.Body;
import dev.vigil.ir.flow.Reachable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The loops of a flow, and the part of it that leads to a loop or to a failure. */
public final class Shape {
  /** The nodes that matter, each before those that it leads to other than by going round a loop. */
  final List<Integer> order = new ArrayList<>();

  /** The nodes at which loops are cut, in that order. */
  final List<Integer> heads = new ArrayList<>();

  final Map<Integer, BitSet> bodies = new HashMap<>();
  final List<List<Integer>> predecessors = new ArrayList<>();

  private final Flow flow;
  private final BitSet seen = new BitSet();
  private final BitSet active = new BitSet();
  private final Map<Integer, List<Integer>> backEdges = new HashMap<>();

  Shape(Flow flow) {
    this.flow = flow;
    flow.nodes().forEach(_ -> predecessors.add(new ArrayList<>(2)));
    visit(0);
    Collections.reverse(order);
    List<Integer> ends = new ArrayList<>();
    for (int node : order) {
      if (backEdges.containsKey(node)) {
        heads.add(node);
        BitSet body = new BitSet();
        Reachable.addTo(new HashSet<>(Set.of(node)), backEdges.get(node), predecessors::get)
            .forEach(body::set);
        bodies.put(node, body);
      }
      if (backEdges.containsKey(node) || flow.nodes().get(node).fails != Flow.Node.NONE) {
        ends.add(node);
      }
    }
    order.retainAll(Reachable.from(ends, predecessors::get));
  }

  /** Blocks are numbered so that only a jump round a loop goes back. */
  public static boolean hasLoop(Body body) {
    for (int i = 0; i < body.blocks().size(); i++) {
      for (int next : body.blocks().get(i).successors()) {
        if (next <= i) {
          return true;
        }
      }
    }
    return false;
  }

  private void visit(int node) {
    seen.set(node);
    active.set(node);
    for (Edge edge : flow.nodes().get(node).edges.reversed()) {
      predecessors.get(edge.target()).add(node);
      if (active.get(edge.target())) {
        backEdges.computeIfAbsent(edge.target(), _ -> new ArrayList<>()).add(node);
      } else if (!seen.get(edge.target())) {
        visit(edge.target());
      }
    }
    active.clear(node);
    order.add(node);
  }
}
