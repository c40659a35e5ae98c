package dev.vigil.ir.flow;

import dev.vigil.ir.Body;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * A block, or a loop with that block as its head. Listed in order, the trees of a body put each
 * block after all that lead to it other than by going round a loop, whatever its gotos do.
 *
 * @param inside the rest of the loop, in order
 */
public record LoopTree(int head, boolean isLoop, List<LoopTree> inside) {
  /** The reachable blocks of the body. */
  public static List<LoopTree> of(Body body) {
    BitSet all = new BitSet();
    all.set(0, body.blocks().size());
    return order(body, List.of(0), all);
  }

  private static List<LoopTree> order(Body body, List<Integer> entries, BitSet allowed) {
    List<LoopTree> trees = new ArrayList<>();
    for (List<Integer> component :
        Components.bottomUp(entries, block -> successors(body, block, allowed)).reversed()) {
      int head = component.getFirst();
      if (component.size() == 1) {
        trees.add(
            new LoopTree(head, body.blocks().get(head).successors().contains(head), List.of()));
      } else {
        BitSet rest = new BitSet();
        component.forEach(rest::set);
        rest.clear(head);
        trees.add(new LoopTree(head, true, order(body, successors(body, head, rest), rest)));
      }
    }
    return trees;
  }

  /** Last first, so that the finished order follows the source where it is free to. */
  private static List<Integer> successors(Body body, int block, BitSet allowed) {
    List<Integer> kept = new ArrayList<>(2);
    for (int next : body.blocks().get(block).successors()) {
      if (allowed.get(next)) {
        kept.addFirst(next);
      }
    }
    return kept;
  }
}
