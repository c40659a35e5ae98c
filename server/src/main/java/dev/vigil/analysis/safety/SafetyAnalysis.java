package dev.vigil.analysis.safety;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.vigil.analysis.Budget;
import dev.vigil.analysis.DeepAnalysis;
import dev.vigil.analysis.Results;
import dev.vigil.analysis.Task;
import dev.vigil.analysis.invariant.LoopFacts;
import dev.vigil.ir.Function;
import dev.vigil.source.Cancellation;
import dev.vigil.source.FileKind;
import dev.vigil.spec.Soundness;
import dev.vigil.symbolic.Environment;
import dev.vigil.symbolic.Site;
import java.nio.file.Path;

/** Gives each function a verdict, and reports its bugs. */
public final class SafetyAnalysis implements DeepAnalysis {
  private static final int CACHED_ANSWERS = 2_000_000;

  private record Key(String file, String symbol, Soundness level, Verification.Role role) {}

  private final Cache<Key, Environment.Tracked<Verification.Result>> cache =
      Caffeine.newBuilder()
          .maximumWeight(CACHED_ANSWERS)
          .<Key, Environment.Tracked<Verification.Result>>weigher(
              (_, result) -> 20 + result.answers().size())
          .executor(Runnable::run)
          .build();

  private final LoopFacts.Source invariants;

  /**
   * @param invariants is asked only about loops whose simple invariants do not suffice
   */
  public SafetyAnalysis(LoopFacts.Source invariants) {
    this.invariants = invariants;
  }

  @Override
  public void run(Task task, Results results) {
    FileContext context = new FileContext(task, results);
    Reporter reporter = new Reporter(task, results);
    for (Function function : task.functions()) {
      task.cancellation().check();
      results.turnTo(function);
      Outcome outcome = context.outcomeOf(function);
      reporter.report(function, outcome);
      reportHeaders(outcome, context, reporter);
    }
  }

  /** A header's functions get no verdicts, so the bugs that callers inherit are reported here. */
  private static void reportHeaders(Outcome caller, FileContext context, Reporter reporter) {
    for (Bug bug : caller.inherited()) {
      for (Site site = bug.site(); site.caller() != null; site = site.caller()) {
        context
            .environment()
            .function(site.symbol())
            .filter(callee -> FileKind.of(Path.of(callee.origin().file())) == FileKind.HEADER)
            .ifPresent(callee -> reporter.reportBugs(callee, context.outcomeOf(callee)));
      }
    }
  }

  private final class FileContext implements Verification.Context {
    private final Task task;
    private final Results results;
    private final Environment environment;

    FileContext(Task task, Results results) {
      this.results = results;
      this.task = task;
      this.environment = new Environment(task.program(), task.contracts());
    }

    Outcome outcomeOf(Function function) {
      Environment.Tracked<Verification.Result> result =
          resultOf(function, Verification.Role.SUBJECT);
      result.forEachSymbol(results::restOn);
      return result.value().outcome();
    }

    private Environment.Tracked<Verification.Result> resultOf(
        Function function, Verification.Role role) {
      Environment.Tracked<Verification.Result> known = cache.getIfPresent(keyOf(function, role));
      if (known == null || !environment.stillHolds(known)) {
        known = environment.track(() -> verify(function, role));
        for (Verification.Role served : Verification.Role.values()) {
          if (served == role || known.value().suitsBothRoles()) {
            cache.put(keyOf(function, served), known);
          }
        }
      }
      return known;
    }

    private Key keyOf(Function function, Verification.Role role) {
      return new Key(function.origin().file(), function.symbol(), task.contracts().level(), role);
    }

    private Verification.Result verify(Function function, Verification.Role role) {
      Function instrumented = environment.function(function.symbol()).orElse(function);
      try (Verification verification = new Verification(this, instrumented, role)) {
        return verification.verify();
      }
    }

    @Override
    public Environment environment() {
      return environment;
    }

    @Override
    public Budget budget() {
      return task.budget();
    }

    @Override
    public Cancellation cancellation() {
      return task.cancellation();
    }

    @Override
    public Verification.Result ofCallee(Function callee, Verification.Role role) {
      return environment.once(keyOf(callee, role), () -> environment.reuse(resultOf(callee, role)));
    }

    @Override
    public LoopFacts factsOf(Function function) {
      return task.program()
          .function(function.symbol())
          .map(written -> invariants.of(written, task, environment::restOn))
          .orElse(LoopFacts.NONE);
    }
  }
}
