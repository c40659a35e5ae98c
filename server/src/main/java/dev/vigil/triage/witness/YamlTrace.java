package dev.vigil.triage.witness;

import dev.vigil.triage.trace.Edge;
import dev.vigil.triage.trace.Trace;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * Reads SV-COMP's witness format 2. It has no statement texts and no full call stack, so a waypoint
 * is known by its place, and calls and returns follow from the functions that the places name.
 */
final class YamlTrace {
  /** The nodes take some forty times the memory of the text. */
  private static final int MAX_CHARACTERS = 50_000_000;

  private static final String VIOLATION = "violation_sequence";
  private static final List<String> TYPES =
      List.of("assumption", "branching", "function_enter", "function_return", "target");

  /**
   * @param site the file's name and the line
   */
  private record Waypoint(
      String type,
      String thread,
      String file,
      int line,
      String site,
      String function,
      String value) {
    Edge edge(String text) {
      return Edge.statement(thread, text, file, line);
    }
  }

  /**
   * @param site empty if the witness does not show the call
   */
  private record Call(String function, String site) {}

  private final List<Edge> edges = new ArrayList<>();
  private final Map<String, Deque<Call>> stacks = new HashMap<>();
  private final String entry;

  private YamlTrace(String entry) {
    this.entry = entry;
  }

  /** One for each violation; none if the text is YAML of some other kind. */
  static List<Trace> read(InputStream input) throws BrokenWitness {
    YamlNode root = parse(input);
    if (root.node() == null) {
      throw new BrokenWitness("the file is empty");
    }
    List<Trace> traces = new ArrayList<>();
    String otherType = "";
    for (YamlNode entry : root.node() instanceof SequenceNode ? root.list() : List.<YamlNode>of()) {
      String type = entry.get("entry_type").text();
      if (type.equals(VIOLATION)) {
        traces.add(trace(entry));
      } else {
        otherType = type;
      }
    }
    if (traces.isEmpty() && !otherType.isEmpty()) {
      throw new BrokenWitness("its entry_type is " + otherType + ", not " + VIOLATION);
    }
    return traces;
  }

  /** Composes nodes and constructs no object, whatever tags the text has. */
  private static YamlNode parse(InputStream input) throws BrokenWitness {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(MAX_CHARACTERS);
    options.setMergeOnCompose(true);
    try {
      return YamlNode.of("the witness", new Yaml(options).compose(new UnicodeReader(input)));
    } catch (MarkedYAMLException e) {
      throw new BrokenWitness(e.getProblemMark().getLine() + 1, "invalid YAML: " + e.getProblem());
    } catch (YAMLException e) {
      throw new BrokenWitness("invalid YAML: " + e.getMessage());
    }
  }

  private static Trace trace(YamlNode entry) throws BrokenWitness {
    YamlNode metadata = entry.get("metadata");
    YamlNode version = metadata.get("format_version");
    if (!version.text().matches("|2(\\..*)?")) {
      throw version.broken("is " + version.text() + ", not 2.x");
    }
    Map<String, String> attributes = new LinkedHashMap<>();
    attributes.put(Trace.WITNESS_TYPE, Trace.VIOLATION);
    attributes.put("producer", metadata.get("producer").get("name").text());
    attributes.put("specification", metadata.get("task").get("specification").text());
    attributes.values().removeIf(String::isEmpty);

    List<Waypoint> path = new ArrayList<>();
    for (YamlNode segment : entry.get("content").list()) {
      for (YamlNode item : segment.get("segment").list()) {
        YamlNode action = item.get("waypoint").get("action");
        if (!List.of("follow", "avoid", "cycle").contains(action.required())) {
          throw action.broken("'" + action.text() + "' is unknown");
        }
        if (!action.text().equals("avoid")) {
          path.add(waypoint(item.get("waypoint")));
        }
      }
    }
    if (path.isEmpty()) {
      throw entry.get("content").broken("has no waypoint to follow");
    }
    String start = Specification.of(List.of(attributes.getOrDefault("specification", ""))).entry();
    return new Trace(new YamlTrace(start.isEmpty() ? "main" : start).walk(path), attributes);
  }

  private static Waypoint waypoint(YamlNode node) throws BrokenWitness {
    String type = node.get("type").required();
    if (!TYPES.contains(type)) {
      throw node.get("type").broken("'" + type + "' is unknown");
    }
    YamlNode location = node.get("location");
    String file = location.get("file_name").text();
    int line = location.get("line").number();
    String name = file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
    String thread = node.get("thread_id").text();
    YamlNode value = node.get("constraint").get("value");
    return new Waypoint(
        type,
        thread.isEmpty() ? Edge.MAIN_THREAD : thread,
        file,
        line,
        name + ":" + line,
        location.get("function").text(),
        type.equals("assumption") || type.equals("branching") ? value.required() : value.text());
  }

  private List<Edge> walk(List<Waypoint> path) {
    edges.add(path.getFirst().edge(entry).inThread(Edge.MAIN_THREAD).asEntry(entry));
    for (int i = 0; i < path.size(); i++) {
      Waypoint point = path.get(i);
      if (point.type().equals("function_return") && isOpen(point)) {
        while (!leave(point).site().equals(point.site())) {}
      }
      moveTo(point);
      switch (point.type()) {
        case "branching" -> edges.add(branch(point));
        case "function_enter" ->
            enter(
                point,
                new Call(callee(point, path.get(Math.min(i + 1, path.size() - 1))), point.site()));
        // Without a name of its own, no conversion could tell one target from another.
        case "target" -> enter(point, new Call("target at " + point.site(), point.site()));
        default -> {
          if (!point.value().isEmpty()) {
            edges.add(point.edge(Tidy.text(point.value().strip(), false)));
          }
        }
      }
    }
    edges.add(edges.removeLast().described(null, GraphmlTrace.DEFAULT_WARNING));
    return edges;
  }

  private static Edge branch(Waypoint point) {
    boolean isFalse = point.value().equalsIgnoreCase("false");
    boolean isSwitch = !isFalse && !point.value().equalsIgnoreCase("true");
    return point.edge(point.site() + (isSwitch ? " == " + point.value() : "")).branching(!isFalse);
  }

  /** The next waypoint names the callee, if it lies in it. */
  private String callee(Waypoint call, Waypoint next) {
    boolean inside =
        !call.function().isEmpty()
            && !next.function().isEmpty()
            && next.thread().equals(call.thread())
            && !isRunning(call, next.function());
    return inside ? next.function() : "call at " + call.site();
  }

  /** Makes the waypoint's function the one on top of the stack. */
  private void moveTo(Waypoint point) {
    if (point.function().isEmpty()) {
      return;
    }
    if (!isRunning(point, point.function())) {
      enter(point, new Call(point.function(), ""));
    }
    while (!stack(point).isEmpty()
        && !stack(point).getFirst().function().equals(point.function())) {
      leave(point);
    }
  }

  private boolean isRunning(Waypoint point, String function) {
    return function.equals(entry)
        || stack(point).stream().anyMatch(call -> call.function().equals(function));
  }

  private boolean isOpen(Waypoint point) {
    return stack(point).stream().anyMatch(call -> call.site().equals(point.site()));
  }

  private void enter(Waypoint point, Call call) {
    stack(point).push(call);
    edges.add(point.edge(call.function()).entering(call.function()));
  }

  private Call leave(Waypoint point) {
    Call call = stack(point).pop();
    edges.add(point.edge("return").leaving(call.function()));
    return call;
  }

  private Deque<Call> stack(Waypoint point) {
    return stacks.computeIfAbsent(point.thread(), _ -> new ArrayDeque<>());
  }
}
