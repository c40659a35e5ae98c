package dev.vigil.report;

import dev.vigil.source.Problem;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All that came of one input.
 *
 * @param reason why no function was looked at; otherwise empty
 * @param functions the names of those that were analysed
 * @param problems compile errors, limits and advice, none of which stopped the analysis
 * @param errors faults in the settings, monitors, specs and build files that apply to the file
 * @param analyses those that go through all of its functions
 */
public record FileResult(
    String file,
    Outcome outcome,
    String reason,
    List<String> functions,
    List<Rated> findings,
    List<Problem> problems,
    List<Problem> errors,
    Conclusions conclusions,
    Set<Analysis> analyses) {

  public enum Outcome {
    ANALYSED,
    SKIPPED,
    EXCLUDED
  }

  /** A finding with the severity that the settings give its rule, and what triage made of it. */
  public record Rated(Finding finding, Severity severity, Review review) {
    public Rated(Finding finding, Severity severity) {
      this(finding, severity, Review.NONE);
    }

    public Rated reviewed(Review review) {
      return new Rated(finding, severity, review);
    }
  }

  public static FileResult skipped(String file, String reason) {
    return empty(file, Outcome.SKIPPED, reason);
  }

  public static FileResult empty(String file, Outcome outcome, String reason) {
    return new FileResult(
        file,
        outcome,
        reason,
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        Conclusions.NONE,
        Set.of());
  }

  public FileResult withErrors(List<Problem> errors) {
    return new FileResult(
        file, outcome, reason, functions, findings, problems, errors, conclusions, analyses);
  }

  public FileResult withFindings(List<Rated> findings) {
    return new FileResult(
        file, outcome, reason, functions, findings, problems, errors, conclusions, analyses);
  }

  public FileResult withProblem(Problem problem) {
    List<Problem> more = Stream.concat(Stream.of(problem), problems.stream()).toList();
    return new FileResult(
        file, outcome, reason, functions, findings, more, errors, conclusions, analyses);
  }
}
