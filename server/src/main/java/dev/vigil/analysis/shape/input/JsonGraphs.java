package dev.vigil.analysis.shape.input;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vigil.source.JsonFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads Attestor's JSON: heaps, grammars and contracts. Each method throws {@link BadInput}. */
public final class JsonGraphs {
  private static final Pattern SIGNATURE =
      Pattern.compile("<\\s*([^:\\s]+)\\s*:\\s*\\S+\\s+([^\\s(]+)\\s*(\\([^()]*\\))\\s*>");
  private static final int MAX_NODES = 10_000;

  private final JsonFile json;

  public JsonGraphs(Path file, String text) {
    json = JsonFile.parseWithTrailingCommas(file, text);
    if (!json.problems().isEmpty()) {
      throw new BadInput(json.problems().getFirst());
    }
  }

  public Graph heap() {
    return graph("");
  }

  public List<Definition> grammar() {
    return list("", this::definition);
  }

  public List<GivenContract> contracts() {
    Matcher method = SIGNATURE.matcher(text("/method"));
    if (!method.matches()) {
      throw bad("/method", "a method is written <Class: Result name(Argument,...)>");
    }
    String symbol =
        (method.group(1) + "." + method.group(2) + method.group(3))
            .replace('$', '.')
            .replace(" ", "");
    return list("/contracts", at -> contract(symbol, at));
  }

  private GivenContract contract(String symbol, String at) {
    Graph before = graph(at + "/precondition");
    List<Graph> after = list(at + "/postconditions", this::graph);
    for (Graph each : after) {
      if (each.externals().size() != before.externals().size()) {
        throw new BadInput(each.location(), "this needs as many externals as the precondition");
      }
    }
    return new GivenContract(symbol, before, after);
  }

  private Definition definition(String at) {
    int rank = number(at + "/rank", MAX_NODES);
    List<Boolean> reductions =
        optionalList(
            at + "/reductionTentacles",
            each -> node(each, JsonNode::isBoolean, "true or false").asBoolean());
    if (!reductions.isEmpty() && reductions.size() != rank) {
      throw bad(at + "/reductionTentacles", "this needs " + rank + " entries, as the rank says");
    }
    return new Definition(
        text(at + "/nonterminal"),
        rank,
        reductions,
        optionalList(at + "/index", this::text),
        optionalList(at + "/rules", this::graph),
        "",
        json.location(at + "/nonterminal"));
  }

  private Graph graph(String at) {
    List<String> types = new ArrayList<>();
    for (String each : list(at + "/nodes", Function.identity())) {
      int count = number(each + "/number", MAX_NODES - types.size());
      types.addAll(Collections.nCopies(count, text(each + "/type")));
    }
    Function<String, Integer> node = each -> nodeNumber(each, types.size());
    List<Integer> externals = list(at + "/externals", node);
    if (Set.copyOf(externals).size() < externals.size()) {
      throw bad(at + "/externals", "a node may be external only once");
    }
    Map<String, Integer> variables = new LinkedHashMap<>();
    for (String each : list(at + "/variables", Function.identity())) {
      if (variables.put(text(each + "/name"), node.apply(each + "/target")) != null) {
        throw bad(each + "/name", "this variable is already set");
      }
    }
    Set<List<Object>> fields = new HashSet<>();
    return new Graph(
        types,
        externals,
        variables,
        list(at + "/selectors", each -> selector(each, node, fields)),
        list(at + "/hyperedges", each -> hyperedge(each, node)),
        json.location(at));
  }

  private Graph.Selector selector(
      String at, Function<String, Integer> node, Set<List<Object>> earlier) {
    Graph.Selector selector =
        new Graph.Selector(
            node.apply(at + "/origin"), text(at + "/label"), node.apply(at + "/target"));
    if (!earlier.add(List.of(selector.origin(), selector.label()))) {
      throw bad(at + "/label", "node " + selector.origin() + " already has this field");
    }
    return selector;
  }

  private Graph.Hyperedge hyperedge(String at, Function<String, Integer> node) {
    return new Graph.Hyperedge(
        text(at + "/label"),
        optionalList(at + "/index", this::text),
        list(at + "/tentacles", node),
        json.location(at + "/label"));
  }

  private int nodeNumber(String at, int count) {
    int number = number(at, Integer.MAX_VALUE);
    if (number >= count) {
      throw bad(at, "there is no node " + number + ": nodes count from 0, and there are " + count);
    }
    return number;
  }

  private int number(String at, int most) {
    int number = node(at, it -> it.isInt() && it.asInt() >= 0, "a number from 0 up").asInt();
    if (number > most) {
      throw bad(at, "this is too large");
    }
    return number;
  }

  private String text(String at) {
    return node(at, JsonNode::isTextual, "a string").asText();
  }

  private <T> List<T> optionalList(String at, Function<String, T> element) {
    return json.root().at(at).isMissingNode() ? List.of() : list(at, element);
  }

  private <T> List<T> list(String at, Function<String, T> element) {
    int size = node(at, JsonNode::isArray, "an array").size();
    return IntStream.range(0, size).mapToObj(i -> element.apply(at + "/" + i)).toList();
  }

  private JsonNode node(String at, Predicate<JsonNode> fits, String what) {
    JsonNode node = json.root().at(at);
    if (node.isMissingNode()) {
      throw bad(at, "\"" + at.substring(at.lastIndexOf('/') + 1) + "\" is missing");
    }
    if (!fits.test(node)) {
      throw bad(at, "this must be " + what);
    }
    return node;
  }

  private BadInput bad(String at, String message) {
    return new BadInput(json.problem(at, message));
  }
}
