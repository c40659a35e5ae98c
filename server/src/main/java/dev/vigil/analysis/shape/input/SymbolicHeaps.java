package dev.vigil.analysis.shape.input;

import dev.vigil.source.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads inductive predicates and symbolic heaps. Each method throws {@link BadInput}. */
public final class SymbolicHeaps {
  private static final Pattern NAME =
      Pattern.compile("[$%@]?[\\p{L}_][\\p{L}\\p{N}_]*:?|-?\\d{1,6}");
  private static final Pattern TYPE = Pattern.compile("[^\\s{}]+");

  private record Head(String name, Map<String, String> parameters, List<Boolean> reductions) {}

  private record Use(String variable, Location location) {}

  /** A field from the first variable to the second, or a predicate of all. */
  private record Spatial(boolean isField, String label, List<Use> uses, Location location) {}

  private final Cursor cursor;
  private final Map<String, String> types = new LinkedHashMap<>();
  private final Map<String, String> equalTo = new HashMap<>();
  private final List<Spatial> spatials = new ArrayList<>();

  public SymbolicHeaps(String file, String text) {
    cursor = new Cursor(text, Location.at(file, 1, 1));
  }

  public List<Definition> predicates(String family) {
    List<Definition> definitions = new ArrayList<>();
    do {
      int start = cursor.position();
      Head head = head();
      Location location = cursor.since(start);
      List<Graph> rules = new ArrayList<>();
      cursor.expect("<=");
      do {
        rules.add(body(head, true));
      } while (cursor.take("<="));
      cursor.expect(";");
      int rank = head.parameters.size();
      definitions.add(
          new Definition(head.name, rank, head.reductions, List.of(), rules, family, location));
    } while (!cursor.atEnd());
    return definitions;
  }

  public Graph heap() {
    Head head = head();
    cursor.expect("<=");
    Graph graph = body(head, false);
    var _ = cursor.take(";");
    if (!cursor.atEnd()) {
      throw cursor.expected("'*' or the end");
    }
    return graph;
  }

  private Head head() {
    Head head =
        new Head(cursor.expect(NAME, "a predicate"), new LinkedHashMap<>(), new ArrayList<>());
    cursor.expect("(");
    if (!cursor.take(")")) {
      do {
        head.reductions.add(cursor.take("!"));
        declare(head.parameters);
      } while (cursor.take(","));
      cursor.expect(")");
    }
    return head;
  }

  private void declare(Map<String, String> declared) {
    Use name = use();
    cursor.expect("{");
    if (declared.put(name.variable, cursor.expect(TYPE, "a type")) != null) {
      throw new BadInput(name.location, name.variable + " is declared twice");
    }
    cursor.expect("}");
  }

  private Graph body(Head head, boolean isRule) {
    int start = cursor.position();
    types.clear();
    equalTo.clear();
    spatials.clear();
    types.putAll(head.parameters);
    if (!cursor.take(NAME).isEmpty() && cursor.sees("{")) {
      cursor.moveTo(start);
      do {
        declare(types);
        var _ = cursor.take(",");
      } while (!cursor.take("|"));
    } else {
      cursor.moveTo(start);
    }
    do {
      atom(isRule);
    } while (cursor.take("*"));
    return graph(head, isRule, cursor.since(start));
  }

  private void atom(boolean isRule) {
    Use first = use();
    if (cursor.take(".")) {
      String field = cursor.expect(NAME, "a field");
      cursor.expect("->");
      spatials.add(new Spatial(true, field, List.of(first, use()), first.location));
    } else if (cursor.take("(")) {
      List<Use> arguments = new ArrayList<>();
      do {
        arguments.add(use());
      } while (cursor.take(","));
      cursor.expect(")");
      spatials.add(new Spatial(false, first.variable, arguments, first.location));
    } else if (isRule) {
      throw cursor.expected("'.' or '('");
    } else if (!first.variable.equals("emp")) {
      cursor.expect("=");
      equate(first, use());
    }
  }

  private void equate(Use first, Use second) {
    String left = representative(first);
    String right = representative(second);
    if (left.equals(right)) {
      return;
    }
    if (Graph.isConstantName(left) && Graph.isConstantName(right)) {
      throw new BadInput(first.location, left + " and " + right + " cannot be equal");
    }
    boolean keepsLeft = Graph.isConstantName(left);
    equalTo.put(keepsLeft ? right : left, keepsLeft ? left : right);
  }

  private Graph graph(Head head, boolean isRule, Location location) {
    GraphBuilder builder = new GraphBuilder(location);
    Map<String, Integer> nodes = new HashMap<>(Map.of("null", GraphBuilder.NULL));
    List<Integer> externals = new ArrayList<>();
    for (String parameter : head.parameters.keySet()) {
      int node = node(new Use(parameter, location), nodes, builder);
      if (isRule) {
        externals.add(node);
      } else {
        builder.variable(parameter, node);
      }
    }
    for (Spatial spatial : spatials) {
      List<Integer> ends = spatial.uses.stream().map(use -> node(use, nodes, builder)).toList();
      if (!spatial.isField) {
        builder.edge(spatial.label, ends, spatial.location);
      } else if (!builder.field(ends.getFirst(), spatial.label, ends.getLast())) {
        throw new BadInput(spatial.location, "this node already has the field " + spatial.label);
      }
    }
    return builder.build(externals);
  }

  private int node(Use use, Map<String, Integer> nodes, GraphBuilder builder) {
    return nodes.computeIfAbsent(
        representative(use),
        name -> builder.node(types.getOrDefault(name, Graph.INT_TYPE + "_" + name)));
  }

  private String representative(Use use) {
    String name = use.variable;
    if (!types.containsKey(name) && !name.matches("null|-?\\d+")) {
      throw new BadInput(use.location, name + " is not declared");
    }
    while (equalTo.containsKey(name)) {
      name = equalTo.get(name);
    }
    return name;
  }

  private Use use() {
    int start = cursor.position();
    return new Use(cursor.expect(NAME, "a name"), cursor.since(start));
  }
}
