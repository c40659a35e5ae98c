package dev.vigil.report;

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
    List<Solution> skipped = solutions.stream().filter(Solution::isSkipped).toList();
    JsonOutput.write(
        out,
        json -> {
          json.list(
              "problems",
              solutions,
              solution ->
                  json.put("vc", Display.path(solution.file(), workingDirectory))
                      .put("verdict", solution.answer().verdict().label())
                      .put("invariant", solution.answer().invariant())
                      .put("smt", solution.answer().smt())
                      .put("reason", solution.answer().reason())
                      .put("seconds", solution.seconds()));
          json.list(
              "skipped",
              skipped,
              solution ->
                  json.put("file", Display.path(solution.file(), workingDirectory))
                      .put("reason", solution.error()));
        });
  }
}
