package dev.vigil.ir.flow;

import dev.vigil.ir.Body;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/**
 * A block, or a loop with that block as its head. Listed in order, the trees of a body put each
 * block after all that lead to it other than by going round a loop, whatever its gotos do.
 *
 * @param inside the rest of the loop, in order
 */
public record LoopTree(int head, boolean isLoop, List<LoopTree> inside) {
  /** The reachable blocks of the body. */
  public static List<LoopTree> of(Body body) {
    return of(body.blocks().size(), block -> body.blocks().get(block).successors());
  }

  /** The same for any graph of numbered nodes, which starts in node 0. */
  public static List<LoopTree> of(int size, IntFunction<List<Integer>> graph) {
    BitSet all = new BitSet();
    all.set(0, size);
    return order(graph, List.of(0), all);
  }

  /** The head, and all that is inside at any depth. */
  public BitSet members() {
    BitSet members = new BitSet();
    forEach(tree -> members.set(tree.head));
    return members;
  }

  /** Visits this tree and those inside it, in order. */
  public void forEach(Consumer<LoopTree> visitor) {
    visitor.accept(this);
    inside.forEach(inner -> inner.forEach(visitor));
  }

  private static List<LoopTree> order(
      IntFunction<List<Integer>> graph, List<Integer> entries, BitSet allowed) {
    List<LoopTree> trees = new ArrayList<>();
    for (List<Integer> component :
        Components.bottomUp(entries, block -> successors(graph, block, allowed)).reversed()) {
      int head = component.getFirst();
      if (component.size() == 1) {
        trees.add(new LoopTree(head, graph.apply(head).contains(head), List.of()));
      } else {
        BitSet rest = new BitSet();
        component.forEach(rest::set);
        rest.clear(head);
        trees.add(new LoopTree(head, true, order(graph, successors(graph, head, rest), rest)));
      }
    }
    return trees;
  }

  /** Last first, so that the finished order follows the source where it is free to. */
  private static List<Integer> successors(
      IntFunction<List<Integer>> graph, int block, BitSet allowed) {
    List<Integer> kept = new ArrayList<>(2);
    for (int next : graph.apply(block)) {
      if (allowed.get(next)) {
        kept.addFirst(next);
      }
    }
    return kept;
  }
}
