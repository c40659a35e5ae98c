package dev.vigil.analysis.shape.heap;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Decides whether a heap without variables has a shape, by folding it. Answers are truth values:
 * folding can only prove a shape, unless it is known to miss none. For one thread.
 */
public final class Membership {
  private static final int MAX_PARSES = 2000;
  private static final int BIMAP_FIELDS = 8;

  private final Codec codec;
  private final Folder folder;
  private final Predicate<Heap> goal;

  /** Whether a folded heap that misses the goal stands for no heap of the shape. */
  private final Predicate<Heap> isExact;

  private final Map<Form, Integer> answers = new HashMap<>();

  private Membership(
      Grammar grammar, List<Rule> rules, Predicate<Heap> isExact, Predicate<Heap> goal) {
    this.codec = new Codec(grammar, Codec.ALL);
    this.folder = new Folder(grammar, rules, false);
    this.isExact = isExact;
    this.goal = goal;
  }

  /**
   * The heaps that one edge derives.
   *
   * @param smallToo whether no object, or one whose fields are null, will do as well
   */
  public static Membership of(Grammar grammar, String nonterminal, boolean smallToo) {
    Set<String> needed = new HashSet<>(Set.of(nonterminal));
    for (int before = 0; before < needed.size(); ) {
      before = needed.size();
      grammar.writtenRules().stream()
          .filter(rule -> needed.contains(rule.label.name))
          .forEach(rule -> rule.body.edges.forEach(edge -> needed.add(edge.label.name)));
    }
    List<Rule> rules =
        grammar.rules().stream().filter(rule -> needed.contains(rule.label.name)).toList();
    // The predefined grammars fold every heap of their shape, in any order.
    String family = rules.isEmpty() ? "" : rules.getFirst().label.family;
    return new Membership(
        grammar,
        rules,
        heap ->
            !family.isEmpty() && heap.edges.stream().allMatch(it -> it.label.family.equals(family)),
        heap -> isOneEdge(heap, nonterminal) || (smallToo && isSmall(heap)));
  }

  /**
   * One indexed tree: a subtree, and above it either a context with the same index or one field.
   */
  public static Membership balancedTree(Grammar grammar) {
    return new Membership(
        grammar, grammar.rules(), grammar.indices::areComparable, Membership::isBalancedTree);
  }

  /** Few fields, and edges that come in pairs with one index. */
  public static Membership bimap(Grammar grammar) {
    return new Membership(
        grammar,
        grammar.rules(),
        _ -> false,
        heap ->
            fieldCount(heap) <= BIMAP_FIELDS
                && heap.edges.size()
                    == 2 * heap.edges.stream().map(edge -> edge.index).distinct().count());
  }

  /** The heap is used up. */
  public int test(Heap heap) {
    heap.resetVariables(0);
    Form form = codec.encode(heap);
    Integer known = answers.get(form);
    if (known == null) {
      known = decide(heap, form);
      answers.put(form, known);
    }
    return known;
  }

  private int decide(Heap heap, Form form) {
    boolean concrete = heap.edges.isEmpty();
    boolean vague = holds(heap, Value.UNKNOWN) || holds(heap, Value.OUTSIDE);
    if (holds(heap, Value.FREED) || holds(heap, Value.UNWRITTEN)) {
      return Value.FALSE;
    }
    if (vague) {
      return Value.UNKNOWN;
    }
    folder.fold(heap, Codec.NONE);
    if (goal.test(heap)) {
      return Value.TRUE;
    }
    return isExact.test(heap) ? Value.FALSE : concrete ? parse(form) : Value.UNKNOWN;
  }

  /** Tries every order of folding, as a user's grammar need not be confluent. */
  private int parse(Form start) {
    Set<Form> seen = new HashSet<>(Set.of(start));
    Deque<Form> waiting = new ArrayDeque<>(seen);
    while (!waiting.isEmpty()) {
      for (Heap folded : folder.eachFold(codec.decode(waiting.pop()))) {
        if (goal.test(folded)) {
          return Value.TRUE;
        }
        Form form = codec.encode(folded);
        if (seen.add(form)) {
          waiting.push(form);
        }
      }
      if (seen.size() > MAX_PARSES) {
        return Value.UNKNOWN;
      }
    }
    return Value.FALSE;
  }

  private static boolean isOneEdge(Heap heap, String nonterminal) {
    if (heap.edges.size() != 1 || fieldCount(heap) > 0) {
      return false;
    }
    Edge edge = heap.edges.getFirst();
    int[] nodes = Arrays.stream(edge.tentacles).filter(Value::isNode).toArray();
    return edge.label.name.equals(nonterminal)
        && Arrays.stream(nodes).distinct().count() == nodes.length;
  }

  private static boolean isSmall(Heap heap) {
    int nodes = 0;
    for (int node = 0; node < heap.nodeCount(); node++) {
      nodes += heap.exists(node) ? 1 : 0;
      for (int field = 0; field < heap.width; field++) {
        if (Value.isNode(heap.field(node, field))) {
          return false;
        }
      }
    }
    return nodes <= 1 && heap.edges.isEmpty();
  }

  private static boolean isBalancedTree(Heap heap) {
    List<Edge> indexed = heap.edges.stream().filter(edge -> edge.index.exists()).toList();
    return indexed.stream().filter(edge -> edge.label.hasBaseCase()).count() == 1
        && indexed.size() <= 2
        && indexed.getFirst().index.equals(indexed.getLast().index)
        && fieldCount(heap) <= 1;
  }

  private static int fieldCount(Heap heap) {
    int count = 0;
    for (int node = 0; node < heap.nodeCount(); node++) {
      for (int field = 0; field < heap.width; field++) {
        count += heap.field(node, field) == Value.ABSENT ? 0 : 1;
      }
    }
    return count;
  }

  /** Whether a field or a tentacle has this value. */
  public static boolean holds(Heap heap, int value) {
    for (int node = 0; node < heap.nodeCount(); node++) {
      for (int field = 0; field < heap.width; field++) {
        if (heap.field(node, field) == value) {
          return true;
        }
      }
    }
    return heap.edges.stream()
        .anyMatch(edge -> Arrays.stream(edge.tentacles).anyMatch(end -> end == value));
  }
}
