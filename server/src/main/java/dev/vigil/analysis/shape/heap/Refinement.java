package dev.vigil.analysis.shape.heap;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Splits each nonterminal by which of its tentacles reach which, so that reachability in a folded
 * heap is exact.
 */
final class Refinement {
  /** The bit that says that a tentacle reaches null. */
  private static final long NULL = Long.MIN_VALUE;

  private final Grammar grammar;
  private final List<BitSet> fieldSets;
  private final List<Rule> rules = new ArrayList<>();
  private final List<Nonterminal> refined = new ArrayList<>();

  Refinement(Grammar grammar, List<Rule> written, List<BitSet> fieldSets) {
    this.grammar = grammar;
    this.fieldSets = fieldSets;
    if (fieldSets.isEmpty()) {
      rules.addAll(written);
      return;
    }
    Set<List<Integer>> made = new HashSet<>();
    for (int before = -1; before < refined.size(); ) {
      before = refined.size();
      for (Rule rule : written) {
        for (Heap body : variants(rule.body)) {
          List<Integer> key = new ArrayList<>(List.of(rule.position));
          body.edges.forEach(edge -> key.add(edge.label.id));
          if (made.add(key)) {
            Rule variant = new Rule(labelOf(rule.label, body), rule.index, body, rule.position);
            variant.label.rules.add(variant);
            rules.add(variant);
          }
        }
      }
    }
    rules.sort(Comparator.comparingInt(rule -> rule.position));
  }

  List<Rule> rules() {
    return rules;
  }

  /** The heap with each choice of refined labels. */
  List<Heap> variants(Heap heap) {
    List<Heap> variants = List.of(heap);
    for (int i = 0; !fieldSets.isEmpty() && i < heap.edges.size(); i++) {
      Edge edge = heap.edges.get(i);
      List<Heap> longer = new ArrayList<>();
      for (Nonterminal label : refined) {
        if (label.name.equals(edge.label.name)) {
          for (Heap variant : variants) {
            longer.add(variant.copy());
            longer.getLast().edges.set(i, new Edge(label, edge.index, edge.tentacles));
          }
        }
      }
      variants = longer;
    }
    return variants;
  }

  int reaches(Heap heap, int from, int to, int fieldSet) {
    if (Value.isVague(from) || Value.isVague(to) || from == Value.OUTSIDE) {
      return Value.UNKNOWN;
    }
    int answer = Value.FALSE;
    for (int value : reached(heap, from, fieldSet)) {
      int same = Value.isNumber(value) ? Value.FALSE : Value.equal(value, to);
      if (same == Value.TRUE) {
        return same;
      }
      answer = same == Value.UNKNOWN || value == Value.OUTSIDE ? Value.UNKNOWN : answer;
    }
    return answer;
  }

  private Nonterminal labelOf(Nonterminal written, Heap body) {
    List<Long> reaches = new ArrayList<>();
    for (int set = 0; set < fieldSets.size(); set++) {
      for (int from = 0; from < written.rank(); from++) {
        List<Integer> reached = reached(body, body.variable(from), set);
        long bits = reached.contains(Value.NULL) ? NULL : 0;
        for (int to = 0; to < written.rank(); to++) {
          bits |= reached.contains(body.variable(to)) ? 1L << to : 0;
        }
        reaches.add(bits);
      }
    }
    for (Nonterminal known : refined) {
      if (known.name.equals(written.name) && known.reaches.equals(reaches)) {
        return known;
      }
    }
    refined.add(grammar.add(written.name, written.family, written.owns, reaches));
    return refined.getLast();
  }

  /** The values that are one or more steps away. */
  private List<Integer> reached(Heap heap, int from, int fieldSet) {
    List<Integer> found = new ArrayList<>();
    for (int next = -1; next < found.size(); next++) {
      int value = next < 0 ? from : found.get(next);
      if (Value.isNode(value)) {
        addSuccessors(heap, Value.node(value), fieldSet, found);
      }
    }
    return found;
  }

  private void addSuccessors(Heap heap, int node, int fieldSet, List<Integer> found) {
    BitSet fields = fieldSets.get(fieldSet);
    for (int field = fields.nextSetBit(0); field >= 0; field = fields.nextSetBit(field + 1)) {
      addNew(found, heap.field(node, field));
    }
    for (Edge edge : heap.edges) {
      for (int from = 0; from < edge.tentacles.length; from++) {
        if (edge.tentacles[from] == node) {
          long bits = edge.label.reaches.get(fieldSet * edge.tentacles.length + from);
          addNew(found, (bits & NULL) == 0 ? Value.ABSENT : Value.NULL);
          for (int to = 0; to < edge.tentacles.length; to++) {
            addNew(found, (bits >>> to & 1) == 0 ? Value.ABSENT : edge.tentacles[to]);
          }
        }
      }
    }
  }

  private static void addNew(List<Integer> found, int value) {
    if (value != Value.ABSENT && !found.contains(value)) {
      found.add(value);
    }
  }
}
