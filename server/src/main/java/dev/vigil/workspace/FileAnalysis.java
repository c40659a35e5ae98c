package dev.vigil.workspace;

import dev.vigil.analysis.Results;
import dev.vigil.analysis.Supervisor;
import dev.vigil.analysis.Task;
import dev.vigil.analysis.monitor.MonitorAnalysis;
import dev.vigil.analysis.shape.ShapeAnalysis;
import dev.vigil.frontend.Lowered;
import dev.vigil.ir.Function;
import dev.vigil.ir.Program;
import dev.vigil.report.Analysis;
import dev.vigil.report.Detail;
import dev.vigil.report.FileResult;
import dev.vigil.report.Finding;
import dev.vigil.report.Offers;
import dev.vigil.report.Verdict;
import dev.vigil.source.Cancellation;
import dev.vigil.source.FileKind;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import dev.vigil.source.SourceText;
import dev.vigil.source.Texts;
import dev.vigil.spec.Contracts;
import dev.vigil.spec.Soundness;
import dev.vigil.workspace.engine.Choices;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The analyses of one text: first {@link #monitor}, then {@link #deepen}, on one thread at a time.
 * Any thread may ask for the {@link #result} so far.
 */
public final class FileAnalysis {
  /** Shapes come first since they cost nothing unless the user has asked a question of them. */
  private static final List<Analysis> DEEP =
      List.of(Analysis.SHAPE, Analysis.SAFETY, Analysis.INVARIANTS);

  /** Of the monitors' rules, those that break what "safe" promises. A leak does not. */
  private static final Set<String> UNSAFE_RULES =
      Set.of("use-after-free", "double-free", "use-after-close");

  /**
   * What the deep analyses work with.
   *
   * @param program stands for that of the file, and is the same each time
   * @param changed is told whenever the result has grown
   */
  public record Scope(
      Program program,
      Texts texts,
      Set<Detail> details,
      Cancellation cancellation,
      Runnable changed) {}

  private final Lowered lowered;
  private final SourceText source;
  private final Settings settings;
  private final CheckerCache.Loaded checkers;
  private final Choices choices;
  private final Supervision supervision;

  /** Tells the included files whose faults are the user's to fix. */
  private final Predicate<String> ownHeaders;

  private final List<Function> functions;
  private final Gathered gathered = new Gathered();
  private @Nullable Contracts contracts;
  private @Nullable SavedFunctions saved;
  private boolean isRepeatable = true;

  FileAnalysis(
      Lowered lowered,
      SourceText source,
      Settings settings,
      CheckerCache.Loaded checkers,
      Choices choices,
      Supervision supervision,
      Predicate<String> ownHeaders) {
    this.supervision = supervision;
    this.ownHeaders = ownHeaders;
    this.lowered = lowered;
    this.source = source;
    this.settings = settings;
    this.checkers = checkers;
    this.choices = choices;
    this.functions =
        lowered.program().functions().stream().filter(each -> choices.wants(each.name())).toList();
  }

  /** Those to report on. */
  public List<Function> functions() {
    return functions;
  }

  public Program program() {
    return lowered.program();
  }

  public SourceText source() {
    return source;
  }

  public Set<Detail> details() {
    return choices.details();
  }

  /** False if the clock or a failure has had a say in the result. */
  boolean isRepeatable() {
    return isRepeatable;
  }

  public int findingCount() {
    return gathered.findingCount();
  }

  public boolean awaitsVerdict(Function function) {
    return runs(Analysis.SAFETY) && !gathered.hasVerdict(function.location());
  }

  /**
   * @param problems and errors, known before any analysis
   */
  void monitor(List<Problem> problems, List<Problem> errors, Cancellation cancellation) {
    Results results = gathered.from(Analysis.MONITORS, () -> {});
    problems.forEach(results::problem);
    errors.forEach(results::error);
    if (runs(Analysis.SAFETY) && !lowered.problems().isEmpty()) {
      functions.forEach(this::distrustIfBroken);
    }
    if (runs(Analysis.MONITORS)) {
      MonitorAnalysis.Result found =
          checkers
              .analysis()
              .check(
                  lowered.program(),
                  ownHeaders,
                  cancellation,
                  supervisor(Analysis.MONITORS, cancellation));
      found.problems().forEach(results::problem);
      for (Finding finding : found.findings()) {
        if (choices.wants(finding.function())) {
          if (!finding.doubtful() || settings.reportsPossible()) {
            results.add(finding);
          }
          contradictVerdict(finding);
        }
      }
    }
  }

  private void distrustIfBroken(Function function) {
    Location code = Extents.code(function);
    lowered.problems().stream()
        .filter(problem -> code.contains(problem.location().start()))
        .findFirst()
        .map(error -> "it does not compile: " + error.message())
        .ifPresent(why -> gathered.fix(Verdict.unknown(function.location(), function.name(), why)));
  }

  private void contradictVerdict(Finding finding) {
    if (UNSAFE_RULES.contains(finding.rule()) && runs(Analysis.SAFETY)) {
      functions.stream()
          .filter(function -> function.name().equals(finding.function()))
          .filter(function -> Extents.code(function).contains(finding.location().start()))
          .map(Function::location)
          .max(Comparator.naturalOrder())
          .map(
              name ->
                  new Verdict(
                      name,
                      finding.function(),
                      finding.doubtful() ? Verdict.Kind.UNKNOWN : Verdict.Kind.BUG,
                      List.of(),
                      List.of(),
                      (finding.doubtful() ? "on some path " : "") + finding.message(),
                      Offers.NONE))
          .ifPresent(gathered::contradict);
    }
  }

  private boolean runs(Analysis analysis) {
    return chosen().contains(analysis);
  }

  private Set<Analysis> chosen() {
    return choices.analyses().isEmpty() ? settings.analyses() : choices.analyses();
  }

  public boolean goesDeeper() {
    return !functions.isEmpty() && DEEP.stream().anyMatch(this::runs);
  }

  /** Runs the deep analyses on some of the {@link #functions}. */
  public void deepen(List<Function> some, Scope scope) {
    for (Analysis analysis : DEEP) {
      if (runs(analysis)) {
        run(analysis, some, scope);
      }
    }
  }

  /** Spares the deep analyses what an earlier run has done. */
  void reuse(SavedFunctions earlier) {
    saved = earlier;
  }

  /** A faulty contract is noticed only by analysing a function that uses it, so that must recur. */
  void saveFunctions() {
    if (saved != null
        && contracts != null
        && contracts.problems().isEmpty()
        && contracts.notes().isEmpty()) {
      saved.save();
    }
  }

  /** For when the deep analyses have been stopped for good. */
  void giveUp(String reason) {
    isRepeatable = false;
    Results results = gathered.from(Analysis.SAFETY, () -> {});
    results.problem(
        new Problem(Location.at(source.file(), 1, 1), "not all is verified: " + reason));
    functions.stream()
        .filter(this::awaitsVerdict)
        .forEach(each -> results.add(Verdict.unknown(each.location(), each.name(), reason)));
  }

  private Contracts contracts(Program program) {
    if (contracts == null) {
      Soundness level =
          Optional.ofNullable(choices.soundness())
              .flatMap(Soundness::named)
              .orElse(settings.specs().soundness());
      contracts = new Contracts(program, checkers.library(), level);
    }
    return contracts;
  }

  /** A fault of Vigil's own costs one analysis of one function. */
  private void run(Analysis analysis, List<Function> some, Scope scope) {
    if (some.size() > 1
        && !supervision.distrusts(source.file())
        && runsTogether(analysis, some, scope)) {
      return;
    }
    Supervisor supervisor = supervisor(analysis, scope.cancellation());
    Results results = gathered.from(analysis, scope.changed());
    for (Function function : some) {
      supervisor
          .attempt(function, timer -> perform(analysis, List.of(function), scope, results, timer))
          .ifPresent(reason -> failed(analysis, function, reason, results));
    }
  }

  /** Faster than one by one, but a failure does not show whose it is. */
  private boolean runsTogether(Analysis analysis, List<Function> some, Scope scope) {
    Supervision.Timer timer = new Supervision.Timer(scope.cancellation(), settings.functionTime());
    Runnable progress =
        () -> {
          timer.restart();
          scope.changed().run();
        };
    try {
      timer.check();
      perform(analysis, some, scope, gathered.from(analysis, progress), timer);
      return true;
    } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError e) {
      scope.cancellation().check();
      return false;
    }
  }

  private Supervisor supervisor(Analysis analysis, Cancellation cancellation) {
    Supervisor supervisor =
        supervision.of(source.file(), analysis, settings.functionTime(), cancellation);
    return (function, work) -> {
      Optional<String> failure = supervisor.attempt(function, work);
      isRepeatable &= failure.isEmpty();
      return failure;
    };
  }

  private void perform(
      Analysis analysis, List<Function> some, Scope scope, Results results, Cancellation timer) {
    Contracts known = contracts(scope.program());
    BiConsumer<List<Function>, Results> work =
        (left, sink) ->
            checkers
                .deep()
                .get(analysis)
                .run(
                    new Task(
                        scope.program(),
                        left,
                        source,
                        known,
                        settings.budget(),
                        scope.details(),
                        settings.invariantGrammar(),
                        scope.texts(),
                        timer),
                    sink);
    if (saved == null || analysis == Analysis.SHAPE) {
      work.accept(some, results);
    } else {
      saved.run(analysis, some, results, work);
    }
    known.problems().forEach(results::error);
    known.notes().forEach(results::problem);
  }

  private void failed(Analysis analysis, Function function, String reason, Results results) {
    Location name = function.location();
    results.problem(new Problem(name, "the " + analysis.label() + " analysis failed: " + reason));
    if (analysis == Analysis.SAFETY && awaitsVerdict(function)) {
      results.add(Verdict.unknown(name, function.name(), reason));
    }
    if (analysis == Analysis.SHAPE && contracts != null) {
      ShapeAnalysis.unanswered(function, contracts, reason).forEach(results::add);
    }
  }

  public FileResult result() {
    FileResult all =
        gathered.result(
            source.file(),
            functions.stream().map(Function::name).toList(),
            choices.entryPoints().isEmpty() ? chosen() : Set.of(),
            settings);
    return all.withFindings(
        all.findings().stream().filter(it -> isTheUsers(it.finding())).toList());
  }

  private boolean isTheUsers(Finding finding) {
    String file = finding.location().file();
    return file.equals(source.file())
        || FileKind.of(Path.of(file)) != FileKind.HEADER
        || ownHeaders.test(file);
  }
}
