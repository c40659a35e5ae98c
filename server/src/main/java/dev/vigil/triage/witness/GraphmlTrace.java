package dev.vigil.triage.witness;

import dev.vigil.triage.trace.Edge;
import dev.vigil.triage.trace.Trace;
import dev.vigil.triage.witness.Graph.Arc;
import dev.vigil.triage.witness.Graph.Datum;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a graph's edges as a trace, in file order: the graph is never walked. */
final class GraphmlTrace {
  static final String DEFAULT_WARNING = "Property violation";

  private static final String BEFORE_ENTRY = "decl";
  private static final Pattern PARENTHESISED = Pattern.compile("[^(]*\\((.+)\\)");

  /** The data of one edge. */
  private static final class Fields {
    final List<Description> descriptions = new ArrayList<>();
    Edge.Role role = Edge.Role.PLAIN;
    String thread = Edge.MAIN_THREAD;
    String file = "";
    @Nullable String source;
    @Nullable String assumption;
    @Nullable String enters;
    @Nullable String leaves;
    @Nullable Boolean branch;
    int line;
    int startOffset;
    int endOffset;
  }

  private final Path witness;
  private final ProgramFiles programFiles;
  private final Map<String, String> attributes = new LinkedHashMap<>();
  private final Map<String, Optional<ProgramFile>> filesByName = new HashMap<>();
  private final Map<String, ProgramFile> usedFiles = new LinkedHashMap<>();
  private final Specification specification;
  private final String programName;
  private final String defaultName;
  private String lastName = "";
  private @Nullable String firstFunction;
  private boolean entered;
  private boolean startsAtNamedEntry;
  private boolean hasThreadIds;
  private boolean hasSourceCode;

  private GraphmlTrace(Graph graph, Path witness, ProgramFiles programFiles) {
    this.witness = witness;
    this.programFiles = programFiles;
    graph.data().forEach(datum -> attributes.put(datum.key(), datum.value().strip()));
    this.specification =
        Specification.of(
            graph.data().stream()
                .filter(datum -> datum.key().equals("specification"))
                .map(Datum::value)
                .toList());
    this.programName = attributes.getOrDefault("programfile", "");
    this.defaultName = graph.defaultFile().strip();
  }

  static Trace of(Graph graph, Path witness, ProgramFiles programFiles) throws BrokenWitness {
    return new GraphmlTrace(graph, witness, programFiles).read(graph.arcs());
  }

  /** Empties the queue as it goes, so that a huge witness is not held twice. */
  private Trace read(Deque<Arc> arcs) throws BrokenWitness {
    String type = attributes.getOrDefault(Trace.WITNESS_TYPE, "");
    if (!type.equals(Trace.VIOLATION)) {
      throw new BrokenWitness(
          type.isEmpty()
              ? "it has no witness-type"
              : "it is a " + type + ", not a " + Trace.VIOLATION);
    }
    List<Edge> all = new ArrayList<>();
    while (!arcs.isEmpty()) {
      Fields fields = fields(arcs.remove());
      Edge edge = edge(fields);
      fields.descriptions.sort(Comparator.comparing(Description::order));
      fields.descriptions.forEach(each -> all.add(edge.description(each.note(), each.warning())));
      all.add(edge);
    }
    List<Edge> edges = Tidy.edges(all);
    ModelComments comments = new ModelComments(usedFiles, specification);
    edges.replaceAll(comments::noted);
    ensureWarning(edges);
    if (!hasThreadIds && comments.hasThreads()) {
      edges = comments.inThreads(edges);
    } else if (!hasThreadIds && startsAtNamedEntry) {
      for (int i = 0; i < edges.size() && edges.get(i).enters() == null; i++) {
        edges.set(i, edges.get(i).inThread(BEFORE_ENTRY));
      }
    }
    return new Trace(edges, attributes);
  }

  private static void ensureWarning(List<Edge> edges) {
    if (!edges.isEmpty() && edges.stream().allMatch(edge -> edge.warning() == null)) {
      Edge last = edges.removeLast();
      edges.add(last.described(null, last.note() == null ? DEFAULT_WARNING : last.note().text()));
    }
  }

  private Fields fields(Arc arc) throws BrokenWitness {
    Fields fields = new Fields();
    for (Datum datum : arc.data()) {
      String value = datum.value();
      if (value.isEmpty()) {
        if (datum.key().equals("sourcecode")) {
          throw new BrokenWitness(arc.line(), "an edge's sourcecode is empty");
        }
        continue;
      }
      switch (datum.key()) {
        case "sourcecode" -> fields.source = value;
        case "assumption" -> fields.assumption = value;
        case "originfile" -> fields.file = value.strip();
        case "startline" -> fields.line = number(arc, datum);
        case "startoffset" -> fields.startOffset = number(arc, datum);
        case "endoffset" -> fields.endOffset = number(arc, datum);
        case "enterFunction" -> enter(fields, mention(value));
        case "returnFrom" -> fields.leaves = mention(value);
        case "assumption.scope" -> mention(value);
        case "note", "warning" ->
            fields.descriptions.add(Description.parse(datum.key().equals("note"), value));
        case "control" -> {
          if (List.of("condition-true", "condition-false").contains(value.strip())) {
            fields.branch = value.contains("true");
          }
        }
        case "threadId" -> {
          fields.thread = entered ? value.strip() : BEFORE_ENTRY;
          hasThreadIds = true;
        }
        default -> {}
      }
    }
    hasSourceCode |= fields.source != null;
    return fields;
  }

  private static int number(Arc arc, Datum datum) throws BrokenWitness {
    try {
      return Integer.parseInt(datum.value().strip());
    } catch (NumberFormatException e) {
      throw new BrokenWitness(arc.line(), datum.key() + " '" + datum.value() + "' is no number");
    }
  }

  private String mention(String written) {
    String function = written.strip();
    if (firstFunction == null && !specification.modelFunctions().containsKey(function)) {
      firstFunction = function;
    }
    return function;
  }

  private void enter(Fields fields, String function) {
    boolean isNamedEntry = function.equals(firstFunction) && function.equals(specification.entry());
    if (!entered) {
      startsAtNamedEntry = isNamedEntry;
    }
    if (!entered || isNamedEntry) {
      fields.role = Edge.Role.ENTRY;
    }
    entered = true;
    fields.enters = function;
  }

  private Edge edge(Fields fields) {
    String text = Tidy.text(text(fields), fields.branch != null);
    ProgramFile.Origin place = place(fields);
    return new Edge(
        fields.role,
        fields.thread,
        text,
        fields.enters,
        fields.leaves,
        fields.branch,
        null,
        null,
        place.file(),
        place.line());
  }

  /** Names a source that exists where there is one, since its comments then apply. */
  private ProgramFile.Origin place(Fields fields) {
    Optional<ProgramFile.Origin> origin =
        file(programName)
            .flatMap(program -> program.origin(fields.line))
            .filter(original -> file(original.file()).isPresent());
    String own = origin.map(ProgramFile.Origin::file).orElse(fields.file);
    for (String name : List.of(own, defaultName, lastName, programName)) {
      Optional<ProgramFile> file = file(name);
      if (file.isPresent()) {
        lastName = name;
        usedFiles.put(name, file.get());
        return origin.orElse(new ProgramFile.Origin(name, fields.line));
      }
    }
    return new ProgramFile.Origin(fields.file, fields.line);
  }

  private Optional<ProgramFile> file(String name) {
    return name.isEmpty()
        ? Optional.empty()
        : filesByName.computeIfAbsent(name, _ -> programFiles.find(name, witness));
  }

  private String text(Fields fields) {
    if (fields.source != null) {
      return fields.source;
    }
    if (fields.enters != null || fields.leaves != null) {
      return Objects.requireNonNullElse(fields.enters, "return");
    }
    if (hasSourceCode) {
      return "";
    }
    if (fields.assumption != null) {
      return fields.assumption;
    }
    Optional<ProgramFile> file =
        fields.startOffset != 0
            ? file(programName).or(() -> file(fields.file))
            : file(fields.file).or(() -> file(programName));
    if (fields.line == 0 || file.isEmpty()) {
      return "";
    }
    String text = programText(fields, file.get());
    return fields.branch != null && !fields.branch ? "!(" + text + ")" : text;
  }

  private static String programText(Fields fields, ProgramFile file) {
    if (fields.startOffset != 0) {
      return file.between(fields.startOffset, Math.max(fields.startOffset, fields.endOffset));
    }
    String line = file.line(fields.line).strip();
    Matcher condition = PARENTHESISED.matcher(line);
    return fields.branch != null && condition.lookingAt() ? condition.group(1) : line;
  }
}
