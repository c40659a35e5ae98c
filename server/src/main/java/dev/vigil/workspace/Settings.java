package dev.vigil.workspace;

import dev.vigil.analysis.Budget;
import dev.vigil.report.Analysis;
import dev.vigil.report.Severity;
import dev.vigil.spec.Soundness;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What {@code vigil.json} says, with defaults filled in and paths made absolute.
 *
 * @param rules the severity of each rule that is named; empty for one that is off
 * @param reportsPossible whether to report the monitors' faults that are feasible but not
 *     inevitable
 * @param seconds the wall-clock backstop for one file; empty to let it follow the file's size
 * @param megabytes the engine's memory cap; empty to let it follow the number of threads
 */
public record Settings(
    Map<String, Optional<Severity>> rules,
    boolean reportsPossible,
    Set<Analysis> analyses,
    Exclusions exclusions,
    Build build,
    Specs specs,
    Optional<Path> invariantGrammar,
    boolean verdictHints,
    Budget budget,
    Optional<Integer> seconds,
    Optional<Integer> megabytes) {

  private static final int SECONDS = 120;

  public static final Settings DEFAULT =
      new Settings(
          Map.of(),
          false,
          Set.of(Analysis.values()),
          new Exclusions(List.of()),
          new Build(Optional.empty(), List.of(), List.of()),
          new Specs(List.of(), Soundness.INDEFINITE),
          Optional.empty(),
          false,
          Budget.DEFAULT,
          Optional.empty(),
          Optional.empty());

  /** The settings on which parsing depends. */
  record Build(Optional<Path> database, List<String> cFlags, List<Path> classPath) {}

  /**
   * @param paths of UC-Crux JSON files
   */
  record Specs(List<Path> paths, Soundness soundness) {}

  Optional<Severity> severity(String rule) {
    return rules.getOrDefault(rule, Optional.of(Severity.ERROR));
  }

  int seconds(Path file) {
    return seconds.orElseGet(
        () -> SECONDS * Math.clamp(Math.ceilDiv(file.toFile().length(), 500_000), 1, 100));
  }

  /** The backstop for one analysis of one function, which leaves the file time for the others. */
  Duration functionTime() {
    int all = seconds.orElse(SECONDS);
    return Duration.ofSeconds(Math.max(all / 4, Math.min(all, 10)));
  }

  int megabytes(int threads) {
    return megabytes.orElse(4096 + 512 * threads);
  }
}
