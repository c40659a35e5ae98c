package dev.vigil.analysis.shape.heap;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Numbers the nodes that some roots reach, in an order that depends on the graph alone. A node has
 * one target for each field, so no search for an isomorphism is needed. An edge is entered only
 * from a node whose fields it hides.
 */
public final class Numbering {
  private static final int UNSEEN = -1;

  private Heap heap;
  int[] numbers = new int[0];
  int[] order = new int[0];
  int count;
  final List<Edge> edges = new ArrayList<>();
  private boolean[] taken = new boolean[0];
  private int done;

  public Numbering(Heap heap) {
    this.heap = heap;
    restart(heap);
  }

  /** From the variables in these slots. */
  public static Numbering of(Heap heap, IntPredicate slots) {
    Numbering numbering = new Numbering(heap);
    for (int slot = 0; slot < heap.variableCount(); slot++) {
      if (slots.test(slot)) {
        numbering.add(heap.variable(slot));
      }
    }
    return numbering;
  }

  /** Starts again with the same arrays. */
  void restart(Heap other) {
    heap = other;
    if (numbers.length < heap.nodeCount()) {
      numbers = new int[heap.nodeCount()];
      order = new int[heap.nodeCount()];
    }
    if (taken.length < heap.edges.size()) {
      taken = new boolean[heap.edges.size()];
    }
    Arrays.fill(numbers, UNSEEN);
    Arrays.fill(taken, false);
    edges.clear();
    count = 0;
    done = 0;
  }

  /** Takes in all that a value reaches. */
  public void add(int root) {
    visit(root);
    for (; done < count; done++) {
      int node = order[done];
      for (int field = 0; field < heap.width; field++) {
        visit(heap.field(node, field));
      }
      for (int next = nextEdge(node); next >= 0; next = nextEdge(node)) {
        taken[next] = true;
        Edge edge = heap.edges.get(next);
        edges.add(edge);
        for (int tentacle : edge.tentacles) {
          visit(tentacle);
        }
      }
    }
  }

  public boolean has(int node) {
    return numbers[node] != UNSEEN;
  }

  public int numberOf(int node) {
    return numbers[node];
  }

  boolean hasEdge(int position) {
    return taken[position];
  }

  /** Takes in the remaining nodes of some types. Ties among them only cost a duplicate state. */
  void addRest(IntPredicate types) {
    while (true) {
      int best = UNSEEN;
      long least = Long.MAX_VALUE;
      for (int node = 0; node < heap.nodeCount(); node++) {
        if (heap.exists(node) && !has(node) && types.test(heap.type(node))) {
          long signature = signature(node);
          if (signature < least) {
            least = signature;
            best = node;
          }
        }
      }
      if (best == UNSEEN) {
        return;
      }
      add(best);
    }
  }

  /** Drops what has not been reached. This numbering is then out of date. */
  public void removeRest() {
    for (int node = 0; node < heap.nodeCount(); node++) {
      if (!has(node)) {
        heap.remove(node);
      }
    }
    heap.edges.clear();
    heap.edges.addAll(edges);
    for (int slot = 0; slot < heap.variableCount(); slot++) {
      int value = heap.variable(slot);
      if (Value.isNode(value) && !has(Value.node(value))) {
        heap.setVariable(slot, Value.ABSENT);
      }
    }
  }

  private void visit(int value) {
    if (Value.isNode(value) && numbers[Value.node(value)] == UNSEEN) {
      numbers[Value.node(value)] = count;
      order[count++] = Value.node(value);
    }
  }

  private int nextEdge(int node) {
    int best = -1;
    int least = Integer.MAX_VALUE;
    for (int i = 0; i < heap.edges.size(); i++) {
      if (!taken[i]) {
        Edge edge = heap.edges.get(i);
        int tentacle = edge.owning(node);
        int key = edge.label.id * Long.SIZE + tentacle;
        if (tentacle >= 0 && key < least) {
          least = key;
          best = i;
        }
      }
    }
    return best;
  }

  /** Least for the nodes that least is pointing to. */
  private long signature(int node) {
    long incoming = 0;
    int hash = heap.type(node);
    for (int field = 0; field < heap.width; field++) {
      hash = 31 * hash + seen(heap.field(node, field));
      for (int other = 0; other < heap.nodeCount(); other++) {
        incoming += heap.field(other, field) == node ? 1 : 0;
      }
    }
    for (Edge edge : heap.edges) {
      int ofEdge = edge.label.id + 7 * edge.index.count();
      boolean touches = false;
      for (int i = 0; i < edge.tentacles.length; i++) {
        boolean here = edge.tentacles[i] == node;
        touches |= here;
        incoming += here && !edge.label.owns[i] ? 1 : 0;
        ofEdge = 31 * ofEdge + (here ? Value.MAX_NODES : seen(edge.tentacles[i]));
      }
      hash += touches ? ofEdge : 0;
    }
    return incoming << Integer.SIZE | Integer.toUnsignedLong(hash);
  }

  private int seen(int value) {
    return Value.isNode(value) ? numbers[Value.node(value)] : value - 1;
  }
}
