package dev.vigil.ir.flow;

import java.util.BitSet;
import java.util.List;

/** Liveness in any graph of numbered nodes, whose variables are numbered too. */
public final class LiveSets {
  /**
   * A piece of code.
   *
   * @param live at first what it reads before writing it; in the end all that is live at its start
   * @param handler where it may go before it has written anything; negative for nowhere
   */
  public record Node(BitSet live, BitSet written, List<Integer> successors, int handler) {}

  private LiveSets() {}

  /** It is quickest if most edges lead to a later node. */
  public static void spread(List<Node> nodes) {
    BitSet flowing = new BitSet();
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Node node : nodes.reversed()) {
        flowing.clear();
        for (int next : node.successors) {
          flowing.or(nodes.get(next).live);
        }
        flowing.andNot(node.written);
        if (node.handler >= 0) {
          flowing.or(nodes.get(node.handler).live);
        }
        flowing.andNot(node.live);
        changed |= !flowing.isEmpty();
        node.live.or(flowing);
      }
    }
  }
}
