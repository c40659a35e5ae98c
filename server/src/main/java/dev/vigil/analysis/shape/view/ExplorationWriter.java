package dev.vigil.analysis.shape.view;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.vigil.analysis.shape.heap.Rule;
import dev.vigil.analysis.shape.heap.Value;
import dev.vigil.analysis.shape.ltl.Atom;
import dev.vigil.analysis.shape.run.Code;
import dev.vigil.analysis.shape.run.Machine;
import dev.vigil.analysis.shape.run.Op;
import dev.vigil.analysis.shape.run.Procedure;
import dev.vigil.analysis.shape.run.Space;
import dev.vigil.analysis.shape.run.State;
import dev.vigil.report.Property;
import dev.vigil.source.Location;
import dev.vigil.source.SourceText;
import dev.vigil.source.Texts;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collection;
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

  private interface Member<T> {
    void write(T value) throws IOException;
  }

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

  private final JsonGenerator json;
  private final Machine machine;
  private final List<Space> spaces;
  private final List<Code> codes;

  private ExplorationWriter(JsonGenerator json, Machine machine, List<Answer> answers) {
    this.json = json;
    this.machine = machine;
    spaces = answers.stream().map(Answer::space).filter(Objects::nonNull).distinct().toList();
    codes = machine.model.codes();
  }

  public static String write(Machine machine, List<Answer> answers, Phases phases, Texts texts) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
      new ExplorationWriter(json, machine, answers).exploration(answers, phases, texts);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private void exploration(List<Answer> answers, Phases phases, Texts texts) throws IOException {
    json.writeStartObject();
    json.writeNumberField("version", VERSION);
    json.writeObjectFieldStart("milliseconds");
    for (Map.Entry<String, Double> phase : phases.milliseconds().entrySet()) {
      json.writeNumberField(phase.getKey(), Math.round(phase.getValue() * 10) / 10.0);
    }
    json.writeEndObject();
    Map<String, SourceText> sources = new HashMap<>();
    list("functions", codes, code -> function(code, sources, texts));
    list("properties", answers, this::answer);
    list("spaces", spaces, this::space);
    list("rules", machine.grammar.writtenRules(), this::rule);
    json.writeEndObject();
  }

  private void function(Code code, Map<String, SourceText> sources, Texts texts)
      throws IOException {
    String file = code.function.origin().file();
    if (!sources.containsKey(file)) {
      sources.put(file, new SourceText(Path.of(file), read(file, texts)));
    }
    SourceText source = Objects.requireNonNull(sources.get(file));
    int first = code.function.origin().line();
    int last = Math.min(code.lastLine() + 1, source.lineCount());
    boolean closes = source.line(last).strip().startsWith("}");
    json.writeStringField("name", code.function.name());
    json.writeStringField("file", file);
    json.writeNumberField("firstLine", first);
    strings(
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

  private void answer(Answer answer) throws IOException {
    Property property = answer.property();
    json.writeStringField("formula", property.formula());
    json.writeStringField("verdict", property.status().label());
    json.writeBooleanField("confirmed", property.confirmed());
    json.writeStringField("reason", property.reason());
    strings("assumptions", property.assumptions());
    json.writeNumberField("space", answer.space() == null ? -1 : spaces.indexOf(answer.space()));
    list("counterexamples", answer.counterexamples(), this::story);
  }

  private void story(Story story) throws IOException {
    json.writeStringField("message", story.complaint);
    json.writeBooleanField("confirmed", story.isConfirmed());
    strings("inputs", story.inputs());
    strings("culprits", story.culprits);
    list(
        "steps",
        story.shownScenes(),
        scene -> {
          json.writeNumberField("function", codes.indexOf(scene.code()));
          json.writeNumberField("line", scene.location().line());
          json.writeStringField("text", scene.text());
          json.writeBooleanField("repeats", story.repeats(scene));
          if (!story.isConfirmed()) {
            json.writeNumberField("state", scene.state().id);
          }
          json.writeObjectFieldStart("atoms");
          atoms(story.atoms, truths(story.path.space(), scene.state(), story.atoms));
          json.writeEndObject();
          picture(scene.picture());
        });
  }

  private void space(Space space) throws IOException {
    json.writeStringField("marking", space.observer.marking.name().toLowerCase(Locale.ROOT));
    json.writeObjectFieldStart("sizes");
    json.writeNumberField("states", space.states.size());
    json.writeNumberField(
        "transitions", space.states.stream().mapToInt(state -> state.successors().length).sum());
    json.writeNumberField("finalStates", space.procedures.getFirst().finals.size());
    json.writeNumberField("contracts", space.procedures.size() - 1);
    json.writeEndObject();
    list("procedures", space.procedures, this::procedure);
    Parts parts = new Parts();
    list("states", space.states, state -> state(space, state, parts));
    json.writeObjectFieldStart("parts");
    list("variables", parts.variables.keySet(), this::members);
    list("nodes", parts.nodes.keySet(), this::node);
    list("edges", parts.edges.keySet(), this::edge);
    list("atoms", parts.atoms.keySet(), truths -> atoms(space.observer.atoms, truths));
    json.writeEndObject();
  }

  private void procedure(Procedure procedure) throws IOException {
    json.writeNumberField("function", codes.indexOf(procedure.code));
    json.writeBooleanField("readsOnly", procedure.borrows);
    numbers("starts", procedure.starts.stream().mapToInt(state -> state.id).toArray());
    numbers("finals", procedure.finals.stream().mapToInt(state -> state.id).toArray());
  }

  private void state(Space space, State state, Parts parts) throws IOException {
    json.writeNumberField("procedure", state.procedure.id);
    Op op = state.step();
    if (op != null) {
      Location location = state.procedure.code.locate(op);
      json.writeNumberField("line", location.line());
    } else if (state.exit != null) {
      json.writeStringField("exit", state.exit.name().toLowerCase(Locale.ROOT));
    }
    numbers("next", state.successors());
    if (!state.callees().isEmpty()) {
      numbers("calls", state.callees().stream().mapToInt(callee -> callee.id).toArray());
    }
    if (state.gap() != null) {
      json.writeStringField("gap", state.gap());
    }
    Picture heap = Painter.of(space, state);
    List<Integer> truths = truths(space, state, space.observer.atoms);
    json.writeNumberField("atoms", Parts.number(parts.atoms, truths));
    json.writeNumberField("variables", Parts.number(parts.variables, heap.variables()));
    numbers("nodes", heap.nodes().stream().mapToInt(it -> Parts.number(parts.nodes, it)).toArray());
    numbers("edges", heap.edges().stream().mapToInt(it -> Parts.number(parts.edges, it)).toArray());
    if (!heap.marked().isEmpty()) {
      json.writeStringField("marked", heap.marked());
    }
  }

  /** None in a callee, which formulas do not see. */
  private static List<Integer> truths(Space space, State state, List<Atom> atoms) {
    return state.procedure.isEntry()
        ? atoms.stream().map(atom -> space.truth(state, atom)).toList()
        : List.of();
  }

  private void atoms(List<Atom> atoms, List<Integer> truths) throws IOException {
    for (int i = 0; i < truths.size(); i++) {
      int truth = truths.get(i);
      json.writeObjectField(
          atoms.get(i).toString(), truth == Value.UNKNOWN ? null : truth == Value.TRUE);
    }
  }

  private void rule(Rule rule) throws IOException {
    json.writeStringField("nonterminal", rule.label.name);
    json.writeStringField(
        "index", rule.index.exists() ? machine.grammar.indices.describe(rule.index) : "");
    json.writeStringField("family", rule.label.family);
    numbers("owns", IntStream.range(0, rule.label.rank()).filter(rule.label::owns).toArray());
    strings("ends", Painter.endsOf(machine, rule.body));
    picture(Painter.ofRule(machine, rule.body));
  }

  private void picture(Picture picture) throws IOException {
    json.writeObjectFieldStart("heap");
    json.writeObjectFieldStart("variables");
    members(picture.variables());
    json.writeEndObject();
    list("nodes", picture.nodes(), this::node);
    list("edges", picture.edges(), this::edge);
    if (!picture.faded().isEmpty()) {
      strings("faded", picture.faded().stream().sorted().toList());
    }
    if (!picture.marked().isEmpty()) {
      json.writeStringField("marked", picture.marked());
    }
    json.writeEndObject();
  }

  private <T> void list(String name, Collection<T> values, Member<T> members) throws IOException {
    json.writeArrayFieldStart(name);
    for (T value : values) {
      json.writeStartObject();
      members.write(value);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void node(Picture.Node node) throws IOException {
    json.writeStringField("id", node.id());
    json.writeStringField("type", node.type());
    json.writeObjectFieldStart("fields");
    members(node.fields());
    json.writeEndObject();
  }

  private void edge(Picture.Fold edge) throws IOException {
    json.writeStringField("label", edge.label());
    json.writeStringField("index", edge.index());
    strings("ends", edge.ends());
  }

  private void members(Map<String, String> values) throws IOException {
    for (Map.Entry<String, String> member : values.entrySet()) {
      json.writeStringField(member.getKey(), member.getValue());
    }
  }

  private void strings(String name, List<String> values) throws IOException {
    json.writeFieldName(name);
    json.writeArray(values.toArray(String[]::new), 0, values.size());
  }

  private void numbers(String name, int[] values) throws IOException {
    json.writeFieldName(name);
    json.writeArray(values, 0, values.length);
  }
}
