package dev.vigil.analysis.shape.heap;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One way to replace an edge, with a plan for finding its right side in a heap. */
public final class Rule {
  /** A field or an edge of the right side, to be matched once those before it are. */
  static final class Item {
    final int field;
    final @Nullable Edge edge;

    /** A field's origin and target, or an edge's tentacles. */
    final int[] ends;

    /** Which of those are met here for the first time. */
    final boolean[] binds;

    Item(int field, @Nullable Edge edge, int... ends) {
      this.field = field;
      this.edge = edge;
      this.ends = ends;
      this.binds = new boolean[ends.length];
    }
  }

  public final Nonterminal label;
  public final Index index;

  /** Its variables are the externals. */
  public final Heap body;

  /** The position of the rule as it was written, which its refinements share. */
  public final int position;

  final Item[] plan;

  /** The nodes in the order in which the plan meets them. */
  final int[] bindingOrder;

  /** For each node, which external it is, or -1. */
  final int[] externals;

  /** Whether null is an external, which one of another type may then not match. */
  final boolean takesNull;

  final int[] degrees;
  final boolean[] hasFields;

  Rule(Nonterminal label, Index index, Heap body, int position) {
    this.label = label;
    this.index = index;
    this.body = body;
    this.position = position;
    externals = new int[body.nodeCount()];
    Arrays.fill(externals, -1);
    for (int i = 0; i < body.variableCount(); i++) {
      if (Value.isNode(body.variable(i))) {
        externals[body.variable(i)] = i;
      }
    }
    takesNull = IntStream.range(0, label.rank()).anyMatch(i -> body.variable(i) == Value.NULL);
    degrees = new int[body.nodeCount()];
    Folder.countDegrees(body, degrees);
    hasFields = new boolean[body.nodeCount()];
    List<Integer> order = new ArrayList<>();
    plan = plan(items(), order);
    bindingOrder = order.stream().mapToInt(Integer::intValue).toArray();
  }

  /** Whether a match says what the whole of the new edge is. */
  boolean canFold() {
    boolean knowsIndex =
        !index.isVariable() || body.edges.stream().anyMatch(edge -> edge.index.isVariable());
    return plan.length > 0 && bindingOrder.length == body.nodeCount() && knowsIndex;
  }

  private List<Item> items() {
    List<Item> items = new ArrayList<>();
    body.edges.forEach(edge -> items.add(new Item(-1, edge, edge.tentacles)));
    for (int node = 0; node < body.nodeCount(); node++) {
      for (int field = 0; field < body.width; field++) {
        if (body.field(node, field) != Value.ABSENT) {
          hasFields[node] = true;
          items.add(new Item(field, null, node, body.field(node, field)));
        }
      }
    }
    return items;
  }

  private static Item[] plan(List<Item> items, List<Integer> order) {
    Item[] plan = new Item[items.size()];
    BitSet bound = new BitSet();
    for (int step = 0; step < plan.length; step++) {
      Item item = items.stream().min(Comparator.comparingInt(it -> cost(it, bound))).orElseThrow();
      items.remove(item);
      plan[step] = item;
      for (int i = 0; i < item.ends.length; i++) {
        if (Value.isNode(item.ends[i]) && !bound.get(item.ends[i])) {
          item.binds[i] = true;
          bound.set(item.ends[i]);
          order.add(item.ends[i]);
        }
      }
    }
    return plan;
  }

  /** Following a field needs no search; anything else should touch what is already matched. */
  private static int cost(Item item, BitSet bound) {
    if (item.edge == null && bound.get(item.ends[0])) {
      return 0;
    }
    for (int end : item.ends) {
      if (Value.isNode(end) && bound.get(end)) {
        return 1;
      }
    }
    return 2;
  }
}
