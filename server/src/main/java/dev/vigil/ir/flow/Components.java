package dev.vigil.ir.flow;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;

/**
 * Tarjan's strongly connected components, of a graph that is discovered while it is walked: callees
 * are lowered only once something calls them, so there is no whole graph to hand to a library. It
 * does not recurse, as a path through a state space may be very long.
 */
public final class Components {
  private static final int FINISHED = Integer.MAX_VALUE;

  /** Is given each component as a part of an array, with its entry first. */
  private interface Sink {
    void accept(int[] nodes, int from, int to);
  }

  private final IntUnaryOperator degree;
  private final IntBinaryOperator successor;
  private final Sink sink;

  /** By node: 0 until it is seen, then the lowest height of the stack that it is known to reach. */
  private int[] lowest;

  /** The nodes that are in no component yet. */
  private int[] stack = new int[8];

  private int height;

  /** By place on the stack: the next edge to take, and the place of the node that led here. */
  private int[] nextEdge = new int[8];

  private int[] parent = new int[8];

  private Components(int size, IntUnaryOperator degree, IntBinaryOperator successor, Sink sink) {
    this.lowest = new int[size];
    this.degree = degree;
    this.successor = successor;
    this.sink = sink;
  }

  /**
   * The components that the roots reach, each after all that it leads to, and led by its entry.
   *
   * @param successors is asked once about each node
   */
  public static <T> List<List<T>> bottomUp(List<T> roots, Function<T, List<T>> successors) {
    Numbered<T> graph = new Numbered<>(successors);
    Components search = new Components(roots.size(), graph::degree, graph::successor, graph::keep);
    roots.forEach(root -> search.visit(graph.numberOf(root)));
    return graph.components;
  }

  /**
   * For each of some numbered nodes, the entry of its component.
   *
   * @param successor of a node, by position
   */
  public static int[] entries(int size, IntUnaryOperator degree, IntBinaryOperator successor) {
    int[] entries = new int[size];
    Sink sink =
        (nodes, from, to) -> {
          for (int i = from; i < to; i++) {
            entries[nodes[i]] = nodes[from];
          }
        };
    Components search = new Components(size, degree, successor, sink);
    for (int root = 0; root < size; root++) {
      search.visit(root);
    }
    return entries;
  }

  private void visit(int root) {
    for (int place = isNew(root) ? push(root, -1) : -1; place >= 0; ) {
      int node = stack[place];
      if (nextEdge[place] == degree.applyAsInt(node)) {
        if (lowest[node] > place) {
          popDownTo(place);
        }
        place = parent[place];
        continue;
      }
      int next = successor.applyAsInt(node, nextEdge[place]);
      if (isNew(next)) {
        place = push(next, place);
      } else {
        lowest[node] = Math.min(lowest[node], lowest[next]);
        nextEdge[place]++;
      }
    }
  }

  private boolean isNew(int node) {
    if (node >= lowest.length) {
      lowest = Arrays.copyOf(lowest, 2 * node + 8);
    }
    return lowest[node] == 0;
  }

  private int push(int node, int from) {
    if (height == stack.length) {
      stack = Arrays.copyOf(stack, 2 * height);
      nextEdge = Arrays.copyOf(nextEdge, 2 * height);
      parent = Arrays.copyOf(parent, 2 * height);
    }
    int place = height++;
    stack[place] = node;
    nextEdge[place] = 0;
    parent[place] = from;
    lowest[node] = height;
    return place;
  }

  private void popDownTo(int place) {
    sink.accept(stack, place, height);
    while (height > place) {
      lowest[stack[--height]] = FINISHED;
    }
  }

  /** Numbers the nodes of any graph as they turn up. */
  private static final class Numbered<T> {
    private final Function<T, List<T>> successors;
    private final Map<T, Integer> numbers = new HashMap<>();
    private final List<T> nodes = new ArrayList<>();
    private final List<List<T>> edges = new ArrayList<>();
    private final List<List<T>> components = new ArrayList<>();

    Numbered(Function<T, List<T>> successors) {
      this.successors = successors;
    }

    /** A node is visited as soon as it turns up, so its successors are not asked for too early. */
    int numberOf(T node) {
      Integer known = numbers.putIfAbsent(node, nodes.size());
      if (known != null) {
        return known;
      }
      nodes.add(node);
      edges.add(successors.apply(node));
      return nodes.size() - 1;
    }

    int degree(int node) {
      return edges.get(node).size();
    }

    int successor(int node, int position) {
      return numberOf(edges.get(node).get(position));
    }

    void keep(int[] members, int from, int to) {
      List<T> component = new ArrayList<>(to - from);
      for (int i = from; i < to; i++) {
        component.add(nodes.get(members[i]));
      }
      components.add(component);
    }
  }
}
