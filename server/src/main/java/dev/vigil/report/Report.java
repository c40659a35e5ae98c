package dev.vigil.report;

import static java.util.Comparator.comparing;

import dev.vigil.report.FileResult.Outcome;
import dev.vigil.report.FileResult.Rated;
import dev.vigil.source.Problem;
import java.util.List;
import java.util.stream.Stream;

/**
 * The results of a run, in an order that does not depend on how the work was scheduled.
 *
 * @param files how many were analysed
 * @param hidden the findings that are dismissed, or that the baseline has
 * @param errors faults in settings, monitors, specs and build files
 */
public record Report(
    int files,
    int functions,
    List<Rated> findings,
    List<Rated> hidden,
    List<FileResult> skipped,
    List<Problem> problems,
    List<Problem> errors,
    Conclusions conclusions) {

  public static Report of(List<FileResult> results, List<Problem> otherErrors) {
    List<FileResult> sorted = results.stream().sorted(comparing(FileResult::file)).toList();
    List<Rated> all = sorted.stream().flatMap(result -> result.findings().stream()).toList();
    return new Report(
        (int) sorted.stream().filter(result -> result.outcome() == Outcome.ANALYSED).count(),
        sorted.stream().mapToInt(result -> result.functions().size()).sum(),
        all.stream().filter(rated -> rated.review().isShown()).toList(),
        all.stream().filter(rated -> !rated.review().isShown()).toList(),
        sorted.stream().filter(result -> result.outcome() == Outcome.SKIPPED).toList(),
        sorted.stream().flatMap(result -> result.problems().stream()).distinct().toList(),
        Stream.concat(otherErrors.stream(), sorted.stream().flatMap(each -> each.errors().stream()))
            .distinct()
            .sorted(comparing(Problem::location).thenComparing(Problem::message))
            .toList(),
        Conclusions.joined(sorted.stream().map(FileResult::conclusions).toList()));
  }

  /** Such as "1 file" or "2 files". */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
