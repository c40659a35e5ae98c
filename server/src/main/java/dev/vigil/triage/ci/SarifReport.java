package dev.vigil.triage.ci;

import dev.vigil.report.FileResult;
import dev.vigil.report.FileResult.Rated;
import dev.vigil.report.Finding;
import dev.vigil.report.JsonOutput;
import dev.vigil.report.Report;
import dev.vigil.report.Review;
import dev.vigil.report.Review.Judgement;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import dev.vigil.triage.trace.FindingTrace;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Writes a report as SARIF 2.1.0. It has the known and the dismissed findings too, each so marked.
 */
public final class SarifReport {
  private static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

  /**
   * What a log says besides the results.
   *
   * @param describe gives a sentence on a rule, or nothing
   * @param compared whether there was a baseline
   */
  public record Context(
      String version, SourceRoot root, UnaryOperator<String> describe, boolean compared) {}

  private final JsonOutput json;
  private final Context context;

  private SarifReport(JsonOutput json, Context context) {
    this.json = json;
    this.context = context;
  }

  public static void write(Report report, Context context, Writer out) throws IOException {
    JsonOutput.write(
        out,
        json -> {
          json.put("$schema", SCHEMA).put("version", "2.1.0");
          json.list("runs", List.of(report), new SarifReport(json, context)::run);
        });
  }

  private void run(Report report) {
    List<Rated> all = Stream.concat(report.findings().stream(), report.hidden().stream()).toList();
    List<String> rules =
        all.stream().map(each -> each.finding().rule()).distinct().sorted().toList();
    json.object("tool", () -> json.object("driver", () -> driver(rules)));
    json.object(
        "originalUriBaseIds",
        () ->
            json.object(
                Sarif.ROOT,
                () -> json.put("uri", context.root().folder().toUri().toASCIIString())));
    json.put("columnKind", "utf16CodeUnits");
    json.list("invocations", List.of(report), this::invocation);
    json.list("results", all, rated -> result(rated, rules));
  }

  private void driver(List<String> rules) {
    json.put("name", Sarif.TOOL).put("version", context.version());
    json.list(
        "rules",
        rules,
        rule -> {
          String description = context.describe().apply(rule);
          json.put("id", rule);
          message("shortDescription", description.isEmpty() ? rule : description);
        });
    json.list("notifications", List.of(Sarif.SKIPPED), id -> json.put("id", id));
  }

  private void invocation(Report report) {
    json.put("executionSuccessful", report.skipped().isEmpty() && report.errors().isEmpty());
    Stream<Runnable> skipped = report.skipped().stream().map(file -> () -> skipped(file));
    Stream<Runnable> problems =
        report.problems().stream().map(problem -> () -> notification("warning", problem));
    json.list(
        "toolExecutionNotifications", Stream.concat(skipped, problems).toList(), Runnable::run);
    json.list(
        "toolConfigurationNotifications", report.errors(), error -> notification("error", error));
  }

  private void skipped(FileResult file) {
    json.object("descriptor", () -> json.put("id", Sarif.SKIPPED));
    notification("error", new Problem(Location.at(file.file(), 1, 1), file.reason()));
  }

  private void notification(String level, Problem problem) {
    json.put("level", level);
    message("message", problem.message());
    json.list("locations", List.of(problem.location()), this::place);
  }

  private void result(Rated rated, List<String> rules) {
    Finding finding = rated.finding();
    Review review = rated.review();
    json.put("ruleId", finding.rule()).put("ruleIndex", rules.indexOf(finding.rule()));
    json.put(
        "level",
        switch (rated.severity()) {
          case ERROR, WARNING -> rated.severity().label();
          case INFO, HINT -> "note";
        });
    message("message", finding.message());
    json.list("locations", List.of(finding.location()), at -> place(at, finding.function()));
    // Consumers differ in which of the two they read.
    for (String member : List.of("fingerprints", "partialFingerprints")) {
      json.object(
          member, () -> json.put(Sarif.FINGERPRINT, Fingerprints.of(finding, context.root())));
    }
    json.list(
        "codeFlows", List.of(finding), _ -> json.list("threadFlows", List.of(finding), this::flow));
    if (context.compared()) {
      json.put("baselineState", review.known() ? "unchanged" : "new");
    }
    json.put("occurrenceCount", review.count());
    if (review.count() > 1) {
      json.list(
          "relatedLocations", review.duplicates().stream().distinct().toList(), this::sighting);
    }
    json.list(
        "suppressions", review.isDismissed() ? review.judgements() : List.of(), this::suppression);
    json.object("properties", () -> properties(rated));
  }

  private void properties(Rated rated) {
    json.put(Sarif.PATH_HASH, Fingerprints.ofPath(rated.finding()));
    json.put(Sarif.END_HASH, Fingerprints.ofEnd(rated.finding()));
    if (rated.review().has(Judgement.Kind.BUG)) {
      json.put("markedAsBug", true);
    }
    if (!rated.finding().inputs().isEmpty()) {
      json.strings("inputs", rated.finding().inputs());
    }
  }

  private void flow(Finding finding) {
    json.list(
        "locations",
        FindingTrace.steps(finding),
        step -> {
          json.put("nestingLevel", step.depth());
          json.object(
              "location",
              () -> {
                place(step.location());
                message("message", step.message());
              });
        });
  }

  private void sighting(Review.Sighting sighting) {
    place(sighting.location(), sighting.function());
    message("message", "also reached from " + context.root().uri(sighting.input()));
  }

  private void suppression(Judgement judgement) {
    json.put("kind", judgement.kind() == Judgement.Kind.SUPPRESSED ? "inSource" : "external");
    json.put("justification", judgement.summary());
    json.object("location", () -> place(judgement.source()));
  }

  private void place(Location location, String function) {
    place(location);
    json.list(
        "logicalLocations",
        List.of(function),
        name -> json.put("fullyQualifiedName", name).put("kind", "function"));
  }

  private void place(Location location) {
    json.object(
        "physicalLocation",
        () -> {
          json.object("artifactLocation", () -> artifact(context.root().uri(location.file())));
          json.object("region", () -> region(location));
        });
  }

  private void artifact(String uri) {
    json.put("uri", uri);
    if (!URI.create(uri).isAbsolute()) {
      json.put("uriBaseId", Sarif.ROOT);
    }
  }

  private void region(Location at) {
    json.put("startLine", Math.max(at.line(), 1)).put("startColumn", Math.max(at.column(), 1));
    json.put("endLine", Math.max(at.endLine(), 1)).put("endColumn", Math.max(at.endColumn(), 1));
  }

  private void message(String member, String text) {
    json.object(member, () -> json.put("text", Sarif.escape(text)));
  }
}
