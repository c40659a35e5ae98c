package dev.vigil.analysis.shape.heap;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Applies rules backwards, which makes a heap stand for more. For one thread. */
public final class Folder {
  /** A variable adds this to its node's degree, so that the node is never hidden. */
  private static final int HELD = 1 << 20;

  /** Rules that only rename an edge could go round in circles. */
  private static final int MAX_FOLDS_PER_NODE = 16;

  private final Grammar grammar;
  private final Rule[] rules;
  private final boolean collapses;
  private final int[] bound;
  private final Edge[] matched;
  private Heap heap = new Heap(0, 0, 0);
  private int[] degrees = new int[0];
  private boolean[] pinned = new boolean[0];
  private Index rest = Index.NONE;

  /** If set, each match adds a folded copy here and the search goes on. */
  private @Nullable List<Heap> alternatives;

  /**
   * @param collapses whether two externals may match one node
   */
  public Folder(Grammar grammar, List<Rule> rules, boolean collapses) {
    this.grammar = grammar;
    this.rules = rules.stream().filter(Rule::canFold).toArray(Rule[]::new);
    this.collapses = collapses;
    bound = new int[rules.stream().mapToInt(rule -> rule.externals.length).max().orElse(0)];
    matched = new Edge[rules.stream().mapToInt(rule -> rule.plan.length).max().orElse(0)];
  }

  /**
   * Folds the first rule that embeds until none does.
   *
   * @param pinnedSlots the variables whose nodes keep the fields that they show
   * @param pinnedNodes further such nodes
   */
  public void fold(Heap target, IntPredicate pinnedSlots, int... pinnedNodes) {
    prepare(target, pinnedSlots);
    for (int node : pinnedNodes) {
      pinned[node] = true;
    }
    int left = MAX_FOLDS_PER_NODE * (heap.nodeCount() + 1);
    for (int i = 0; i < rules.length && left > 0; i++) {
      if (match(rules[i], 0, 0)) {
        apply(rules[i], heap);
        updateDegrees();
        left--;
        i = -1;
      }
    }
  }

  /** The same, and then forgets what the indices have in common. */
  public void generalise(Heap target, IntPredicate pinnedSlots, int... pinnedNodes) {
    fold(target, pinnedSlots, pinnedNodes);
    grammar.indices.generalise(target);
  }

  /** The result of each single fold that is possible. */
  List<Heap> eachFold(Heap target) {
    prepare(target, Codec.NONE);
    List<Heap> results = new ArrayList<>();
    alternatives = results;
    for (Rule rule : rules) {
      var _ = match(rule, 0, 0);
    }
    alternatives = null;
    return results;
  }

  static void countDegrees(Heap heap, int[] degrees) {
    Arrays.fill(degrees, 0);
    for (int node = 0; node < heap.nodeCount(); node++) {
      for (int field = 0; field < heap.width; field++) {
        int value = heap.field(node, field);
        if (value != Value.ABSENT) {
          degrees[node]++;
          if (Value.isNode(value)) {
            degrees[value]++;
          }
        }
      }
    }
    for (int i = 0; i < heap.edges.size(); i++) {
      for (int tentacle : heap.edges.get(i).tentacles) {
        if (Value.isNode(tentacle)) {
          degrees[tentacle]++;
        }
      }
    }
  }

  private void prepare(Heap target, IntPredicate pinnedSlots) {
    heap = target;
    if (degrees.length < heap.nodeCount()) {
      degrees = new int[heap.nodeCount()];
      pinned = new boolean[heap.nodeCount()];
    }
    Arrays.fill(pinned, false);
    for (int slot = 0; slot < heap.variableCount(); slot++) {
      int value = heap.variable(slot);
      if (Value.isNode(value) && pinnedSlots.test(slot)) {
        pin(Value.node(value));
      }
    }
    updateDegrees();
  }

  /** The fields of a mere holder, such as a list's head and tail, count as variables. */
  private void pin(int node) {
    if (!pinned[node]) {
      pinned[node] = true;
      for (int field = 0; field < heap.width && !grammar.describes(heap.type(node)); field++) {
        if (Value.isNode(heap.field(node, field))) {
          pin(heap.field(node, field));
        }
      }
    }
  }

  private void updateDegrees() {
    countDegrees(heap, degrees);
    for (int slot = 0; slot < heap.variableCount(); slot++) {
      if (Value.isNode(heap.variable(slot))) {
        degrees[Value.node(heap.variable(slot))] |= HELD;
      }
    }
  }

  /** Matches the plan from a step on, when so many of the rule's nodes are bound. */
  private boolean match(Rule rule, int step, int boundCount) {
    if (step == rule.plan.length) {
      return accept(rule);
    }
    Rule.Item item = rule.plan[step];
    if (item.edge != null) {
      for (int i = 0; i < heap.edges.size(); i++) {
        Edge edge = heap.edges.get(i);
        if (edge.label.id == item.edge.label.id && matchEdge(rule, step, boundCount, edge)) {
          return true;
        }
      }
      return false;
    }
    if (!item.binds[0]) {
      return matchField(rule, step, boundCount);
    }
    for (int node = 0; node < heap.nodeCount(); node++) {
      if (heap.field(node, item.field) != Value.ABSENT
          && bind(rule, boundCount, node)
          && matchField(rule, step, boundCount + 1)) {
        return true;
      }
    }
    return false;
  }

  private boolean matchField(Rule rule, int step, int boundCount) {
    Rule.Item item = rule.plan[step];
    int origin = bound[item.ends[0]];
    int target = Value.isNode(origin) ? heap.field(origin, item.field) : Value.ABSENT;
    if (target == Value.ABSENT) {
      return false;
    }
    return item.binds[1]
        ? bind(rule, boundCount, target) && match(rule, step + 1, boundCount + 1)
        : valueOf(item.ends[1]) == target && match(rule, step + 1, boundCount);
  }

  private boolean matchEdge(Rule rule, int step, int boundCount, Edge edge) {
    Rule.Item item = rule.plan[step];
    int count = boundCount;
    for (int i = 0; i < item.ends.length; i++) {
      int value = edge.tentacles[i];
      if (item.binds[i] ? !bind(rule, count++, value) : valueOf(item.ends[i]) != value) {
        return false;
      }
    }
    for (int earlier = 0; earlier < step; earlier++) {
      if (rule.plan[earlier].edge != null && matched[earlier].equals(edge)) {
        return false;
      }
    }
    matched[step] = edge;
    return match(rule, step + 1, count);
  }

  private int valueOf(int inRule) {
    return Value.isNode(inRule) ? bound[inRule] : inRule;
  }

  private boolean bind(Rule rule, int position, int value) {
    int node = rule.bindingOrder[position];
    int external = rule.externals[node];
    boolean owned = external < 0 || rule.label.owns[external];
    bound[node] = value;
    if (!Value.isNode(value)) {
      return !owned
          && !(value == Value.NULL && rule.takesNull)
          && Value.isNumber(value) == (rule.body.type(node) == grammar.intType);
    }
    if ((external < 0 && degrees[value] != rule.degrees[node])
        || heap.type(value) != rule.body.type(node)
        || (rule.hasFields[node] && pinned[value])) {
      return false;
    }
    for (int i = 0; i < position; i++) {
      int other = rule.bindingOrder[i];
      if (bound[other] == value) {
        int otherExternal = rule.externals[other];
        if (!collapses
            || external < 0
            || otherExternal < 0
            || (owned && rule.label.owns[otherExternal])) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean accept(Rule rule) {
    rest = Index.NONE;
    for (int step = 0; step < rule.plan.length; step++) {
      Edge wanted = rule.plan[step].edge;
      if (wanted != null && wanted.index.exists() && !unify(wanted.index, matched[step].index)) {
        return false;
      }
    }
    if (alternatives == null) {
      return true;
    }
    Heap copy = heap.copy();
    apply(rule, copy);
    alternatives.add(copy);
    return false;
  }

  private boolean unify(Index wanted, Index found) {
    if (!wanted.isVariable()) {
      return wanted.equals(found);
    }
    int count = found.count() - wanted.count();
    if (count >= 0 && !rest.exists()) {
      rest = new Index(count, found.base());
    }
    return rest.count() == count && rest.base() == found.base();
  }

  private void apply(Rule rule, Heap target) {
    for (int step = 0; step < rule.plan.length; step++) {
      Rule.Item item = rule.plan[step];
      if (item.edge == null) {
        target.setField(bound[item.ends[0]], item.field, Value.ABSENT);
      } else {
        target.edges.remove(matched[step]);
      }
    }
    for (int node = 0; node < rule.externals.length; node++) {
      if (rule.externals[node] < 0) {
        target.remove(bound[node]);
      }
    }
    int[] tentacles = new int[rule.label.rank()];
    for (int i = 0; i < tentacles.length; i++) {
      tentacles[i] = valueOf(rule.body.variable(i));
    }
    target.edges.add(new Edge(rule.label, rule.index.substitute(Index.VARIABLE, rest), tentacles));
  }
}
