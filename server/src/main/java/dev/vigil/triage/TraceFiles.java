package dev.vigil.triage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vigil.report.Finding;
import dev.vigil.source.IoErrors;
import dev.vigil.source.JsonFile;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import dev.vigil.source.SourceText;
import dev.vigil.triage.ci.SarifLog;
import dev.vigil.triage.ci.SourceRoot;
import dev.vigil.triage.trace.Trace;
import dev.vigil.triage.witness.Witnesses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the files that hold traces: witnesses, and Vigil's results as JSON or SARIF. */
public final class TraceFiles {
  private static final Pattern RESULTS = Pattern.compile("(?i)\\.(json|sarif)$");

  private final Path workingDirectory;
  private final Witnesses witnesses;

  public TraceFiles(Path workingDirectory) {
    this.workingDirectory = workingDirectory;
    this.witnesses = new Witnesses(workingDirectory);
  }

  public static boolean mayHoldTraces(Path file) {
    return Witnesses.isNamedLikeOne(file) || RESULTS.matcher(file.toString()).find();
  }

  /** Those directly in a folder, in the order of their names without the endings. */
  public static List<Path> in(Path folder) throws IOException {
    Map<String, Path> sorted = new TreeMap<>();
    try (Stream<Path> entries = Files.list(folder)) {
      entries
          .filter(file -> mayHoldTraces(file) && !Files.isDirectory(file))
          .forEach(file -> sorted.put(Witnesses.stem(file) + "\0" + file.getFileName(), file));
    } catch (IOException e) {
      throw new IOException(folder + ": " + IoErrors.describe(e), e);
    }
    return List.copyOf(sorted.values());
  }

  /**
   * Empty for YAML or JSON that is plainly something else, and has no "witness" in its name.
   *
   * @throws IOException with the cause alone
   */
  public List<NamedTrace> read(Path file) throws IOException {
    Optional<List<NamedTrace>> traces;
    try {
      if (Files.exists(file) && !Files.isRegularFile(file)) {
        throw new IOException("not a regular file");
      }
      traces = Witnesses.isNamedLikeOne(file) ? witnesses(file) : results(file);
    } catch (IOException e) {
      throw new IOException(IoErrors.describe(e), e);
    }
    if (traces.isEmpty() && Witnesses.stem(file).toLowerCase(Locale.ROOT).contains("witness")) {
      throw new IOException("it holds neither a violation witness nor Vigil's results");
    }
    return traces.orElse(List.of());
  }

  private Optional<List<NamedTrace>> witnesses(Path file) throws IOException {
    List<Trace> traces = witnesses.read(file);
    List<NamedTrace> named = new ArrayList<>();
    for (Trace trace : traces) {
      String part = traces.size() == 1 ? "" : "#" + (named.size() + 1);
      named.add(new NamedTrace(file + part, trace, null));
    }
    return named.isEmpty() ? Optional.empty() : Optional.of(named);
  }

  private Optional<List<NamedTrace>> results(Path file) throws IOException {
    JsonFile json = JsonFile.parse(file, SourceText.read(file));
    if (!json.problems().isEmpty()) {
      Problem first = json.problems().getFirst();
      throw new IOException("line " + first.location().line() + ": " + first.message());
    }
    Optional<Stream<Finding>> findings =
        json.root().path("findings").isArray()
            ? Optional.of(json.root().path("findings").valueStream().map(this::finding))
            : SarifLog.of(json.root(), SourceRoot.of(workingDirectory, List.of(workingDirectory)))
                .map(log -> log.results().stream().map(SarifLog.Result::finding));
    try {
      return findings.map(
          all -> all.map(one -> NamedTrace.of(file + "#" + one.id(), one)).toList());
    } catch (InvalidPathException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private Finding finding(JsonNode json) {
    return new Finding(
        json.path("id").asText(),
        json.path("rule").asText(),
        location(json),
        json.path("function").asText(),
        json.path("message").asText(),
        json.path("trace")
            .valueStream()
            .map(
                step ->
                    new Finding.Step(
                        location(step), step.path("message").asText(), step.path("depth").asInt()))
            .toList());
  }

  private Location location(JsonNode json) {
    return new Location(
        workingDirectory.resolve(json.path("file").asText()).normalize().toString(),
        json.path("line").asInt(),
        json.path("column").asInt(),
        json.path("endLine").asInt(),
        json.path("endColumn").asInt());
  }
}
