package dev.vigil.analysis.shape.view;

import dev.vigil.analysis.shape.heap.Rule;
import dev.vigil.analysis.shape.heap.Value;
import dev.vigil.analysis.shape.ltl.Atom;
import dev.vigil.analysis.shape.run.Code;
import dev.vigil.analysis.shape.run.Machine;
import dev.vigil.analysis.shape.run.Op;
import dev.vigil.analysis.shape.run.Procedure;
import dev.vigil.analysis.shape.run.Space;
import dev.vigil.analysis.shape.run.State;
import dev.vigil.report.JsonOutput;
import dev.vigil.report.Property;
import dev.vigil.source.Location;
import dev.vigil.source.SourceText;
import dev.vigil.source.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Writes all that an analysis saw as the JSON that docs/shapes.md describes. */
public final class ExplorationWriter {
  private static final int VERSION = 1;

  /** What the states of a space are made of. Each is written once, as a large space has few. */
  private static final class Parts {
    final Map<Map<String, String>, Integer> variables = new LinkedHashMap<>();
    final Map<Picture.Node, Integer> nodes = new LinkedHashMap<>();
    final Map<Picture.Fold, Integer> edges = new LinkedHashMap<>();
    final Map<List<Integer>, Integer> atoms = new LinkedHashMap<>();

    static <T> int number(Map<T, Integer> table, T part) {
      return table.computeIfAbsent(part, _ -> table.size());
    }
  }

  private final JsonOutput json;
  private final Machine machine;
  private final List<Space> spaces;
  private final List<Code> codes;

  private ExplorationWriter(JsonOutput json, Machine machine, List<Answer> answers) {
    this.json = json;
    this.machine = machine;
    spaces = answers.stream().map(Answer::space).filter(Objects::nonNull).distinct().toList();
    codes = machine.model.codes();
  }

  public static String write(Machine machine, List<Answer> answers, Phases phases, Texts texts) {
    return JsonOutput.compact(
        json -> new ExplorationWriter(json, machine, answers).exploration(answers, phases, texts));
  }

  private void exploration(List<Answer> answers, Phases phases, Texts texts) {

    json.put("version", VERSION);
    json.object(
        "milliseconds",
        () ->
            phases
                .milliseconds()
                .forEach((phase, time) -> json.put(phase, Math.round(time * 10) / 10.0)));
    Map<String, SourceText> sources = new HashMap<>();
    json.list("functions", codes, code -> function(code, sources, texts));
    json.list("properties", answers, this::answer);
    json.list("spaces", spaces, this::space);
    json.list("rules", machine.grammar.writtenRules(), this::rule);
  }

  private void function(Code code, Map<String, SourceText> sources, Texts texts) {
    String file = code.function.origin().file();
    if (!sources.containsKey(file)) {
      sources.put(file, new SourceText(Path.of(file), read(file, texts)));
    }
    SourceText source = Objects.requireNonNull(sources.get(file));
    int first = code.function.origin().line();
    int last = Math.min(code.lastLine() + 1, source.lineCount());
    boolean closes = source.line(last).strip().startsWith("}");
    json.put("name", code.function.name());
    json.put("file", file);
    json.put("firstLine", first);
    json.strings(
        "lines",
        IntStream.range(first, closes ? last + 1 : Math.min(last, code.lastLine()) + 1)
            .mapToObj(source::line)
            .toList());
  }

  /** The state space is worth showing even if a source file has gone since it was parsed. */
  private static String read(String file, Texts texts) {
    try {
      return texts.read(Path.of(file));
    } catch (IOException e) {
      return "";
    }
  }

  private void answer(Answer answer) {
    Property property = answer.property();
    json.put("formula", property.formula());
    json.put("verdict", property.status().label());
    json.put("confirmed", property.confirmed());
    json.put("reason", property.reason());
    json.strings("assumptions", property.assumptions());
    json.put("space", answer.space() == null ? -1 : spaces.indexOf(answer.space()));
    json.list("counterexamples", answer.counterexamples(), this::story);
  }

  private void story(Story story) {
    json.put("message", story.complaint);
    json.put("confirmed", story.isConfirmed());
    json.strings("inputs", story.inputs());
    json.strings("culprits", story.culprits);
    json.list(
        "steps",
        story.shownScenes(),
        scene -> {
          json.put("function", codes.indexOf(scene.code()));
          json.put("line", scene.location().line());
          json.put("text", scene.text());
          json.put("repeats", story.repeats(scene));
          if (!story.isConfirmed()) {
            json.put("state", scene.state().id);
          }
          json.object(
              "atoms",
              () -> atoms(story.atoms, truths(story.path.space(), scene.state(), story.atoms)));
          picture(scene.picture());
        });
  }

  private void space(Space space) {
    json.put("marking", space.observer.marking.name().toLowerCase(Locale.ROOT));
    json.object(
        "sizes",
        () -> {
          json.put("states", space.states.size());
          json.put(
              "transitions",
              space.states.stream().mapToInt(state -> state.successors().length).sum());
          json.put("finalStates", space.procedures.getFirst().finals.size());
          json.put("contracts", space.procedures.size() - 1);
        });
    json.list("procedures", space.procedures, this::procedure);
    Parts parts = new Parts();
    json.list("states", space.states, state -> state(space, state, parts));
    json.object(
        "parts",
        () -> {
          json.list("variables", parts.variables.keySet(), this::members);
          json.list("nodes", parts.nodes.keySet(), this::node);
          json.list("edges", parts.edges.keySet(), this::edge);
          json.list("atoms", parts.atoms.keySet(), truths -> atoms(space.observer.atoms, truths));
        });
  }

  private void procedure(Procedure procedure) {
    json.put("function", codes.indexOf(procedure.code));
    json.put("readsOnly", procedure.borrows);
    json.numbers("starts", procedure.starts.stream().mapToInt(state -> state.id).toArray());
    json.numbers("finals", procedure.finals.stream().mapToInt(state -> state.id).toArray());
  }

  private void state(Space space, State state, Parts parts) {
    json.put("procedure", state.procedure.id);
    Op op = state.step();
    if (op != null) {
      Location location = state.procedure.code.locate(op);
      json.put("line", location.line());
    } else if (state.exit != null) {
      json.put("exit", state.exit.name().toLowerCase(Locale.ROOT));
    }
    json.numbers("next", state.successors());
    if (!state.callees().isEmpty()) {
      json.numbers("calls", state.callees().stream().mapToInt(callee -> callee.id).toArray());
    }
    if (state.gap() != null) {
      json.put("gap", state.gap());
    }
    Picture heap = Painter.of(space, state);
    List<Integer> truths = truths(space, state, space.observer.atoms);
    json.put("atoms", Parts.number(parts.atoms, truths));
    json.put("variables", Parts.number(parts.variables, heap.variables()));
    json.numbers(
        "nodes", heap.nodes().stream().mapToInt(it -> Parts.number(parts.nodes, it)).toArray());
    json.numbers(
        "edges", heap.edges().stream().mapToInt(it -> Parts.number(parts.edges, it)).toArray());
    if (!heap.marked().isEmpty()) {
      json.put("marked", heap.marked());
    }
  }

  /** None in a callee, which formulas do not see. */
  private static List<Integer> truths(Space space, State state, List<Atom> atoms) {
    return state.procedure.isEntry()
        ? atoms.stream().map(atom -> space.truth(state, atom)).toList()
        : List.of();
  }

  private void atoms(List<Atom> atoms, List<Integer> truths) {
    for (int i = 0; i < truths.size(); i++) {
      int truth = truths.get(i);
      json.raw(
          atoms.get(i).toString(),
          truth == Value.UNKNOWN ? "null" : String.valueOf(truth == Value.TRUE));
    }
  }

  private void rule(Rule rule) {
    json.put("nonterminal", rule.label.name);
    json.put("index", rule.index.exists() ? machine.grammar.indices.describe(rule.index) : "");
    json.put("family", rule.label.family);
    json.numbers("owns", IntStream.range(0, rule.label.rank()).filter(rule.label::owns).toArray());
    json.strings("ends", Painter.endsOf(machine, rule.body));
    picture(Painter.ofRule(machine, rule.body));
  }

  private void picture(Picture picture) {
    json.object("heap", () -> heap(picture));
  }

  private void heap(Picture picture) {
    json.object("variables", () -> members(picture.variables()));
    json.list("nodes", picture.nodes(), this::node);
    json.list("edges", picture.edges(), this::edge);
    if (!picture.faded().isEmpty()) {
      json.strings("faded", picture.faded().stream().sorted().toList());
    }
    if (!picture.marked().isEmpty()) {
      json.put("marked", picture.marked());
    }
  }

  private void node(Picture.Node node) {
    json.put("id", node.id());
    json.put("type", node.type());
    json.object("fields", () -> members(node.fields()));
  }

  private void edge(Picture.Fold edge) {
    json.put("label", edge.label());
    json.put("index", edge.index());
    json.strings("ends", edge.ends());
  }

  private void members(Map<String, String> values) {
    values.forEach(json::put);
  }
}
