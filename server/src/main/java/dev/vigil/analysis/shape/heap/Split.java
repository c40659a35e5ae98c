package dev.vigil.analysis.shape.heap;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A caller's heap, cut into what a callee can reach and the rest. */
public final class Split {
  /** The callee's part. Its last variables are the cutpoints: nodes that the rest refers to. */
  public final Heap part;

  /** Whether the part has every node. */
  public final boolean isWhole;

  private final Heap rest;
  private final int[] cutpoints;

  /**
   * @param heap is used up
   * @param slots the callee's variables, up to its cutpoints
   * @param isCopy whether nothing will be joined, so that there is no rest and no cutpoint
   */
  public Split(Heap heap, int[] slots, boolean isCopy) {
    Numbering inside = new Numbering(heap);
    Arrays.stream(slots).forEach(inside::add);
    // The callee may rescale the unknown index, so it must have all the edges that use it.
    for (Edge edge : heap.edges) {
      if (edge.index.isUnknown() && !isCopy) {
        Arrays.stream(edge.tentacles).forEach(inside::add);
      }
    }
    isWhole =
        IntStream.range(0, heap.nodeCount()).allMatch(it -> inside.has(it) || !heap.exists(it));
    part = heap.copy();
    rest = heap;
    List<Edge> outside = new ArrayList<>();
    for (int i = 0; i < heap.edges.size(); i++) {
      if (!inside.hasEdge(i)) {
        outside.add(heap.edges.get(i));
      }
    }
    part.edges.removeAll(outside);
    rest.edges.retainAll(outside);
    for (int node = 0; node < heap.nodeCount(); node++) {
      if (inside.has(node)) {
        rest.clearFields(node);
      } else {
        part.remove(node);
      }
    }
    cutpoints = isCopy ? new int[0] : findCutpoints(inside);
    part.resetVariables(slots.length + cutpoints.length);
    for (int i = 0; i < part.variableCount(); i++) {
      part.setVariable(i, i < slots.length ? slots[i] : cutpoints[i - slots.length]);
    }
  }

  private int[] findCutpoints(Numbering inside) {
    int[] references = new int[rest.nodeCount()];
    Folder.countDegrees(rest, references);
    for (int slot = 0; slot < rest.variableCount(); slot++) {
      if (Value.isNode(rest.variable(slot))) {
        references[Value.node(rest.variable(slot))]++;
      }
    }
    for (int node = 0; node < references.length; node++) {
      if (inside.has(node) && references[node] == 0) {
        rest.remove(node);
      }
    }
    return IntStream.range(0, references.length)
        .filter(node -> inside.has(node) && references[node] > 0)
        .toArray();
  }

  public int cutpointCount() {
    return cutpoints.length;
  }

  /** Puts the cutpoints in an order that depends on the part alone. Call it after folding. */
  public void sortCutpoints() {
    if (cutpoints.length > 1) {
      int first = part.variableCount() - cutpoints.length;
      Numbering order = Numbering.of(part, slot -> slot < first);
      Integer[] sorted = Arrays.stream(cutpoints).boxed().toArray(Integer[]::new);
      Arrays.sort(sorted, Comparator.comparingInt(order::numberOf));
      for (int i = 0; i < sorted.length; i++) {
        cutpoints[i] = sorted[i];
        part.setVariable(first + i, sorted[i]);
      }
    }
  }

  /**
   * The caller's heap after the callee has turned its part into {@code result}.
   *
   * @param slot gets the value of the same slot in the result
   */
  public @Nullable Heap join(Heap result, int slot) {
    Heap joined = rest.copy();
    int[] places = joined.graft(result, cutpoints, Index.NONE);
    if (places == null) {
      return null;
    }
    for (int node = 0; node < places.length; node++) {
      if (Value.isNode(places[node])) {
        joined.setType(places[node], result.type(node));
      }
    }
    joined.setVariable(slot, Value.moved(result.variable(slot), places));
    return joined;
  }
}
