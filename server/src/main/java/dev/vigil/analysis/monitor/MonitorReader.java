package dev.vigil.analysis.monitor;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vigil.source.JsonFile;
import dev.vigil.source.Problem;
import dev.vigil.spec.Spec;
import dev.vigil.spec.SpecParser;
import dev.vigil.spec.Specs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Compiles a monitor file that fits its schema, checking the names that a schema cannot. */
public final class MonitorReader {
  public static final String SCHEMA = "/schemas/monitor.schema.json";

  private static final String NO_NAME = "(?!)";
  private static final Map<String, Integer> RESERVED_TARGETS =
      Map.of("uncertain", Mapping.UNCERTAIN, "impossible", Mapping.IMPOSSIBLE);

  private final JsonFile json;
  private final Map<String, String> effectPointers = new TreeMap<>();
  private final JsonNode root;
  private final List<Problem> problems = new ArrayList<>();
  private final List<String> states = new ArrayList<>();

  private MonitorReader(JsonFile json) {
    this.json = json;
    this.root = json.root();
  }

  /**
   * The monitor, or nothing if it has mistakes, which are added to the problems.
   *
   * @param effectsUsed is told each effect that the monitor's specs name, with a JSON pointer to it
   */
  public static Optional<Monitor> read(
      JsonFile json, List<Problem> problems, BiConsumer<String, String> effectsUsed) {
    if (!json.problems().isEmpty()) {
      problems.addAll(json.problems());
      return Optional.empty();
    }
    MonitorReader reader = new MonitorReader(json);
    Monitor monitor = reader.monitor();
    problems.addAll(reader.problems);
    if (!reader.problems.isEmpty()) {
      return Optional.empty();
    }
    reader.effectPointers.forEach(effectsUsed);
    return Optional.of(monitor);
  }

  private Monitor monitor() {
    for (JsonNode state : root.path("states")) {
      if (RESERVED_TARGETS.containsKey(state.asText()) || root.path("errors").has(state.asText())) {
        complain(
            "/states/" + states.size(),
            "'" + state.asText() + "' already names an error state or a built-in target");
      }
      states.add(state.asText());
    }
    int start = state("/start");
    long accepting = root.has("accepting") ? stateSet("/accepting") : -1L;
    if (!Monitor.includes(accepting, start)) {
      complain("/accepting", "the start state must be accepting");
    }
    JsonNode filter = root.path("filter");
    return new Monitor(
        root.path("name").asText(),
        Monitor.Scope.valueOf(root.path("region").asText("address").toUpperCase(Locale.ROOT)),
        new Monitor.States(
            states.size(),
            start,
            root.has("threadStart") ? state("/threadStart") : start,
            accepting,
            stateSet("/idle")),
        reactions(),
        unfinished(),
        root.path("permute").asBoolean(true),
        new Monitor.Filter(
            filter.path("undecided").asText().equals("drop"),
            filter.path("skipStatic").asBoolean(),
            pattern("/filter/skipFunctions")),
        specs());
  }

  private Map<String, Monitor.Reaction> reactions() {
    Map<String, Map<Integer, String>> targets = new HashMap<>();
    for (int i = 0; i < root.path("transitions").size(); i++) {
      String at = "/transitions/" + i;
      String target = root.at(at + "/to").asText();
      if (!RESERVED_TARGETS.containsKey(target) && !root.path("errors").has(target)) {
        state(at + "/to");
      }
      for (String on : oneOrMany(at + "/on")) {
        String effect = root.at(on).asText();
        if (!root.path("effects").has(effect)) {
          complain(on, "'" + effect + "' is not among the monitor's effects");
        }
        for (String from : oneOrMany(at + "/from")) {
          if (targets.computeIfAbsent(effect, _ -> new HashMap<>()).put(state(from), target) != null
              && problems.isEmpty()) {
            complain(
                from,
                "'" + root.at(from).asText() + "' already has a transition on '" + effect + "'");
          }
        }
      }
    }
    Map<String, Monitor.Reaction> reactions = new HashMap<>();
    for (Map.Entry<String, JsonNode> effect : root.path("effects").properties()) {
      reactions.put(
          effect.getKey(),
          reaction(effect.getValue().asText(), targets.getOrDefault(effect.getKey(), Map.of())));
    }
    return reactions;
  }

  private Monitor.Reaction reaction(String step, Map<Integer, String> targets) {
    Map<String, Long> faulty = new LinkedHashMap<>();
    Mapping mapping =
        Mapping.of(
            states.size(),
            state -> {
              String target = targets.get(state);
              if (target != null && root.path("errors").has(target)) {
                faulty.merge(target, 1L << state, (a, b) -> a | b);
                return Mapping.FAULT;
              }
              return target == null
                  ? state
                  : RESERVED_TARGETS.getOrDefault(target, states.indexOf(target));
            });
    List<Monitor.Trigger> triggers = new ArrayList<>();
    faulty.forEach(
        (error, from) ->
            triggers.add(new Monitor.Trigger(from, fault(root.path("errors").path(error), error))));
    return new Monitor.Reaction(step, mapping, triggers);
  }

  private Monitor.@Nullable Unfinished unfinished() {
    JsonNode unfinished = root.path("unfinished");
    if (unfinished.isMissingNode()) {
      return null;
    }
    return new Monitor.Unfinished(
        fault(unfinished, root.path("name").asText()),
        Monitor.Handover.valueOf(
            unfinished.path("handover").asText("purpose").toUpperCase(Locale.ROOT)),
        pattern("/unfinished/wrapperNames"));
  }

  private static Monitor.Fault fault(JsonNode node, String defaultRule) {
    Map<String, Long> initial = new HashMap<>();
    node.path("unlessInitialized")
        .properties()
        .forEach(member -> initial.put(member.getKey(), member.getValue().asLong()));
    return new Monitor.Fault(
        node.path("rule").asText(defaultRule),
        node.path("message").asText(),
        node.path("unless").asText(),
        initial);
  }

  private Specs specs() {
    List<Spec> specs = new ArrayList<>();
    for (int i = 0; i < root.path("specs").size(); i++) {
      String at = "/specs/" + i;
      SpecParser.Parsed parsed = SpecParser.fragment("", root.at(at).asText());
      parsed.problems().forEach(problem -> complain(at, problem.message()));
      specs.addAll(parsed.specs());
      parsed
          .effectsForMonitors()
          .keySet()
          .forEach(effect -> effectPointers.putIfAbsent(effect, at));
    }
    return new Specs(specs);
  }

  private Pattern pattern(String pointer) {
    try {
      return Pattern.compile(root.at(pointer).asText(NO_NAME));
    } catch (PatternSyntaxException e) {
      complain(pointer, "not a regular expression: " + e.getDescription());
      return Pattern.compile(NO_NAME);
    }
  }

  private long stateSet(String pointer) {
    long set = 0;
    for (String member : oneOrMany(pointer)) {
      set |= 1L << state(member);
    }
    return set;
  }

  private List<String> oneOrMany(String pointer) {
    JsonNode node = root.at(pointer);
    if (node.isTextual()) {
      return List.of(pointer);
    }
    List<String> pointers = new ArrayList<>();
    for (int i = 0; i < node.size(); i++) {
      pointers.add(pointer + "/" + i);
    }
    return pointers;
  }

  private int state(String pointer) {
    String name = root.at(pointer).asText();
    if (!states.contains(name)) {
      complain(
          pointer, "'" + name + "' is not a state; the states are " + String.join(", ", states));
    }
    return Math.max(0, states.indexOf(name));
  }

  private void complain(String pointer, String message) {
    problems.add(json.problem(pointer, message));
  }
}
