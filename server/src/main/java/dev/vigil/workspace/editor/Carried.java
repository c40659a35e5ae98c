package dev.vigil.workspace.editor;

import static java.util.stream.Collectors.toSet;

import dev.vigil.report.Conclusions;
import dev.vigil.report.FileResult;
import dev.vigil.report.FileResult.Rated;
import dev.vigil.report.Finding;
import dev.vigil.source.Problem;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the deep analyses said of the last text about functions that an edit has left alone, moved
 * to its new lines. It stands in until they have been analysed again, so that nothing flickers.
 */
final class Carried {
  private final Set<String> functions;
  private final List<Rated> findings;
  private final Conclusions conclusions;
  private final List<Problem> problems;
  private final List<Problem> errors;

  static Carried nothing(String file) {
    return new Carried(
        FileResult.empty(file, FileResult.Outcome.ANALYSED, ""),
        Set.of(),
        new TextChange(file, 1, 1, 0));
  }

  /**
   * @param deep the last result, less what the monitors gave
   * @param functions those for which it was finished, and still is likely to hold
   */
  Carried(FileResult deep, Set<String> functions, TextChange change) {
    this.functions = new HashSet<>(functions);
    this.findings =
        deep.findings().stream()
            .filter(rated -> functions.contains(rated.finding().function()))
            .map(rated -> new Rated(rated.finding().moved(change::moved), rated.severity()))
            .toList();
    this.conclusions = deep.conclusions().about(functions::contains).moved(change::moved);
    this.problems = moved(deep.problems(), change);
    this.errors = moved(deep.errors(), change);
  }

  private static List<Problem> moved(List<Problem> problems, TextChange change) {
    return problems.stream()
        .filter(problem -> !change.covers(problem.location()))
        .map(problem -> new Problem(change.moved(problem.location()), problem.message()))
        .toList();
  }

  boolean covers(String function) {
    return functions.contains(function);
  }

  void drop(String function) {
    functions.remove(function);
  }

  int diagnostics() {
    return findings.size() + problems.size() + errors.size();
  }

  /**
   * @param monitors what they gave for the new text
   * @param fresh that, and what has been added to it
   */
  FileResult fillIn(FileResult monitors, FileResult fresh) {
    Set<String> monitorIds =
        monitors.findings().stream().map(rated -> rated.finding().id()).collect(toSet());
    Stream<Rated> current =
        fresh.findings().stream()
            .filter(
                rated ->
                    monitorIds.contains(rated.finding().id())
                        || !covers(rated.finding().function()));
    return new FileResult(
        fresh.file(),
        fresh.outcome(),
        fresh.reason(),
        fresh.functions(),
        Stream.concat(
                current, findings.stream().filter(rated -> covers(rated.finding().function())))
            .sorted(Comparator.comparing(Rated::finding, Finding.ORDER))
            .toList(),
        Stream.concat(fresh.problems().stream(), problems.stream()).distinct().toList(),
        Stream.concat(fresh.errors().stream(), errors.stream()).distinct().toList(),
        Conclusions.joined(
            List.of(
                fresh.conclusions().about(function -> !covers(function)),
                conclusions.about(this::covers))),
        fresh.analyses());
  }
}
