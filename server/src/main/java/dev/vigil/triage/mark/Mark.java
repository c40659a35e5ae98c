package dev.vigil.triage.mark;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vigil.report.Review.Judgement;
import dev.vigil.source.IoErrors;
import dev.vigil.source.JsonFile;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import dev.vigil.source.SourceText;
import dev.vigil.triage.trace.Alphabet;
import dev.vigil.triage.trace.Comparison;
import dev.vigil.triage.trace.Conversion;
import dev.vigil.triage.trace.Converter;
import dev.vigil.triage.trace.Element;
import dev.vigil.triage.trace.FindingTrace;
import dev.vigil.triage.trace.ModelFunctions;
import dev.vigil.triage.trace.Spelling;
import dev.vigil.triage.trace.Strand;
import dev.vigil.triage.trace.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A verdict on one trace, which applies to every trace like it. */
public final class Mark {
  static final int VERSION = 1;
  static final String ENDING = ".json";

  private final Path file;
  private final JsonFile json;
  private final Converter converter;
  private final Comparison comparison;
  private final List<Condition> conditions = new ArrayList<>();
  private final List<Element> elements = new ArrayList<>();

  private Mark(Path file, JsonFile json) throws BrokenMark {
    this.file = file;
    this.json = json;
    JsonNode root = json.root();
    this.converter = member("/additionalModelFunctions", () -> converter(root));
    this.comparison = Comparison.parse(root.path("comparison").asText("equal"));
    for (int i = 0; i < root.path("where").size(); i++) {
      JsonNode condition = root.path("where").path(i);
      conditions.add(member("/where/" + i, () -> Condition.of(condition)));
    }
    List<String> lines = trace();
    int threads = 0;
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      int thread = threads;
      if (line.strip().equals(Elements.THREAD)) {
        threads++;
      } else {
        elements.add(member("/trace/" + i, () -> Elements.parse(line, thread)));
      }
    }
  }

  public static Mark read(Path file) throws BrokenMark {
    try {
      return parse(file, SourceText.read(file));
    } catch (BrokenMark e) {
      throw e;
    } catch (IOException e) {
      throw new BrokenMark(new Problem(Location.at(file.toString(), 1, 1), IoErrors.describe(e)));
    }
  }

  static Mark parse(Path file, String text) throws BrokenMark {
    JsonFile json = JsonFile.parse(file, text, "/schemas/mark.schema.json");
    if (json.root().path("version").asInt() > VERSION) {
      throw new BrokenMark(json.problem("/version", "it is in the format of a later Vigil"));
    }
    if (!json.problems().isEmpty()) {
      throw new BrokenMark(json.problems().getFirst());
    }
    return new Mark(file, json);
  }

  static Converter converter(JsonNode root) {
    return new Converter(
        Spelling.parse(Conversion.class, root.path("conversion").asText("model functions")),
        new ModelFunctions(
            texts(root.path("additionalModelFunctions")), root.path("noteLevel").asInt(1)),
        Set.copyOf(texts(root.path("droppedFunctions"))),
        texts(root.path("options")).stream()
            .map(option -> Spelling.parse(Converter.Option.class, option))
            .collect(Collectors.toSet()));
  }

  static List<String> texts(JsonNode array) {
    return array.valueStream().map(JsonNode::asText).toList();
  }

  private <T> T member(String pointer, Supplier<T> reader) throws BrokenMark {
    try {
      return reader.get();
    } catch (IllegalArgumentException e) {
      throw new BrokenMark(
          json.problem(pointer, String.valueOf(e.getMessage()).split("\\R", 2)[0]));
    }
  }

  public Path file() {
    return file;
  }

  public String name() {
    String name = String.valueOf(file.getFileName());
    return name.substring(0, name.length() - ENDING.length());
  }

  public Judgement judgement() {
    return new Judgement(
        Spelling.parse(Judgement.Kind.class, json.root().path("verdict").asText()),
        json.root().path("comment").asText(),
        Location.at(file.toString(), 1, 1));
  }

  /** The trace that was judged, relative to the mark's project; may be empty. */
  public String origin() {
    return json.root().path("origin").asText();
  }

  /** The edited trace, an element a line. */
  public List<String> trace() {
    return texts(json.root().path("trace"));
  }

  /** Such as "model functions, equal, 100%". */
  public String method() {
    return "%s, %s, %d%%"
        .formatted(Spelling.of(converter.conversion()), Spelling.of(comparison), similarity());
  }

  public boolean covers(Trace trace) {
    return !new Marks(List.of(this)).covering(trace).isEmpty();
  }

  JsonNode json() {
    return json.root();
  }

  Converter converter() {
    return converter;
  }

  List<Strand> strands(Alphabet alphabet) {
    return alphabet.strands(Elements.comparable(elements));
  }

  boolean isEquivalent(List<Strand> own, List<Strand> other) {
    return comparison.holds(own, other, similarity());
  }

  boolean fits(Trace trace) {
    Map<String, String> attributes = trace.attributes();
    for (Condition condition : conditions) {
      if (condition.attribute().equals(FindingTrace.FILE)) {
        attributes = new HashMap<>(trace.attributes());
        attributes.computeIfPresent(
            FindingTrace.FILE, (_, path) -> MarkFolder.relative(file, path));
      }
      if (!condition.holds(attributes)) {
        return false;
      }
    }
    return true;
  }

  private int similarity() {
    return json.root().path("similarity").asInt(Comparison.IDENTICAL);
  }
}
