package dev.vigil.analysis.invariant.engine;

import static dev.vigil.smt.integer.Logic.isZero;

import dev.vigil.smt.integer.Allowance;
import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.IntegerSolver;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The search for a system's invariants: guess from runs and from the text, and keep what Z3
 * confirms. Each stage builds on the facts of those before it, and the search stops when every goal
 * is proved or violated, or the solver's allowance is spent.
 */
public final class Search {
  private static final int MAX_PATHS = 64;
  private static final int MAX_FOR_SQUARES = 6;
  private static final int MAX_DEGREE = 7;
  private static final int MAX_SPLITS = 24;

  /** Each split is confirmed at every loop. */
  private static final int MAX_SPLIT_LOOPS = 4 * MAX_SPLITS;

  /** With more variables there are too many cases to try before Spacer. */
  private static final int MAX_FOR_CASES = 20;

  private final IntegerSolver solver;
  private final Knowledge knowledge;
  private final NavigableSet<BigInteger> constants;
  private final Wrapping wrapping;
  private final Set<Integer> open;
  private final Set<Integer> proved = new TreeSet<>();
  private final Map<Integer, Trace> violations = new TreeMap<>();
  private final List<State> samples = new ArrayList<>();
  private List<State> largeSamples = List.of();
  private TransitionSystem system;
  private List<Templates> templates = List.of();
  private Runs runs;
  private boolean richIsKnown;

  /** How many facts were known when the goals were last tried. */
  private int settledAt = -1;

  public Search(TransitionSystem system, IntegerSolver solver) {
    this.system = system;
    this.solver = solver;
    this.knowledge = new Knowledge(system);
    this.constants = Hints.constants(system);
    this.wrapping = new Wrapping(system);
    this.open = system.goals();
    this.runs = prepare();
  }

  private Runs prepare() {
    templates =
        IntStream.range(0, system.loops().size())
            .mapToObj(loop -> new Templates(system, loop, constants))
            .toList();
    return new Runs(system, constants);
  }

  public TransitionSystem system() {
    return system;
  }

  public Set<BigInteger> constants() {
    return constants;
  }

  public Knowledge knowledge() {
    return knowledge;
  }

  /** The goals that are neither proved nor violated. */
  public Set<Integer> open() {
    return open;
  }

  public Map<Integer, Trace> violations() {
    return violations;
  }

  /** The facts that the proofs need. */
  public Knowledge support() {
    List<Step> failures = proved.stream().flatMap(goal -> system.failures(goal).stream()).toList();
    return Support.of(system, knowledge, failures, solver);
  }

  /** The terms that decide which way a loop goes. */
  public Set<Formula> testedTerms(int loop) {
    return templates.get(loop).testedTerms();
  }

  /** Reachable states of a loop. */
  public List<State> samples(int loop) {
    return Stream.concat(samples.stream(), largeSamples.stream())
        .filter(state -> state.loop() == loop)
        .distinct()
        .toList();
  }

  /** The quick part, which needs no goal. It is false if the allowance ran out. */
  public boolean survey() {
    try {
      int length = 6 * Math.clamp(templates.size(), 1, 6);
      sample(4, length, 12);
      confirm(templates.stream().flatMap(loop -> loop.basic().stream()).toList());
      guessEquationsThatWrap(length);
      guessEach(
          loop ->
              templates.get(loop).accumulates() && system.variables(loop).size() <= MAX_FOR_SQUARES
                  ? squares(loop)
                  : List.of());
      return true;
    } catch (Allowance.Spent e) {
      return false;
    }
  }

  private List<Formula> squares(int loop) {
    sample(6, 8, 20);
    return polynomials(loop, samples(loop), 2);
  }

  /** Tries ever harder to settle the goals that are open. */
  public void pursue() {
    if (open.isEmpty()) {
      return;
    }
    system = Paths.split(system, MAX_PATHS);
    runs = prepare();
    Unrolling unrolling = new Unrolling(system);
    boolean nonlinear = system.isNonlinear();
    boolean isLarge = system.loops().stream().anyMatch(loop -> loop.size() > MAX_FOR_CASES);
    List<Runnable> stages =
        List.of(
            () -> sample(16, 16 * Math.min(templates.size(), 8), 24),
            () -> guessEquationsThatWrap(templates.size() > 1 ? 120 : 20),
            () -> guessPolynomials(nonlinear ? 2 : 0),
            this::confirmRich,
            () -> unrolling.deepen(nonlinear ? 1 : 3, open, violations, solver),
            () -> guessPolynomials(nonlinear ? MAX_DEGREE : 0),
            () -> Spacer.strengthen(system, knowledge, isLarge ? open : Set.of(), solver, 20),
            () -> splitSingly(nonlinear),
            () -> Spacer.strengthen(system, knowledge, open, solver, 1),
            () -> guessPolynomials(nonlinear ? 0 : 3),
            () -> confirmEach(loop -> loop.whole(loop.wide())),
            () -> guessEach(loop -> templates.get(loop).productBounds(samples(loop))),
            this::splitJointly,
            () -> unrolling.deepen(nonlinear ? 4 : 20, open, violations, solver),
            () -> sample(100, 100, 100),
            () -> Spacer.strengthen(system, knowledge, open, solver, 20));
    try {
      for (int i = 0; i < stages.size() && !open.isEmpty(); i++) {

        stages.get(i).run();
        settle();
      }
    } catch (Allowance.Spent e) {
      // The goals stay open.
    }
  }

  /** Looks for violations alone. */
  public void refute() {
    if (open.isEmpty()) {
      return;
    }
    try {
      system = Paths.split(system, MAX_PATHS);
      runs = prepare();
      new Unrolling(system).deepen(system.isNonlinear() ? 1 : 8, open, violations, solver);
      if (!open.isEmpty()) {
        sample(100, 100, 20);
        new Unrolling(system).deepen(system.isNonlinear() ? 3 : 24, open, violations, solver);
      }
    } catch (Allowance.Spent e) {
      // The goals stay open.
    }
  }

  private void sample(int count, int length, int scale) {
    samples.addAll(runs.sample(count, length, scale, solver));
    largeSamples = runs.sample(count / 2, length, scale * 30, solver);
    runs.violations().forEach(violations::putIfAbsent);
    open.removeAll(violations.keySet());
  }

  private int factCount() {
    return IntStream.range(0, templates.size()).map(loop -> knowledge.at(loop).size()).sum();
  }

  private void settle() {
    if (settledAt == factCount()) {
      return;
    }
    settledAt = factCount();
    for (int goal : List.copyOf(open)) {
      if (knowledge.rulesOut(system.failures(goal), solver)) {
        open.remove(goal);
        proved.add(goal);
      }
    }
  }

  private void confirm(List<Cases> guesses) {
    Induction induction = new Induction(system, knowledge, solver, runs, guesses);
    induction.include(samples, Extent.Growth.SAMPLE);
    induction.include(largeSamples, Extent.Growth.LARGE_SAMPLE);
    induction.confirm();
    settle();
  }

  private void confirmEach(Function<Templates, Cases> guess) {
    confirm(templates.stream().map(guess).toList());
  }

  private void guessEach(IntFunction<List<Formula>> guess) {
    List<Cases> guesses = new ArrayList<>();
    for (int loop = 0; loop < templates.size(); loop++) {
      Set<Formula> fresh = new LinkedHashSet<>(guess.apply(loop));
      fresh.removeAll(knowledge.at(loop));
      if (!fresh.isEmpty()) {

        guesses.add(templates.get(loop).whole(Template.of(fresh)));
      }
    }
    if (!guesses.isEmpty()) {
      confirm(guesses);
    }
  }

  private void confirmRich() {
    richIsKnown = true;
    confirmEach(loop -> loop.whole(loop.rich(1)));
  }

  private void guessPolynomials(int degree) {
    if (degree > 2) {
      sample(60, templates.size() > 1 ? 60 : 12, templates.size() > 1 ? 10 : 40);
    }
    if (degree > 0) {
      int before = factCount();
      guessEach(loop -> polynomials(loop, samples(loop), degree));
      if (factCount() > before && richIsKnown && !open.isEmpty()) {
        // Bounds that needed the equations may now be inductive.
        confirmRich();
      }
    }
  }

  private List<Formula> polynomials(int loop, List<State> states, int degree) {
    return Polynomials.zeros(system.variables(loop), states, degree).stream()
        .map(zero -> wrapping.zero(zero).orElse(isZero(zero)))
        .toList();
  }

  /** An equation that an overflow breaks may still hold in the machine's own arithmetic. */
  private void guessEquationsThatWrap(int length) {
    if (wrapping.happens()) {
      List<State> early = runs.firstSteps(6, length);
      guessEach(loop -> equationsThatWrap(loop, early));
    }
  }

  private List<Formula> equationsThatWrap(int loop, List<State> early) {
    List<State> states = early.stream().filter(state -> state.loop() == loop).toList();
    List<Formula> zeros =
        states.size() <= system.variables(loop).size()
            ? List.of()
            : AffineHull.of(system.variables(loop), states).zeros();
    return zeros.stream()
        .filter(zero -> zero.monomials().size() > 1 && !knowledge.at(loop).contains(isZero(zero)))
        .flatMap(zero -> wrapping.zero(zero).stream())
        .toList();
  }

  private void splitSingly(boolean nonlinear) {
    Set<List<Formula>> splits = new LinkedHashSet<>();
    for (int loop = 0; loop < templates.size(); loop++) {
      splits.addAll(templates.get(loop).splits(samples(loop)));
    }
    int affordable = Math.min(MAX_SPLITS, MAX_SPLIT_LOOPS / Math.max(1, templates.size()));
    for (List<Formula> tests : splits.stream().limit(affordable).toList()) {
      if (!open.isEmpty()) {
        confirm(split(_ -> tests, nonlinear));
      }
    }
  }

  private void splitJointly() {
    confirm(split(loop -> templates.get(loop).combinedSplit(), false));
  }

  private List<Cases> split(IntFunction<List<Formula>> testsFor, boolean withPolynomials) {
    List<Cases> guesses = new ArrayList<>();
    for (int loop = 0; loop < templates.size(); loop++) {
      List<Formula> tests = testsFor.apply(loop);
      if (!system.variables(loop).containsAll(Formula.variables(tests))) {
        continue;
      }
      Set<Formula> clauses = templates.get(loop).clauses();
      if (withPolynomials) {
        Map<List<Formula>, List<State>> groups = new LinkedHashMap<>();
        for (State state : samples(loop)) {
          groups
              .computeIfAbsent(Cases.outcomes(tests, state.in(system)), _ -> new ArrayList<>())
              .add(state);
        }
        for (List<State> group : groups.values()) {
          clauses.addAll(polynomials(loop, group, 2));
        }
      }
      guesses.add(new Cases(system, loop, tests, templates.get(loop).rich(1).guessing(clauses)));
    }
    return guesses;
  }
}
