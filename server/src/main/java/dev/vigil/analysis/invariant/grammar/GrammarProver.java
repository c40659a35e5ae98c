package dev.vigil.analysis.invariant.grammar;

import static dev.vigil.smt.integer.Logic.TRUE;
import static dev.vigil.smt.integer.Logic.and;
import static dev.vigil.smt.integer.Logic.not;

import dev.vigil.analysis.invariant.engine.Hints;
import dev.vigil.analysis.invariant.engine.Runs;
import dev.vigil.analysis.invariant.engine.Search;
import dev.vigil.analysis.invariant.engine.State;
import dev.vigil.analysis.invariant.engine.Step;
import dev.vigil.analysis.invariant.engine.Trace;
import dev.vigil.analysis.invariant.engine.TransitionSystem;
import dev.vigil.analysis.invariant.problem.ConditionFile;
import dev.vigil.analysis.invariant.problem.Prover;
import dev.vigil.report.Solution;
import dev.vigil.smt.Solver.Answer;
import dev.vigil.smt.integer.Allowance;
import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.IntegerSolver;
import dev.vigil.smt.integer.Substitution;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Solves a condition file with an invariant that a grammar derives. */
public final class GrammarProver {
  static final String NOT_FOUND = "no invariant was found in the grammar";

  private static final int MAX_SAMPLES = 160;
  private static final int LOOK_AHEAD = 12;

  private final TransitionSystem system;
  private final int loop;
  private final List<Formula> variables;
  private final IntegerSolver solver;
  private final Runs runs;

  private GrammarProver(TransitionSystem system, int loop, IntegerSolver solver) {
    this.system = system;
    this.loop = loop;
    this.variables = system.variables(loop);
    this.solver = solver;
    this.runs = new Runs(system, Hints.constants(system));
  }

  /**
   * Tries the unrestricted search first, which finds violations and often an answer that fits.
   *
   * @param graph null to use all the variables and the constants of the file
   */
  public static Solution.Answer solve(
      ConditionFile file, Grammar grammar, @Nullable Graph graph, Duration timeout) {
    TransitionSystem system = file.system();
    if (file.cyclic().size() > 1) {
      return Solution.Answer.unknown("a grammar is for one invariant, and the file has several");
    }
    int loop = file.cyclic().isEmpty() ? Step.START : file.cyclic().getFirst();
    List<Formula> variables =
        system.variables(loop).stream()
            .filter(one -> graph == null || graph.variables().contains(one.name()))
            .toList();
    Allowance allowance = Prover.allowance(timeout);
    try (IntegerSolver solver = new IntegerSolver(Prover.allowance(timeout.dividedBy(3)))) {
      Search search = Prover.search(system, solver);
      Trace trace = search.violations().get(0);
      if (trace != null) {
        return Prover.violated(system, trace);
      }
      solver.allow(allowance);
      Vocabulary vocabulary =
          new Vocabulary(
              grammar, variables, graph == null ? file.literals() : graph.constants(), false);
      if (!vocabulary.isUnderstood()) {
        return Solution.Answer.unknown(
            "the grammar derives no condition over the variables, in C's or SMT-LIB's notation");
      }
      Optional<String> text =
          (search.open().isEmpty()
                  ? vocabulary.say(and(search.support().at(loop)))
                  : Optional.<String>empty())
              .or(() -> new GrammarProver(system, loop, solver).learn(vocabulary));
      if (text.isEmpty()) {
        return Solution.Answer.unknown(NOT_FOUND);
      }
      Formula invariant = Objects.requireNonNull(vocabulary.meaning(text.get()));
      List<Formula> all =
          IntStream.range(0, system.loops().size())
              .mapToObj(i -> i == loop ? invariant : TRUE)
              .toList();
      return Prover.confirmed(file, all, text.get());
    } catch (Allowance.Spent e) {
      return Solution.Answer.unknown(NOT_FOUND + " in time");
    }
  }

  private Optional<String> learn(Vocabulary vocabulary) {
    Learner learner = new Learner(vocabulary, variables, solver.allowance());
    List<State> samples = new ArrayList<>();
    for (int scale : List.of(3, 10, 300)) {
      samples.addAll(runs.sample(20, 8, scale, solver));
    }
    samples.removeIf(state -> state.loop() != loop);
    int stride = samples.size() / MAX_SAMPLES + 1;
    for (int i = 0; i < samples.size(); i += stride) {
      learner.examples.addGood(samples.get(i).values());
    }
    return learner.learn(this::accepts);
  }

  /** Other relations count as true. */
  private boolean accepts(String text, Formula candidate, Examples examples) {
    boolean holds = true;
    for (Step step : system.steps()) {
      if (!step.fails() && step.to() != loop) {
        continue;
      }
      Formula broken =
          step.fails() ? TRUE : not(Substitution.of(variables, step.next()).apply(candidate));
      Answer answer =
          solver.check(List.of(step.from() == loop ? candidate : TRUE, step.guard(), broken));
      holds &= answer == Answer.UNSATISFIABLE;
      if (answer == Answer.SATISFIABLE) {
        record(step, examples);
      }
    }
    return holds;
  }

  private void record(Step step, Examples examples) {
    List<BigInteger> before = solver.values(variables);
    if (step.fails()) {
      examples.addBad(before);
      return;
    }
    List<BigInteger> after = solver.values(step.next());
    if (step.from() != loop) {
      examples.addGood(after);
      return;
    }
    examples.addStep(before, after);
    if (runs.from(new State(loop, after), LOOK_AHEAD).stream().anyMatch(runs::failsAt)) {
      examples.addBad(after);
    }
  }
}
