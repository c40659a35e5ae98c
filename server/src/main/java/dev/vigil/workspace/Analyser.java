package dev.vigil.workspace;

import dev.vigil.analysis.monitor.MonitorAnalysis;
import dev.vigil.frontend.Lowered;
import dev.vigil.ir.Function;
import dev.vigil.report.FileResult;
import dev.vigil.report.FileResult.Outcome;
import dev.vigil.report.FileResult.Rated;
import dev.vigil.report.Finding;
import dev.vigil.source.Cancellation;
import dev.vigil.source.FileKind;
import dev.vigil.source.Problem;
import dev.vigil.workspace.engine.Event;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/**
 * Runs the analyses on a lowered file and applies the settings to what they find. The editor and
 * the command line agree because both come through here.
 *
 * @param entryPoints the functions to report on; empty for all
 */
record Analyser(CheckerCache checkers, Set<String> entryPoints, int threads) {
  static final String UNKNOWN_KIND = "not a .c, .i, .h or .java file";

  static String exclusion(Setup setup) {
    return "excluded by " + setup.root().resolve(FileKind.SETTINGS_NAME);
  }

  /** Announces work, and starts loading the monitors that it will need. */
  Event.Started start(Path file, Setup setup) {
    var _ = checkers(setup);
    Settings settings = setup.settings();
    return new Event.Started(file.toString(), settings.seconds(), settings.megabytes(threads));
  }

  FileResult analyse(
      Path file, Setup setup, Language language, Lowered lowered, Cancellation cancellation) {
    List<Problem> errors = errors(setup);
    errors.addAll(language.errors(file));
    List<Function> functions = lowered.program().functions();
    List<Problem> damage =
        lowered.problems().stream().filter(problem -> mayHideFunctions(file, problem)).toList();
    if (functions.isEmpty() && !damage.isEmpty()) {
      return FileResult.skipped(file.toString(), whyNoFunction(damage)).withErrors(errors);
    }

    MonitorAnalysis.Result result =
        checkers(setup).join().analysis().check(lowered.program(), cancellation);
    List<Problem> problems = new ArrayList<>(language.notes(file));
    problems.addAll(lowered.problems());
    problems.addAll(result.problems());
    List<Rated> findings =
        result.findings().stream()
            .filter(finding -> isWanted(finding.function()))
            .sorted(
                Comparator.comparing(Finding::location)
                    .thenComparing(Finding::rule)
                    .thenComparing(Finding::id))
            .flatMap(
                finding ->
                    setup
                        .settings()
                        .severity(finding.rule())
                        .map(severity -> new Rated(finding, severity))
                        .stream())
            .toList();
    List<String> names = functions.stream().map(Function::name).filter(this::isWanted).toList();
    return new FileResult(file.toString(), Outcome.ANALYSED, "", names, findings, problems, errors);
  }

  /** For a settings, monitor or spec file, of which errors are all there is to tell. */
  FileResult validate(Path file, Setup setup) {
    return FileResult.empty(file.toString(), Outcome.ANALYSED, "checked for errors")
        .withErrors(errors(setup));
  }

  private List<Problem> errors(Setup setup) {
    List<Problem> errors = new ArrayList<>(setup.errors());
    errors.addAll(checkers(setup).join().errors());
    return errors;
  }

  private CompletableFuture<CheckerCache.Loaded> checkers(Setup setup) {
    return checkers.get(setup.checkerTexts(), setup.settings().budget());
  }

  private boolean isWanted(String function) {
    return entryPoints.isEmpty() || entryPoints.contains(function);
  }

  /** A header or an interface may well have no function, whatever is missing around it. */
  private static boolean mayHideFunctions(Path file, Problem problem) {
    return FileKind.of(file) == FileKind.C || problem.message().startsWith("Syntax error");
  }

  private static String whyNoFunction(List<Problem> problems) {
    return problems.stream()
        .limit(2)
        .map(Problem::message)
        .distinct()
        .collect(
            Collectors.joining(
                "; ",
                "no function could be read (line " + problems.getFirst().location().line() + "): ",
                ""));
  }
}
