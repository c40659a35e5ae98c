package dev.vigil.workspace;

import dev.vigil.frontend.Lowered;
import dev.vigil.report.FileResult;
import dev.vigil.report.FileResult.Outcome;
import dev.vigil.source.Cancellation;
import dev.vigil.source.FileKind;
import dev.vigil.source.Problem;
import dev.vigil.source.SourceText;
import dev.vigil.source.Texts;
import dev.vigil.workspace.engine.Choices;
import dev.vigil.workspace.engine.Event;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Runs the analyses on a lowered file and applies the settings to what they find. The editor and
 * the command line agree because both come through here.
 */
public record Analyser(
    CheckerCache checkers, Supervision supervision, Choices choices, int threads) {
  public static final String UNKNOWN_KIND = "not a .c, .i, .h, .java or .attestor file";

  private static final int SNIFFED_CHARACTERS = 8000;
  private static final long GRACE_SECONDS = 30;

  public static String exclusion(Setup setup) {
    return "excluded by " + setup.root().resolve(FileKind.SETTINGS_NAME);
  }

  /** Announces work, and starts loading the monitors that it will need. */
  public Event.Started start(Path file, Setup setup) {
    var _ = checkers(setup);
    Settings settings = setup.settings();
    return new Event.Started(
        file.toString(), 0, settings.seconds(file), settings.megabytes(threads));
  }

  /** Leaves the deep analyses time to stop by themselves, and keep what they have found. */
  public Event.Started startDeep(Path file, Setup setup, long job) {
    Settings settings = setup.settings();
    int seconds = Math.clamp(settings.seconds(file) + GRACE_SECONDS, 0, Integer.MAX_VALUE);
    return new Event.Started(file.toString(), job, seconds, settings.megabytes(threads));
  }

  /**
   * A parser would take long over it, and find an error in every line. One stray NUL is no sign.
   */
  public static Optional<FileResult> binary(SourceText source) {
    String start = source.text().substring(0, Math.min(source.text().length(), SNIFFED_CHARACTERS));
    long odd = start.chars().filter(c -> c == 0 || c == '\uFFFD').count();
    return start.indexOf(0) >= 0 && odd > start.length() / 4
        ? Optional.of(FileResult.skipped(source.file(), "it is binary, or UTF-16 instead of UTF-8"))
        : Optional.empty();
  }

  /** Empty if the file is worth analysing. */
  public Optional<FileResult> unreadable(
      Path file, Setup setup, Language language, Lowered lowered) {
    List<Problem> damage =
        lowered.problems().stream().filter(problem -> mayHideFunctions(file, problem)).toList();
    return lowered.program().functions().isEmpty() && !damage.isEmpty()
        ? Optional.of(
            FileResult.skipped(file.toString(), whyNoFunction(damage))
                .withErrors(errors(file, setup, language)))
        : Optional.empty();
  }

  /** Runs the monitors, and gives what the deep analyses go on from. */
  public FileAnalysis begin(
      SourceText source,
      Setup setup,
      Language language,
      Lowered lowered,
      Cancellation cancellation) {
    Path file = Path.of(source.file());
    List<Problem> problems = new ArrayList<>(language.notes(file));
    problems.addAll(lowered.problems());
    FileAnalysis analysis =
        new FileAnalysis(
            lowered,
            source,
            setup.settings(),
            checkers(setup).join(),
            choices,
            supervision,
            setup::ownsHeader);
    analysis.monitor(problems, errors(file, setup, language), cancellation);
    return analysis;
  }

  /**
   * Prepares the check of an Attestor settings file.
   *
   * @param watcher is told of each folder whose contents matter
   */
  public AttestorFile attestor(
      SourceText source, Setup setup, Texts texts, Consumer<Path> watcher) {
    return new AttestorFile(
        source,
        setup.settings(),
        choices,
        new AttestorFile.Surroundings(texts, watcher, () -> checkers(setup).join().library()));
  }

  /** For a settings, monitor or spec file, of which errors are all there is to tell. */
  public FileResult validate(Path file, Setup setup) {
    return FileResult.empty(file.toString(), Outcome.ANALYSED, "checked for errors")
        .withErrors(errors(setup));
  }

  private List<Problem> errors(Path file, Setup setup, Language language) {
    List<Problem> errors = errors(setup);
    errors.addAll(language.errors(file));
    return errors;
  }

  private List<Problem> errors(Setup setup) {
    List<Problem> errors = new ArrayList<>(setup.errors());
    errors.addAll(checkers(setup).join().errors());
    return errors;
  }

  private CompletableFuture<CheckerCache.Loaded> checkers(Setup setup) {
    return checkers.get(setup.checkerTexts(), setup.settings().budget());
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
