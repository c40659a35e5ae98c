package dev.vigil.analysis.invariant.code;

import dev.vigil.analysis.invariant.code.Flow.Edge;
import dev.vigil.ir.Body;
import dev.vigil.ir.flow.LoopTree;
import dev.vigil.ir.flow.Reachable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The loops of a flow, and the part of it that leads to a loop or to a failure. */
public final class Shape {
  /** The nodes that matter, each before those that it leads to other than by going round a loop. */
  final List<Integer> order = new ArrayList<>();

  /** The nodes at which loops are cut, in that order. */
  final List<Integer> heads = new ArrayList<>();

  final Map<Integer, BitSet> bodies = new HashMap<>();
  final List<List<Integer>> predecessors = new ArrayList<>();

  Shape(Flow flow) {
    List<List<Integer>> successors =
        flow.nodes().stream().map(node -> node.edges.stream().map(Edge::target).toList()).toList();
    flow.nodes().forEach(_ -> predecessors.add(new ArrayList<>(2)));
    LoopTree.of(successors.size(), successors::get).forEach(tree -> tree.forEach(this::add));
    List<Integer> ends = new ArrayList<>(heads);
    for (int node : order) {
      successors.get(node).forEach(next -> predecessors.get(next).add(node));
      if (flow.nodes().get(node).fails != Flow.Node.NONE) {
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

  private void add(LoopTree tree) {
    order.add(tree.head());
    if (tree.isLoop()) {
      heads.add(tree.head());
      bodies.put(tree.head(), tree.members());
    }
  }
}
