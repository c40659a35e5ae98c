package dev.vigil.analysis.invariant.engine;

import static dev.vigil.smt.integer.Integers.number;
import static dev.vigil.smt.integer.Logic.and;
import static dev.vigil.smt.integer.Logic.equal;
import static dev.vigil.smt.integer.Logic.not;

import dev.vigil.smt.Solver.Answer;
import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.IntegerSolver;
import dev.vigil.smt.integer.Valuation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Runs a system on random inputs, for the states that it reaches and the goals that it fails. */
public final class Runs {
  private static final int MAX_BITS = 256;
  private static final int TRIES_AT_START = 12;
  private static final int TRIES = 3;

  private final TransitionSystem system;
  private final Dice dice;
  private final Map<Integer, List<Move>> moves = new HashMap<>();
  private final Map<Integer, List<Move>> failures = new HashMap<>();
  private final Map<Integer, Trace> violations = new TreeMap<>();

  public Runs(TransitionSystem system, Collection<BigInteger> constants) {
    this.system = system;
    this.dice = new Dice(constants);
    for (Step step : system.steps()) {
      (step.fails() ? failures : moves)
          .computeIfAbsent(step.from(), _ -> new ArrayList<>())
          .add(new Move(system, step));
    }
  }

  Map<Integer, Trace> violations() {
    return violations;
  }

  /** Reachable states, from this many runs with inputs of about the given size. */
  public List<State> sample(int runs, int length, int scale, IntegerSolver solver) {
    dice.scale(scale);
    Set<State> states = new LinkedHashSet<>();
    for (int i = 0; i < runs; i++) {
      states.addAll(run(new ArrayList<>(), State.START, length, length / 4, new LinkedHashMap<>()));
    }
    for (int i = states.size() < 2 ? 0 : runs; i < runs; i++) {
      State first = solveForStart(states, solver);
      if (first == null) {
        break;
      }
      states.addAll(from(first, length));
    }
    return new ArrayList<>(states);
  }

  /** Reachable states that are so near to the start that little has overflowed. */
  List<State> firstSteps(int runs, int length) {
    dice.scale(12);
    Set<State> states = new LinkedHashSet<>();
    for (int i = 0; i < runs; i++) {
      states.addAll(run(new ArrayList<>(), State.START, length, 0, null));
    }
    return List.copyOf(states);
  }

  /** For a start whose conditions chance does not meet. */
  private @Nullable State solveForStart(Set<State> known, IntegerSolver solver) {
    for (Move move : dice.shuffled(moves.getOrDefault(Step.START, List.of()))) {
      Step step = move.step;
      List<Formula> conditions = new ArrayList<>(List.of(step.guard()));
      for (State state : known.stream().filter(one -> one.loop() == step.to()).limit(50).toList()) {
        List<Formula> same = new ArrayList<>();
        for (int i = 0; i < step.next().size(); i++) {
          same.add(equal(step.next().get(i), number(state.values().get(i))));
        }
        conditions.add(not(and(same)));
      }
      if (solver.check(conditions) == Answer.SATISFIABLE) {
        return new State(step.to(), solver.values(step.next()));
      }
    }
    return null;
  }

  /** The state, which need not be reachable, and some that follow it. */
  public List<State> from(State state, int length) {
    return run(new ArrayList<>(List.of(state)), state, length, length / 4, null);
  }

  /** Whether a step that fails a goal can be taken here, as far as a few tries show. */
  public boolean failsAt(State state) {
    return failures.getOrDefault(state.loop(), List.of()).stream()
        .anyMatch(move -> move.attempt(state, dice, TRIES) != null);
  }

  /**
   * @param inputs null if the run is not to look for violations, as when it begins elsewhere than
   *     at the start
   */
  private List<State> run(
      List<State> states,
      State first,
      int length,
      int maxLeaps,
      @Nullable Map<String, BigInteger> inputs) {
    // A run that keeps to one order of preference reaches the extremes.
    Map<Integer, List<Move>> habits = dice.below(3) == 0 ? new HashMap<>() : null;
    State state = first;
    int leaps = 0;
    for (int left = length; state != null && left >= 0; left--) {
      if (inputs != null) {
        seekViolations(states, state, inputs);
      }
      List<Move> here = moves.getOrDefault(state.loop(), List.of());
      List<Move> order =
          habits == null
              ? dice.shuffled(here)
              : habits.computeIfAbsent(state.loop(), _ -> dice.shuffled(here));
      boolean mayLeap = left == 0 && leaps++ < maxLeaps;
      int before = states.size();
      state = advance(state, order, mayLeap, states, inputs);
      left += states.size() > before + 1 ? 5 : 0;
    }
    return states;
  }

  private @Nullable State advance(
      State state,
      List<Move> order,
      boolean mayLeap,
      List<State> states,
      @Nullable Map<String, BigInteger> inputs) {
    for (Move move : order) {
      Valuation valuation = attempt(move, state);
      if (valuation == null) {
        continue;
      }
      State next = new State(move.step.to(), valuation.values(move.step.next()));
      if (valuation.dividedByZero() || !isInRange(next)) {
        return null;
      }
      if (inputs != null) {
        record(move.step, valuation, inputs);
      }
      states.add(next);
      State far = mayLeap && move.step.repeats() ? move.leap(state, valuation, next) : next;
      if (!far.equals(next)) {
        states.add(far);
      }
      return far;
    }
    return null;
  }

  private @Nullable Valuation attempt(Move move, State state) {
    return move.attempt(state, dice, state.loop() == Step.START ? TRIES_AT_START : TRIES);
  }

  private boolean isInRange(State state) {
    List<Formula> variables = system.variables(state.loop());
    for (int i = 0; i < variables.size(); i++) {
      BigInteger value = state.values().get(i);
      if (value.bitLength() > MAX_BITS || !variables.get(i).range().contains(value)) {
        return false;
      }
    }
    return true;
  }

  private void seekViolations(List<State> states, State state, Map<String, BigInteger> inputs) {
    for (Move move : failures.getOrDefault(state.loop(), List.of())) {
      Valuation valuation = violations.containsKey(move.step.to()) ? null : attempt(move, state);
      if (valuation != null && !valuation.dividedByZero()) {
        Map<String, BigInteger> all = new LinkedHashMap<>(inputs);
        record(move.step, valuation, all);
        violations.put(move.step.to(), new Trace(all, List.copyOf(states)));
      }
    }
  }

  private static void record(Step step, Valuation valuation, Map<String, BigInteger> inputs) {
    step.inputs().forEach((name, term) -> inputs.putIfAbsent(name, valuation.value(term)));
  }
}
