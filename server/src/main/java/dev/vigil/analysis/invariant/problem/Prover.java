package dev.vigil.analysis.invariant.problem;

import static dev.vigil.smt.integer.Logic.TRUE;
import static dev.vigil.smt.integer.Logic.and;

import dev.vigil.analysis.invariant.engine.Knowledge;
import dev.vigil.analysis.invariant.engine.Search;
import dev.vigil.analysis.invariant.engine.State;
import dev.vigil.analysis.invariant.engine.Support;
import dev.vigil.analysis.invariant.engine.Trace;
import dev.vigil.analysis.invariant.engine.TransitionSystem;
import dev.vigil.report.Solution;
import dev.vigil.smt.Solver.Answer;
import dev.vigil.smt.integer.Allowance;
import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Infix;
import dev.vigil.smt.integer.IntegerSolver;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Solves a condition file, with an invariant of any form. */
public final class Prover {
  private static final int UNITS_PER_QUERY = 1_000_000;

  /** For shortening an answer, however late that was found. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  private static final int RECHECK_MILLISECONDS = 300;

  private Prover() {}

  public static Allowance allowance(Duration time) {
    return Allowance.ofTime(time, UNITS_PER_QUERY);
  }

  public static Solution.Answer solve(ConditionFile file, Duration timeout) {
    TransitionSystem system = file.system();
    try (IntegerSolver solver = new IntegerSolver(allowance(timeout))) {
      Search search = search(system, solver);
      Trace trace = search.violations().get(0);
      if (trace != null) {
        return violated(system, trace);
      }
      if (!search.open().isEmpty()) {
        return Solution.Answer.unknown("no invariant was found");
      }
      solver.allow(allowance(GRACE));
      Knowledge needed = search.support();
      List<Formula> invariants =
          IntStream.range(0, system.loops().size())
              .mapToObj(i -> and(needed.at(i).stream().sorted(Support.SIMPLEST).toList()))
              .toList();
      return confirmed(file, invariants, null);
    }
  }

  public static Search search(TransitionSystem system, IntegerSolver solver) {
    Search search = new Search(system, solver);
    var _ = search.survey();
    search.pursue();
    return search;
  }

  public static Solution.Answer violated(TransitionSystem system, Trace trace) {
    if (trace.states().isEmpty()) {
      return Solution.Answer.violated("it fails before any loop");
    }
    String first = describe(system, trace.states().getFirst());
    return Solution.Answer.violated(
        trace.states().size() == 1
            ? "it fails on entry, with " + first
            : "from " + first + " it reaches " + describe(system, trace.states().getLast()));
  }

  private static String describe(TransitionSystem system, State state) {
    List<Formula> variables = system.variables(state.loop());
    return IntStream.range(0, variables.size())
        .mapToObj(i -> variables.get(i).name() + " = " + state.values().get(i))
        .collect(Collectors.joining(", "));
  }

  /**
   * The answer for these invariants, once Z3 has read them together with the file.
   *
   * @param text how to show the invariant; null for C's syntax
   */
  public static Solution.Answer confirmed(
      ConditionFile file, List<Formula> invariants, @Nullable String text) {
    // Z3 has confirmed each path. It may fail to do so for all of them at once, but not refute it.
    if (file.check(invariants, RECHECK_MILLISECONDS) == Answer.SATISFIABLE) {
      return Solution.Answer.unknown("what was found does not hold of the file as Z3 reads it");
    }
    Set<Integer> shown = new TreeSet<>(file.cyclic());
    IntStream.range(0, invariants.size())
        .filter(i -> !invariants.get(i).isTrue())
        .forEach(shown::add);
    if (shown.size() <= 1) {
      Formula only = shown.stream().map(invariants::get).findFirst().orElse(TRUE);
      return Solution.Answer.proved(
          text != null ? text : Infix.PLAIN.print(only), ConditionFile.smt(only));
    }
    return Solution.Answer.proved(
        shown.stream()
            .map(i -> file.name(i) + ": " + Infix.PLAIN.print(invariants.get(i)))
            .collect(Collectors.joining("; ")),
        shown.stream()
            .map(i -> file.definition(i, invariants.get(i)))
            .collect(Collectors.joining(" ")));
  }
}
