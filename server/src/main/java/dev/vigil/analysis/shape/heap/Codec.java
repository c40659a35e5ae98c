package dev.vigil.analysis.shape.heap;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** Turns heaps into canonical forms and back, collecting garbage on the way. For one thread. */
public final class Codec {
  public static final IntPredicate ALL = _ -> true;
  public static final IntPredicate NONE = _ -> false;

  private static final int DIGIT_BITS = 7;
  private static final int MORE = 1 << DIGIT_BITS;

  /** Shifts the commonest constants to where they take one byte. */
  private static final int BIAS = 16;

  private final Grammar grammar;
  private final IntPredicate keptTypes;
  private final Numbering numbering = new Numbering(new Heap(0, 0, 0));
  private byte[] bytes = new byte[0];
  private byte[] buffer = new byte[256];
  private int at;
  private int unreachableType;
  private int existing;

  /**
   * @param keptTypes those whose nodes stay when no variable reaches them
   */
  public Codec(Grammar grammar, IntPredicate keptTypes) {
    this.grammar = grammar;
    this.keptTypes = keptTypes;
  }

  /** The type of a node that no variable reached in the last heap collected or encoded, or -1. */
  public int unreachableType() {
    return unreachableType;
  }

  /** Whether a node was dropped from that heap. */
  public boolean hasDropped() {
    return numbering.count < existing;
  }

  /** How many nodes that heap kept. */
  public int size() {
    return numbering.count;
  }

  public void collect(Heap heap) {
    number(heap);
    if (unreachableType >= 0) {
      numbering.removeRest();
    }
  }

  public Form encode(Heap heap) {
    number(heap);
    int[] numbers = numbering.numbers;
    at = 0;
    write(heap.variableCount());
    write(numbering.count);
    for (int slot = 0; slot < heap.variableCount(); slot++) {
      if (heap.variable(slot) != Value.ABSENT) {
        write(slot);
        write(Value.moved(heap.variable(slot), numbers));
      }
    }
    write(-1);
    for (int i = 0; i < numbering.count; i++) {
      int node = numbering.order[i];
      write(heap.type(node));
      for (int field = 0; field < heap.width; field++) {
        write(Value.moved(heap.field(node, field), numbers));
      }
    }
    List<Edge> edges = numbering.edges;
    for (int i = 0; i < edges.size(); i++) {
      Edge edge = edges.get(i);
      write(edge.label.id);
      write(edge.index.base());
      if (edge.index.exists()) {
        write(edge.index.count());
      }
      for (int tentacle : edge.tentacles) {
        write(Value.moved(tentacle, numbers));
      }
    }
    return new Form(Arrays.copyOf(buffer, at));
  }

  public Heap decode(Form form) {
    bytes = form.bytes;
    at = 0;
    int variables = read();
    int nodes = read();
    Heap heap = new Heap(grammar.width, variables, nodes);
    for (int slot = read(); slot >= 0; slot = read()) {
      heap.setVariable(slot, read());
    }
    for (int node = 0; node < nodes; node++) {
      heap.addNode(read());
      for (int field = 0; field < heap.width; field++) {
        heap.setField(node, field, read());
      }
    }
    while (at < bytes.length) {
      Nonterminal label = grammar.nonterminals.get(read());
      int base = read();
      Index index = base == Index.NONE.base() ? Index.NONE : new Index(read(), base);
      int[] tentacles = new int[label.rank()];
      for (int i = 0; i < tentacles.length; i++) {
        tentacles[i] = read();
      }
      heap.edges.add(new Edge(label, index, tentacles));
    }
    return heap;
  }

  private void number(Heap heap) {
    numbering.restart(heap);
    for (int slot = 0; slot < heap.variableCount(); slot++) {
      if (Value.isNode(heap.variable(slot))) {
        numbering.add(heap.variable(slot));
      }
    }
    unreachableType = -1;
    existing = 0;
    for (int node = 0; node < heap.nodeCount(); node++) {
      existing += heap.exists(node) ? 1 : 0;
      if (heap.exists(node) && !numbering.has(node)) {
        boolean tellsMore = unreachableType < 0 || grammar.describes(heap.type(node));
        unreachableType = tellsMore ? heap.type(node) : unreachableType;
      }
    }
    if (unreachableType >= 0) {
      numbering.addRest(keptTypes);
    }
  }

  private void write(int value) {
    if (at + Long.BYTES > buffer.length) {
      buffer = Arrays.copyOf(buffer, 2 * buffer.length);
    }
    int rest = value + BIAS;
    for (; (rest & -MORE) != 0; rest >>>= DIGIT_BITS) {
      buffer[at++] = (byte) (rest | MORE);
    }
    buffer[at++] = (byte) rest;
  }

  private int read() {
    int value = 0;
    for (int shift = 0; ; shift += DIGIT_BITS) {
      byte digit = bytes[at++];
      value |= (digit & (MORE - 1)) << shift;
      if (digit >= 0) {
        return value - BIAS;
      }
    }
  }
}
