package dev.vigil.report;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;

/** Writes the results of {@code vigil invariants}. */
public final class SolutionReport {
  private SolutionReport() {}

  public static String line(Solution solution, Path workingDirectory) {
    Solution.Answer answer = solution.answer();
    return Display.harmless(
        "%s: %s: %s"
            .formatted(
                Display.path(solution.file(), workingDirectory),
                answer.verdict().label(),
                answer.invariant() + answer.reason()));
  }

  public static void writeJson(List<Solution> solutions, Path workingDirectory, Writer out)
      throws IOException {
    try (JsonGenerator json = JsonOutput.generator(out)) {
      json.writeStartObject();
      json.writeArrayFieldStart("problems");
      for (Solution solution : solutions) {
        json.writeStartObject();
        json.writeStringField("vc", Display.path(solution.file(), workingDirectory));
        json.writeStringField("verdict", solution.answer().verdict().label());
        json.writeStringField("invariant", solution.answer().invariant());
        json.writeStringField("smt", solution.answer().smt());
        json.writeStringField("reason", solution.answer().reason());
        json.writeNumberField("seconds", solution.seconds());
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeArrayFieldStart("skipped");
      for (Solution solution : solutions.stream().filter(Solution::isSkipped).toList()) {
        json.writeStartObject();
        json.writeStringField("file", Display.path(solution.file(), workingDirectory));
        json.writeStringField("reason", solution.error());
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    out.write('\n');
  }
}
