package dev.vigil.triage.mark;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vigil.report.Review.Judgement;
import dev.vigil.triage.trace.Comparison;
import dev.vigil.triage.trace.Conversion;
import dev.vigil.triage.trace.Converter;
import dev.vigil.triage.trace.Edge;
import dev.vigil.triage.trace.FindingTrace;
import dev.vigil.triage.trace.Spelling;
import dev.vigil.triage.trace.Trace;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** A mark that is being written or edited. */
public final class Draft {
  /** How far a mark on one of Vigil's findings reaches. */
  public enum Scope {
    PROJECT,
    FILE,
    FUNCTION
  }

  private final ObjectNode json;

  private Draft(ObjectNode json) {
    this.json = json;
  }

  public static Draft of(Mark mark) {
    return new Draft(mark.json().deepCopy());
  }

  static Draft blank() {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("version", Mark.VERSION);
    return new Draft(json)
        .verdict(Judgement.Kind.FALSE_POSITIVE)
        .comment("")
        .conversion(Conversion.MODEL_FUNCTIONS)
        .comparison(Comparison.EQUAL)
        .similarity(Comparison.IDENTICAL);
  }

  /**
   * Calls a trace a false positive. Most of Vigil's findings have no call at all, so their marks
   * also hold the rule and the descriptions, and stay in their file if they are {@link #isVague}.
   *
   * @param origin the trace's name, which starts with an absolute path
   */
  public static Draft of(Trace trace, String origin, MarkFolder folder) {
    Draft draft = blank().set("origin", folder.relative(origin));
    String rule = trace.attributes().get(FindingTrace.RULE);
    if (rule != null) {
      draft.options(List.of(Converter.Option.NOTES, Converter.Option.WARNINGS));
      draft.where(FindingTrace.RULE, List.of(rule));
    }
    draft.convert(trace);
    return rule != null && isVague(trace) ? draft.scope(Scope.FILE, trace, folder) : draft;
  }

  /** Whether a finding has only its last step, such as "'p' is null", which fits far too much. */
  public static boolean isVague(Trace finding) {
    return finding.edges().stream()
        .noneMatch(
            edge ->
                edge.note() != null || (edge.enters() != null && edge.role() != Edge.Role.ENTRY));
  }

  public Draft verdict(Judgement.Kind verdict) {
    return set("verdict", Spelling.of(verdict));
  }

  public Draft comment(String comment) {
    return set("comment", comment);
  }

  /** The trace must then be {@link #convert}ed again. */
  public Draft conversion(Conversion conversion) {
    return set("conversion", Spelling.of(conversion));
  }

  /** The trace must then be {@link #convert}ed again. */
  public Draft options(Collection<Converter.Option> options) {
    return set("options", options.stream().map(Spelling::of).toList());
  }

  /** The trace must then be {@link #convert}ed again. */
  public Draft modelFunctions(List<String> names) {
    return set("additionalModelFunctions", names);
  }

  public Draft comparison(Comparison comparison) {
    return set("comparison", Spelling.of(comparison));
  }

  public Draft similarity(int percent) {
    return set("similarity", percent);
  }

  /** Limits the mark to the file or function of a finding, or lifts that limit. */
  public Draft scope(Scope scope, Trace finding, MarkFolder folder) {
    List<String> limits = List.of(FindingTrace.FILE, FindingTrace.FUNCTION);
    json.withArrayProperty("where")
        .removeIf(old -> limits.contains(old.path("attribute").asText()));
    Map<String, String> attributes = finding.attributes();
    if (scope != Scope.PROJECT) {
      where(
          FindingTrace.FILE,
          List.of(folder.relative(attributes.getOrDefault(FindingTrace.FILE, ""))));
    }
    if (scope == Scope.FUNCTION) {
      where(FindingTrace.FUNCTION, List.of(attributes.getOrDefault(FindingTrace.FUNCTION, "")));
    }
    return this;
  }

  /** Replaces the edited trace by this one, under the mark's conversion. */
  public Draft convert(Trace trace) {
    trace(Elements.write(Mark.converter(json).convert(trace)));
    return trace.attributes().containsKey(Trace.WITNESS_TYPE) ? forWitnessesIfEmpty() : this;
  }

  /** Most of Vigil's findings have no call, so a witness's empty call tree would hide them all. */
  Draft forWitnessesIfEmpty() {
    boolean isLimited =
        json.path("where").findValuesAsText("attribute").contains(Trace.WITNESS_TYPE);
    if (trace().isEmpty() && !isLimited) {
      where(Trace.WITNESS_TYPE, List.of(Trace.VIOLATION));
    }
    return this;
  }

  public List<String> trace() {
    return Mark.texts(json.path("trace"));
  }

  public Draft trace(List<String> elements) {
    json.remove("trace");
    fill(json.putArray("trace"), elements);
    return this;
  }

  /** Returns the new condition, which asks for one of the values. */
  ObjectNode where(String attribute, List<String> values) {
    ObjectNode condition = json.withArrayProperty("where").addObject().put("attribute", attribute);
    fill(condition.putArray("values"), values);
    return condition;
  }

  Draft set(String member, String value) {
    json.put(member, value);
    return this;
  }

  Draft set(String member, int value) {
    json.put(member, value);
    return this;
  }

  Draft set(String member, List<String> values) {
    if (values.isEmpty()) {
      json.remove(member);
    } else {
      fill(json.putArray(member), values);
    }
    return this;
  }

  private static void fill(ArrayNode array, List<String> values) {
    values.forEach(array::add);
  }

  /** The mark that the file would hold. Nothing is written. */
  public Mark toMark(Path file) throws BrokenMark {
    return Mark.parse(file, text());
  }

  /** An element a line, so that edits and their diffs are small. The trace comes last. */
  String text() {
    DefaultIndenter lines = new DefaultIndenter("  ", "\n");
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withArrayEmptySeparator("");
    DefaultPrettyPrinter printer =
        new DefaultPrettyPrinter(separators).withArrayIndenter(lines).withObjectIndenter(lines);
    try {
      return new ObjectMapper().writer(printer).writeValueAsString(trace(trace()).json) + "\n";
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
