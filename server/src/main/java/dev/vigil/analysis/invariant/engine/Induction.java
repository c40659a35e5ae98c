package dev.vigil.analysis.invariant.engine;

import static dev.vigil.smt.integer.Logic.and;
import static dev.vigil.smt.integer.Logic.not;

import dev.vigil.smt.Solver.Answer;
import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.IntegerSolver;
import dev.vigil.smt.integer.Substitution;
import dev.vigil.smt.integer.Valuation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Weakens guesses until Z3 confirms that every step keeps them. Each state that breaks one is run
 * on for a while, since whatever follows it must be allowed too.
 */
public final class Induction {
  private static final int RUN_LENGTH = 6;

  private final TransitionSystem system;
  private final Knowledge knowledge;
  private final IntegerSolver solver;
  private final Runs runs;
  private final List<Cases> guesses;
  private final Relaxation relaxation = new Relaxation();

  /** Facts that Z3 could not decide. */
  private final Set<Formula> abandoned = new HashSet<>();

  /** Counts the changes to each loop's guesses. */
  private final int[] versions;

  Induction(
      TransitionSystem system,
      Knowledge knowledge,
      IntegerSolver solver,
      Runs runs,
      List<Cases> guesses) {
    this.system = system;
    this.knowledge = knowledge;
    this.solver = solver;
    this.runs = runs;
    this.guesses = guesses;
    this.versions = new int[system.loops().size()];
  }

  /** Adds to the knowledge those of the facts that are inductive with its help. */
  public static void confirm(
      TransitionSystem system, Knowledge facts, Knowledge known, IntegerSolver solver) {
    List<Cases> guesses = new ArrayList<>();
    for (int loop = 0; loop < system.loops().size(); loop++) {
      guesses.add(new Cases(system, loop, List.of(), Template.of(facts.at(loop))));
    }
    new Induction(system, known, solver, new Runs(system, List.of()), guesses).confirm();
  }

  /** Whether any guess had to be weakened. */
  boolean include(List<State> states, Extent.Growth growth) {
    boolean weakened = false;
    for (int loop = 0; loop < versions.length; loop++) {
      List<State> own = new ArrayList<>();
      List<Valuation> valuations = new ArrayList<>();
      for (State state : states) {
        if (state.loop() == loop) {
          own.add(state);
          valuations.add(state.in(system));
        }
      }
      for (Cases guess : guesses) {
        if (guess.loop == loop && !own.isEmpty() && guess.include(own, valuations, growth)) {
          versions[loop]++;
          weakened = true;
        }
      }
    }
    return weakened;
  }

  /** Adds what survives to the knowledge. */
  void confirm() {
    List<Check> checks = system.moves().stream().map(Check::new).toList();
    while (!checks.stream().allMatch(Check::hasPassed)) {
      for (Check check : checks) {
        while (!check.hasPassed()) {
          check.run();
        }
      }
    }
    List<Set<Formula>> confirmed =
        IntStream.range(0, versions.length).mapToObj(this::facts).toList();
    for (int loop = 0; loop < versions.length; loop++) {
      knowledge.at(loop).addAll(confirmed.get(loop));
    }
  }

  private Set<Formula> facts(int loop) {
    Set<Formula> facts = new LinkedHashSet<>();
    for (Cases guess : guesses) {
      if (guess.loop == loop) {
        facts.addAll(guess.facts(knowledge.at(loop)));
      }
    }
    facts.removeAll(abandoned);
    facts.removeAll(knowledge.at(loop));
    return facts;
  }

  /** That one step keeps the guesses. */
  private final class Check {
    private final Step step;
    private final Substitution after;
    private int passedAt = -1;

    /** Whether Z3 has given up on this step before, and so is asked only linear questions. */
    private boolean isHard;

    Check(Step step) {
      this.step = step;
      this.after = Substitution.of(system.variables(step.to()), step.next());
    }

    private int version() {
      return versions[step.to()] + (step.from() == Step.START ? 0 : versions[step.from()]);
    }

    boolean hasPassed() {
      return passedAt == version();
    }

    void run() {
      Set<Formula> premises = new LinkedHashSet<>(knowledge.before(step));
      premises.addAll(facts(step.from()));
      List<Formula> open = new ArrayList<>();
      for (Formula fact : facts(step.to())) {
        Formula later = after.apply(fact);
        if (!later.isTrue() && !premises.contains(later)) {
          open.add(fact);
        }
      }
      int version = version();
      if (open.isEmpty() || keepsAll(premises, open)) {
        passedAt = version;
      }
    }

    /** If not, some guess has been weakened. */
    private boolean keepsAll(Set<Formula> premises, List<Formula> facts) {
      if (!solver.isNonlinear(query(premises, facts))) {
        return keeps(premises, facts);
      }
      Map<Boolean, List<Formula>> linear =
          facts.stream().collect(Collectors.partitioningBy(Relaxation::isLinear));
      List<Formula> simple = linear.getOrDefault(true, List.of());
      return (simple.isEmpty() || keepsLinear(premises, simple))
          && linear.getOrDefault(false, List.of()).stream()
              .allMatch(
                  fact -> keepsRelaxed(premises, List.of(fact)) || keeps(premises, List.of(fact)));
    }

    private List<Formula> query(Set<Formula> premises, List<Formula> facts) {
      List<Formula> query = new ArrayList<>(premises);
      query.add(not(and(after.apply(facts))));
      return query;
    }

    private boolean keepsRelaxed(Set<Formula> premises, List<Formula> facts) {
      return solver.check(relaxation.apply(query(premises, facts))) == Answer.UNSATISFIABLE;
    }

    private boolean keepsLinear(Set<Formula> premises, List<Formula> facts) {
      Answer relaxed = solver.check(relaxation.apply(query(premises, facts)));
      if (relaxed != Answer.SATISFIABLE) {
        return relaxed == Answer.UNSATISFIABLE || abandon(facts);
      }
      List<BigInteger> perhaps = solver.values(relaxation.apply(step.next()));
      Answer exact = isHard ? Answer.UNKNOWN : solver.check(query(premises, facts));
      if (exact == Answer.UNSATISFIABLE) {
        return true;
      }
      isHard = exact == Answer.UNKNOWN;
      return !weakenFor(isHard ? perhaps : solver.values(step.next())) && abandon(facts);
    }

    private boolean keeps(Set<Formula> premises, List<Formula> facts) {
      Answer answer = solver.check(query(premises, facts));
      if (answer == Answer.UNSATISFIABLE) {
        return true;
      }
      if (answer == Answer.SATISFIABLE && weakenFor(solver.values(step.next()))) {
        return false;
      }
      int half = facts.size() / 2;
      return half == 0
          ? abandon(facts)
          : keeps(premises, facts.subList(0, half))
              && keeps(premises, facts.subList(half, facts.size()));
    }

    private boolean weakenFor(List<BigInteger> values) {
      return include(
          runs.from(new State(step.to(), values), RUN_LENGTH), Extent.Growth.COUNTEREXAMPLE);
    }

    /** Always false, as the facts were not kept. */
    private boolean abandon(List<Formula> facts) {
      abandoned.addAll(facts);
      Arrays.setAll(versions, loop -> versions[loop] + 1);
      return false;
    }
  }
}
