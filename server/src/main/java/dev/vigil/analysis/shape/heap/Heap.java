package dev.vigil.analysis.shape.heap;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A hypergraph that is being worked on: variables, nodes with a table of fields, and edges. All
 * hold {@link Value}s. A node keeps its number until the heap is next {@linkplain Codec encoded}.
 */
public final class Heap {
  private static final int REMOVED = -1;
  private static final int SPARE_NODES = 2;

  /** How many fields there are, in all types together. */
  public final int width;

  final List<Edge> edges;
  private int[] variables;
  private int[] types;
  private int[] fields;
  private int nodeCount;

  public Heap(int width, int variableCount, int expectedNodes) {
    this.width = width;
    edges = new ArrayList<>();
    variables = new int[variableCount];
    Arrays.fill(variables, Value.ABSENT);
    types = new int[expectedNodes];
    fields = new int[expectedNodes * width];
  }

  private Heap(Heap other, int spare) {
    width = other.width;
    edges = new ArrayList<>(other.edges);
    variables = other.variables.clone();
    nodeCount = other.nodeCount;
    types = Arrays.copyOf(other.types, nodeCount + spare);
    fields = Arrays.copyOf(other.fields, (nodeCount + spare) * width);
  }

  public Heap copy() {
    return new Heap(this, SPARE_NODES);
  }

  public int variableCount() {
    return variables.length;
  }

  public int variable(int slot) {
    return variables[slot];
  }

  public void setVariable(int slot, int value) {
    variables[slot] = value;
  }

  /** Drops all variables, and makes room for so many new ones. */
  public void resetVariables(int count) {
    variables = new int[count];
    Arrays.fill(variables, Value.ABSENT);
  }

  /** Removed nodes count too. */
  public int nodeCount() {
    return nodeCount;
  }

  public boolean exists(int node) {
    return types[node] != REMOVED;
  }

  public int type(int node) {
    return types[node];
  }

  public void setType(int node, int type) {
    types[node] = type;
  }

  public int field(int node, int field) {
    return fields[node * width + field];
  }

  public void setField(int node, int field, int value) {
    fields[node * width + field] = value;
  }

  public List<Edge> edges() {
    return edges;
  }

  public int addNode(int type) {
    if (nodeCount == types.length) {
      types = Arrays.copyOf(types, nodeCount + SPARE_NODES + nodeCount / 2);
      fields = Arrays.copyOf(fields, types.length * width);
    }
    types[nodeCount] = type;
    clearFields(nodeCount);
    return nodeCount++;
  }

  /** Nothing may refer to the node any more. */
  public void remove(int node) {
    types[node] = REMOVED;
    clearFields(node);
  }

  public void clearFields(int node) {
    Arrays.fill(fields, node * width, (node + 1) * width, Value.ABSENT);
  }

  /** Removes a node, and puts a constant wherever it was referred to. */
  public void replace(int node, int constant) {
    remove(node);
    int[] targets = new int[nodeCount];
    Arrays.setAll(targets, each -> each == node ? constant : each);
    for (int i = 0; i < variables.length; i++) {
      variables[i] = Value.moved(variables[i], targets);
    }
    for (int i = 0; i < nodeCount * width; i++) {
      fields[i] = Value.moved(fields[i], targets);
    }
    edges.replaceAll(edge -> edge.moved(targets));
  }

  /**
   * Adds a copy of another heap, whose last variables name the nodes that the two share. A shared
   * node that the part has replaced by a constant is replaced here too.
   *
   * @param rest what the index variable stands for, if the part is a rule
   * @return where each node of the part now is; null if the two do not fit, and this heap is then
   *     of no use
   */
  int @Nullable [] graft(Heap part, int[] shared, Index rest) {
    int[] places = new int[part.nodeCount];
    Arrays.fill(places, Value.ABSENT);
    int first = part.variables.length - shared.length;
    for (int i = 0; i < shared.length; i++) {
      int theirs = part.variables[first + i];
      if (Value.isNode(theirs)) {
        places[theirs] = shared[i];
      } else if (Value.isNode(shared[i])) {
        replace(shared[i], theirs);
      }
    }
    for (int node = 0; node < places.length; node++) {
      if (places[node] == Value.ABSENT && part.exists(node)) {
        places[node] = addNode(part.types[node]);
      }
    }
    for (int node = 0; node < places.length; node++) {
      for (int field = 0; field < width; field++) {
        int value = part.field(node, field);
        if (value != Value.ABSENT) {
          if (!Value.isNode(places[node]) || field(places[node], field) != Value.ABSENT) {
            return null;
          }
          setField(places[node], field, Value.moved(value, places));
        }
      }
    }
    for (Edge edge : part.edges) {
      edges.add(edge.moved(places).with(edge.index.substitute(Index.VARIABLE, rest)));
    }
    return places;
  }
}
