package dev.vigil.report;

import dev.vigil.report.FileResult.Rated;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;

/** Writes a report as the JSON that scripts read. */
public final class JsonReport {

  private final JsonOutput json;
  private final Path workingDirectory;

  private JsonReport(JsonOutput json, Path workingDirectory) {
    this.json = json;
    this.workingDirectory = workingDirectory;
  }

  public static void write(Report report, Path workingDirectory, Writer out) throws IOException {
    JsonOutput.write(out, json -> new JsonReport(json, workingDirectory).report(report));
  }

  private void report(Report report) {

    json.list("findings", report.findings(), this::finding);
    json.list("hidden", report.hidden(), this::finding);
    Conclusions conclusions = report.conclusions();
    json.list("functions", conclusions.verdicts(), this::verdict);
    json.list("assertions", conclusions.assertions(), this::assertion);
    json.list("invariants", conclusions.invariants(), this::invariant);
    json.list("properties", conclusions.properties(), this::property);
    if (!conclusions.explorations().isEmpty()) {
      json.list("explorations", conclusions.explorations(), this::exploration);
    }
    json.list("skipped", report.skipped(), this::skipped);
    json.list("problems", report.problems(), this::problem);
    json.list("errors", report.errors(), this::problem);
    json.object(
        "analysed",
        () -> {
          json.put("files", report.files());
          json.put("functions", report.functions());
        });
  }

  private void finding(Rated rated) {
    Finding finding = rated.finding();
    json.put("id", finding.id());
    json.put("rule", finding.rule());
    json.put("severity", rated.severity().label());
    location(finding.location());
    json.put("function", finding.function());
    json.put("message", finding.message());
    json.list("trace", finding.trace(), this::step);
    if (!finding.inputs().isEmpty()) {
      json.strings("inputs", finding.inputs());
    }
    review(rated.review());
  }

  private void review(Review review) {
    json.put("count", review.count());
    if (review.count() > 1) {
      json.list("duplicates", review.duplicates(), this::sighting);
    }
    if (!review.judgements().isEmpty()) {
      json.list("judgements", review.judgements(), this::judgement);
    }
    if (review.known()) {
      json.put("inBaseline", true);
    }
  }

  private void sighting(Review.Sighting sighting) {
    location(sighting.location());
    json.put("function", sighting.function());
    json.put("input", Display.path(sighting.input(), workingDirectory));
  }

  private void judgement(Review.Judgement judgement) {
    json.put("verdict", judgement.kind().label());
    json.put("reason", judgement.reason());
    location(judgement.source());
  }

  private void verdict(Verdict verdict) {
    location(verdict.location());
    json.put("name", verdict.function());
    json.put("verdict", verdict.kind().label());
    json.strings("preconditions", verdict.preconditions());
    grounds(verdict.assumptions(), verdict.reason());
  }

  private void assertion(Assertion assertion) {
    location(assertion.location());
    json.put("function", assertion.function());
    json.put("verdict", assertion.status().label());
    grounds(assertion.assumptions(), assertion.reason());
  }

  private void invariant(Invariant invariant) {
    location(invariant.location());
    json.put("function", invariant.function());
    json.put("text", invariant.text());
    json.strings("assumptions", invariant.assumptions());
  }

  private void property(Property property) {
    location(property.location());
    json.put("function", property.function());
    json.put("formula", property.formula());
    json.put("verdict", property.status().label());
    json.put("confirmed", property.confirmed());
    json.put("states", property.states());
    grounds(property.assumptions(), property.reason());
  }

  private void exploration(Exploration exploration) {
    location(exploration.location());
    json.put("function", exploration.function());
    json.raw("explored", exploration.json());
  }

  private void grounds(List<String> assumptions, String reason) {
    json.strings("assumptions", assumptions);
    json.put("reason", reason);
  }

  private void step(Finding.Step step) {
    location(step.location());
    json.put("message", step.message());
    json.put("depth", step.depth());
  }

  private void skipped(FileResult result) {
    json.put("file", Display.path(result.file(), workingDirectory));
    json.put("reason", result.reason());
  }

  private void problem(Problem problem) {
    location(problem.location());
    json.put("message", problem.message());
  }

  private void location(Location location) {
    json.put("file", Display.path(location.file(), workingDirectory));
    json.put("line", location.line());
    json.put("column", location.column());
    json.put("endLine", location.endLine());
    json.put("endColumn", location.endColumn());
  }
}
