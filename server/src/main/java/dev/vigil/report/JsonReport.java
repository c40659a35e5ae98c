package dev.vigil.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.vigil.report.FileResult.Rated;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;

/** Writes a report as the JSON that scripts read. */
public final class JsonReport {
  private interface Members<T> {
    void write(T value) throws IOException;
  }

  private final JsonGenerator json;
  private final Path workingDirectory;

  private JsonReport(JsonGenerator json, Path workingDirectory) {
    this.json = json;
    this.workingDirectory = workingDirectory;
  }

  public static void write(Report report, Path workingDirectory, Writer out) throws IOException {
    try (JsonGenerator json = JsonOutput.generator(out)) {
      new JsonReport(json, workingDirectory).report(report);
    }
    out.write('\n');
  }

  private void report(Report report) throws IOException {
    json.writeStartObject();
    list("findings", report.findings(), this::finding);
    list("hidden", report.hidden(), this::finding);
    Conclusions conclusions = report.conclusions();
    list("functions", conclusions.verdicts(), this::verdict);
    list("assertions", conclusions.assertions(), this::assertion);
    list("invariants", conclusions.invariants(), this::invariant);
    list("properties", conclusions.properties(), this::property);
    if (!conclusions.explorations().isEmpty()) {
      list("explorations", conclusions.explorations(), this::exploration);
    }
    list("skipped", report.skipped(), this::skipped);
    list("problems", report.problems(), this::problem);
    list("errors", report.errors(), this::problem);
    json.writeObjectFieldStart("analysed");
    json.writeNumberField("files", report.files());
    json.writeNumberField("functions", report.functions());
    json.writeEndObject();
    json.writeEndObject();
  }

  private void finding(Rated rated) throws IOException {
    Finding finding = rated.finding();
    json.writeStringField("id", finding.id());
    json.writeStringField("rule", finding.rule());
    json.writeStringField("severity", rated.severity().label());
    location(finding.location());
    json.writeStringField("function", finding.function());
    json.writeStringField("message", finding.message());
    list("trace", finding.trace(), this::step);
    if (!finding.inputs().isEmpty()) {
      strings("inputs", finding.inputs());
    }
    review(rated.review());
  }

  private void review(Review review) throws IOException {
    json.writeNumberField("count", review.count());
    if (review.count() > 1) {
      list("duplicates", review.duplicates(), this::sighting);
    }
    if (!review.judgements().isEmpty()) {
      list("judgements", review.judgements(), this::judgement);
    }
    if (review.known()) {
      json.writeBooleanField("inBaseline", true);
    }
  }

  private void sighting(Review.Sighting sighting) throws IOException {
    location(sighting.location());
    json.writeStringField("function", sighting.function());
    json.writeStringField("input", Display.path(sighting.input(), workingDirectory));
  }

  private void judgement(Review.Judgement judgement) throws IOException {
    json.writeStringField("verdict", judgement.kind().label());
    json.writeStringField("reason", judgement.reason());
    location(judgement.source());
  }

  private void verdict(Verdict verdict) throws IOException {
    location(verdict.location());
    json.writeStringField("name", verdict.function());
    json.writeStringField("verdict", verdict.kind().label());
    strings("preconditions", verdict.preconditions());
    grounds(verdict.assumptions(), verdict.reason());
  }

  private void assertion(Assertion assertion) throws IOException {
    location(assertion.location());
    json.writeStringField("function", assertion.function());
    json.writeStringField("verdict", assertion.status().label());
    grounds(assertion.assumptions(), assertion.reason());
  }

  private void invariant(Invariant invariant) throws IOException {
    location(invariant.location());
    json.writeStringField("function", invariant.function());
    json.writeStringField("text", invariant.text());
    strings("assumptions", invariant.assumptions());
  }

  private void property(Property property) throws IOException {
    location(property.location());
    json.writeStringField("function", property.function());
    json.writeStringField("formula", property.formula());
    json.writeStringField("verdict", property.status().label());
    json.writeBooleanField("confirmed", property.confirmed());
    json.writeNumberField("states", property.states());
    grounds(property.assumptions(), property.reason());
  }

  private void exploration(Exploration exploration) throws IOException {
    location(exploration.location());
    json.writeStringField("function", exploration.function());
    json.writeFieldName("explored");
    json.writeRawValue(exploration.json());
  }

  private void grounds(List<String> assumptions, String reason) throws IOException {
    strings("assumptions", assumptions);
    json.writeStringField("reason", reason);
  }

  private void strings(String name, List<String> values) throws IOException {
    json.writeFieldName(name);
    json.writeArray(values.toArray(String[]::new), 0, values.size());
  }

  private void step(Finding.Step step) throws IOException {
    location(step.location());
    json.writeStringField("message", step.message());
    json.writeNumberField("depth", step.depth());
  }

  private void skipped(FileResult result) throws IOException {
    json.writeStringField("file", Display.path(result.file(), workingDirectory));
    json.writeStringField("reason", result.reason());
  }

  private void problem(Problem problem) throws IOException {
    location(problem.location());
    json.writeStringField("message", problem.message());
  }

  private void location(Location location) throws IOException {
    json.writeStringField("file", Display.path(location.file(), workingDirectory));
    json.writeNumberField("line", location.line());
    json.writeNumberField("column", location.column());
    json.writeNumberField("endLine", location.endLine());
    json.writeNumberField("endColumn", location.endColumn());
  }

  private <T> void list(String name, List<T> values, Members<T> members) throws IOException {
    json.writeArrayFieldStart(name);
    for (T value : values) {
      json.writeStartObject();
      members.write(value);
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
