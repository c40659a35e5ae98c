package dev.vigil.analysis.monitor;

import dev.vigil.analysis.Budget;
import dev.vigil.analysis.Supervisor;
import dev.vigil.analysis.monitor.ResultCache.Analyzed;
import dev.vigil.ir.Function;
import dev.vigil.ir.Program;
import dev.vigil.report.Finding;
import dev.vigil.source.Cancellation;
import dev.vigil.source.Problem;
import dev.vigil.spec.Specs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * Checks programs against a set of monitors, and remembers what it can reuse. Safe for use by
 * several threads.
 */
public final class MonitorAnalysis {
  /**
   * What was found in one program.
   *
   * @param problems the functions, or parts of them, that a limit kept from being checked
   */
  public record Result(List<Finding> findings, List<Problem> problems) {}

  private final List<Monitor> monitors;
  private final Specs specs;
  private final Budget budget;
  private final ResultCache cache = new ResultCache();

  public MonitorAnalysis(List<Monitor> monitors, Specs specs, Budget budget) {
    this.monitors = monitors;
    this.specs = specs;
    this.budget = budget;
  }

  /** The findings in the program's own functions. */
  public Result check(Program program, Cancellation cancellation) {
    return check(program, _ -> false, cancellation, Supervisor.none(cancellation));
  }

  /**
   * Also those in the functions that they reach in some headers.
   *
   * @param reportedHeaders is asked about the files of those functions
   */
  public Result check(
      Program program,
      Predicate<String> reportedHeaders,
      Cancellation cancellation,
      Supervisor supervisor) {
    Map<String, Analyzed> analyzed = cache.analyzedIn(program);
    // Passes that share results take turns: one must never see half of another's cycle.
    synchronized (analyzed) {
      new Pass(monitors, specs, budget, cache, program, analyzed, cancellation).run(supervisor);
      return resultOf(program, reported(program, analyzed, reportedHeaders), analyzed);
    }
  }

  private static List<Function> reported(
      Program program, Map<String, Analyzed> analyzed, Predicate<String> headers) {
    Map<String, Function> reported = new LinkedHashMap<>();
    program.functions().forEach(function -> reported.put(function.symbol(), function));
    if (!program.isEncapsulated()) {
      Map<String, Boolean> wanted = new HashMap<>();
      analyzed.values().stream()
          .map(Analyzed::function)
          .filter(function -> wanted.computeIfAbsent(function.origin().file(), headers::test))
          .sorted(Comparator.comparing(Function::symbol))
          .forEach(function -> reported.putIfAbsent(function.symbol(), function));
    }
    return List.copyOf(reported.values());
  }

  private Result resultOf(
      Program program, List<Function> reported, Map<String, Analyzed> analyzed) {
    Verdicts verdicts = new Verdicts(program, specs, reported, analyzed);
    Findings findings = new Findings(analyzed);
    List<Problem> problems = new ArrayList<>();
    for (Function function : reported) {
      FunctionResult result = Objects.requireNonNull(analyzed.get(function.symbol())).result();
      findings.add(function, verdicts.faultsOf(function, result));
      for (Cause limit : new LinkedHashSet<>(result.limits())) {
        problems.add(new Problem(function.origin().locate(limit.span()), limit.text()));
      }
    }
    return new Result(findings.toList(), problems);
  }
}
