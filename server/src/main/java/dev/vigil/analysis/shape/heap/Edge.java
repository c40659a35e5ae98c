package dev.vigil.analysis.shape.heap;

import java.util.function.IntPredicate;

/** A hyperedge: it stands for each graph that its label derives. Immutable. */
public final class Edge {
  public final Nonterminal label;
  public final Index index;
  final int[] tentacles;

  Edge(Nonterminal label, Index index, int[] tentacles) {
    this.label = label;
    this.index = index;
    this.tentacles = tentacles;
  }

  public int tentacle(int position) {
    return tentacles[position];
  }

  /** The first tentacle through which it may hide fields of the node, or -1. */
  int owning(int node) {
    for (int i = 0; i < tentacles.length; i++) {
      if (tentacles[i] == node && label.owns[i]) {
        return i;
      }
    }
    return -1;
  }

  public boolean hidesFieldsOf(IntPredicate nodes) {
    for (int i = 0; i < tentacles.length; i++) {
      if (label.owns[i] && Value.isNode(tentacles[i]) && nodes.test(tentacles[i])) {
        return true;
      }
    }
    return false;
  }

  Edge with(Index other) {
    return other.equals(index) ? this : new Edge(label, other, tentacles);
  }

  Edge moved(int[] nodes) {
    int[] moved = new int[tentacles.length];
    for (int i = 0; i < moved.length; i++) {
      moved[i] = Value.moved(tentacles[i], nodes);
    }
    return new Edge(label, index, moved);
  }
}
