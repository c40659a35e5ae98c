package dev.vigil.analysis.shape.heap;

import dev.vigil.analysis.shape.input.BadInput;
import dev.vigil.analysis.shape.input.Definition;
import dev.vigil.analysis.shape.input.Graph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;

/** The pooled rules of one analysis, compiled. */
public final class Grammar {
  private static final int MAX_RANK = Long.SIZE - 2;

  public final Names types;
  public final Names fields;
  public final Indices indices;
  public final int width;
  final int intType;
  final List<Nonterminal> nonterminals = new ArrayList<>();

  private final Map<String, Nonterminal> written = new LinkedHashMap<>();
  private final BitSet describedTypes = new BitSet();
  private final BitSet indexedTypes = new BitSet();
  private final List<Rule> writtenRules = new ArrayList<>();
  private final Refinement refinement;

  /**
   * @param fields all that any heap will have
   * @param reachability the sets of fields along which edges must tell which tentacles reach which
   * @throws BadInput if the definitions do not agree with each other
   */
  public Grammar(
      List<Definition> definitions, Names types, Names fields, List<BitSet> reachability) {
    this.types = types;
    this.fields = fields;
    width = fields.size();
    intType = types.add(Graph.INT_TYPE);
    indices = new Indices(definitions);
    definitions.forEach(this::declare);
    definitions.forEach(this::compile);
    findOwners();
    definitions.forEach(this::checkReductions);
    indices.findAnchors(writtenRules);
    refinement = new Refinement(this, writtenRules, reachability);
  }

  /** In the order in which folding tries them. */
  public List<Rule> rules() {
    return refinement.rules();
  }

  public List<Rule> writtenRules() {
    return writtenRules;
  }

  public boolean defines(String nonterminal) {
    return written.containsKey(nonterminal);
  }

  /** Whether rules give fields to nodes of this type. */
  public boolean describes(int type) {
    return describedTypes.get(type);
  }

  public boolean isIndexed(int type) {
    return indexedTypes.get(type);
  }

  /**
   * A written heap, in each of its refinements. Its externals become its last variables.
   *
   * @param slots where each named variable goes, or -1 to drop it
   */
  public List<Heap> heaps(Graph graph, int slotCount, ToIntFunction<String> slots) {
    Heap heap = heap(graph, slotCount, slots);
    for (int i = 0; i < heap.edges.size(); i++) {
      if (heap.edges.get(i).index.isVariable()) {
        throw new BadInput(graph.hyperedges().get(i).location(), "() may only stand in a rule");
      }
    }
    return refinement.variants(heap);
  }

  /** Whether one or more of a set of fields lead from one value to another, as a truth value. */
  public int reaches(Heap heap, int from, int to, int fieldSet) {
    return refinement.reaches(heap, from, to, fieldSet);
  }

  Nonterminal add(String name, String family, boolean[] owns, List<Long> reaches) {
    Nonterminal added = new Nonterminal(nonterminals.size(), name, family, owns, reaches);
    nonterminals.add(added);
    return added;
  }

  private void declare(Definition definition) {
    String name = definition.nonterminal();
    if (definition.rank() > MAX_RANK) {
      throw new BadInput(definition.location(), "a rank may be at most " + MAX_RANK);
    }
    Nonterminal known =
        written.computeIfAbsent(
            name, _ -> add(name, definition.family(), new boolean[definition.rank()], List.of()));
    if (known.rank() != definition.rank()) {
      throw new BadInput(
          definition.location(), name + " is also defined with rank " + known.rank());
    }
  }

  private void compile(Definition definition) {
    Nonterminal label = label(definition.nonterminal());
    Index index = indices.of(definition.index(), definition.location());
    for (Graph graph : definition.rules()) {
      if (graph.externals().size() != label.rank()) {
        throw new BadInput(
            graph.location(), "a rule of " + label.name + " needs " + label.rank() + " externals");
      }
      Heap body = heap(graph, 0, _ -> -1);
      if (!index.isVariable() && body.edges.stream().anyMatch(edge -> edge.index.isVariable())) {
        throw new BadInput(graph.location(), "() needs a nonterminal whose index ends in ()");
      }
      Rule rule = new Rule(label, index, body, writtenRules.size());
      writtenRules.add(rule);
      label.rules.add(rule);
      for (int node = 0; node < body.nodeCount(); node++) {
        if (rule.hasFields[node]) {
          describedTypes.set(body.type(node));
          indexedTypes.set(body.type(node), index.exists() || isIndexed(body.type(node)));
        }
      }
    }
  }

  private Nonterminal label(String name) {
    return Objects.requireNonNull(written.get(name));
  }

  private void findOwners() {
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Rule rule : writtenRules) {
        for (int i = 0; i < rule.label.rank(); i++) {
          int node = rule.body.variable(i);
          if (!rule.label.owns[i]
              && Value.isNode(node)
              && (rule.hasFields[node]
                  || rule.body.edges.stream().anyMatch(edge -> edge.owning(node) >= 0))) {
            rule.label.owns[i] = true;
            changed = true;
          }
        }
      }
    }
  }

  private void checkReductions(Definition definition) {
    Nonterminal label = label(definition.nonterminal());
    for (int i = 0; i < definition.reductions().size(); i++) {
      if (definition.reductions().get(i) && label.owns[i]) {
        throw new BadInput(
            definition.location(),
            "tentacle %d of %s is no reduction tentacle: a rule gives it a field"
                .formatted(i, label.name));
      }
    }
  }

  private Heap heap(Graph graph, int slotCount, ToIntFunction<String> slots) {
    Heap heap = new Heap(width, slotCount + graph.externals().size(), graph.types().size());
    int[] values = new int[graph.types().size()];
    Arrays.setAll(values, node -> valueOf(graph, node, heap));
    graph
        .variables()
        .forEach(
            (name, node) -> {
              int slot = Graph.isConstantName(name) ? -1 : slots.applyAsInt(name);
              if (slot >= 0) {
                heap.setVariable(slot, values[node]);
              }
            });
    for (int i = 0; i < graph.externals().size(); i++) {
      heap.setVariable(slotCount + i, values[graph.externals().get(i)]);
    }
    for (Graph.Selector selector : graph.selectors()) {
      if (!Value.isNode(values[selector.origin()])) {
        throw new BadInput(graph.location(), "a constant has the field " + selector.label());
      }
      heap.setField(
          values[selector.origin()], fields.find(selector.label()), values[selector.target()]);
    }
    for (Graph.Hyperedge edge : graph.hyperedges()) {
      int[] tentacles = edge.tentacles().stream().mapToInt(node -> values[node]).toArray();
      heap.edges.add(new Edge(labelOf(edge), indices.of(edge.index(), edge.location()), tentacles));
    }
    return heap;
  }

  private Nonterminal labelOf(Graph.Hyperedge edge) {
    Nonterminal label = written.get(edge.label());
    if (label == null) {
      throw new BadInput(edge.location(), "no grammar defines " + edge.label());
    }
    if (label.rank() != edge.tentacles().size()) {
      throw new BadInput(edge.location(), label.name + " needs " + label.rank() + " tentacles");
    }
    if (edge.index().isEmpty() && label.rules.stream().anyMatch(rule -> rule.index.exists())) {
      throw new BadInput(edge.location(), label.name + " needs an index");
    }
    return label;
  }

  private int valueOf(Graph graph, int node, Heap heap) {
    for (Map.Entry<String, Integer> variable : graph.variables().entrySet()) {
      if (variable.getValue() == node && Graph.isConstantName(variable.getKey())) {
        return switch (variable.getKey()) {
          case "null" -> Value.NULL;
          case "true" -> Value.TRUE;
          case "false" -> Value.FALSE;
          default -> Value.number(Integer.parseInt(variable.getKey()));
        };
      }
    }
    String type = graph.types().get(node);
    if (type.equals(Graph.NULL_TYPE)) {
      return Value.NULL;
    }
    if (type.equals(Graph.INT_TYPE)) {
      return graph.externals().contains(node) ? heap.addNode(intType) : Value.UNKNOWN;
    }
    return Graph.isConstantType(type)
        ? Value.number(Integer.parseInt(type.substring(type.indexOf('_') + 1)))
        : heap.addNode(types.add(type));
  }
}
