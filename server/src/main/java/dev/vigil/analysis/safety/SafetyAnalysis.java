package dev.vigil.analysis.safety;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.vigil.analysis.Budget;
import dev.vigil.analysis.DeepAnalysis;
import dev.vigil.analysis.Results;
import dev.vigil.analysis.Task;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Function;
import dev.vigil.source.Cancellation;
import dev.vigil.source.FileKind;
import dev.vigil.spec.Soundness;
import dev.vigil.symbolic.Environment;
import dev.vigil.symbolic.Site;
import java.nio.file.Path;
import java.util.List;

/** Gives each function a verdict, and reports its bugs. */
public final class SafetyAnalysis implements DeepAnalysis {
  private static final int CACHED_FUNCTIONS = 4000;

  private record Key(String file, String symbol, Soundness level) {}

  private final Cache<Key, Environment.Tracked<Outcome>> cache =
      Caffeine.newBuilder().maximumSize(CACHED_FUNCTIONS).executor(Runnable::run).build();

  @Override
  public void run(Task task, Results results) {
    FileContext context = new FileContext(task);
    Environment environment = context.environment();
    Reporter reporter = new Reporter(task, results);
    for (Function function : task.functions()) {
      task.cancellation().check();
      Key key = new Key(function.origin().file(), function.symbol(), task.contracts().level());
      Environment.Tracked<Outcome> known = cache.getIfPresent(key);
      if (known == null || !environment.stillHolds(known)) {
        known =
            environment.track(() -> context.verify(function, Verification.Role.SUBJECT).outcome());
        cache.put(key, known);
      }
      reporter.report(function, known.value());
      reportHeaders(known.value(), context, reporter);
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
            .ifPresent(
                callee ->
                    reporter.reportBugs(
                        callee, context.ofCallee(callee, Verification.Role.SUBJECT).outcome()));
      }
    }
  }

  private static final class FileContext implements Verification.Context {
    private record CalleeKey(String symbol, Verification.Role role) {}

    private final Task task;
    private final Environment environment;

    FileContext(Task task) {
      this.task = task;
      this.environment = new Environment(task.program(), task.contracts());
    }

    Verification.Result verify(Function function, Verification.Role role) {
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
      return environment.once(new CalleeKey(callee.symbol(), role), () -> verify(callee, role));
    }

    @Override
    public List<Expr> hints(String symbol, int head) {
      return List.of();
    }
  }
}
