package dev.vigil.analysis.invariant.engine;

import static dev.vigil.smt.integer.Integers.indicator;
import static dev.vigil.smt.integer.Integers.number;
import static dev.vigil.smt.integer.Logic.and;
import static dev.vigil.smt.integer.Logic.equal;
import static dev.vigil.smt.integer.Logic.or;
import static dev.vigil.smt.integer.Logic.within;

import dev.vigil.smt.Solver.Answer;
import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.IntegerSolver;
import dev.vigil.smt.integer.Interval;
import dev.vigil.smt.integer.Substitution;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks for violations among all the runs of a few steps. */
final class Unrolling {
  private static final Interval SMALL =
      new Interval(BigInteger.valueOf(-9), BigInteger.valueOf(99));

  /** Where a run may be after some number of steps, and with which values. */
  private record Frame(Formula at, List<List<Formula>> values) {
    Formula isAt(int loop) {
      return equal(at, number(loop));
    }
  }

  /** A step taken from one frame, under the condition that it is the one. */
  private record Taken(Step step, Formula condition) {}

  private final TransitionSystem system;

  private final List<Frame> frames =
      new ArrayList<>(List.of(new Frame(number(Step.START), List.of())));
  private final List<List<Taken>> taken = new ArrayList<>();
  private final List<Formula> path = new ArrayList<>();
  private int copies;

  Unrolling(TransitionSystem system) {
    this.system = system;
  }

  /** Goes on from the depth that it has reached, and moves the goals that fail to the map. */
  void deepen(int depth, Set<Integer> goals, Map<Integer, Trace> violations, IntegerSolver solver) {
    while (taken.size() <= depth && !goals.isEmpty()) {
      for (int goal : List.copyOf(goals)) {
        List<Taken> failures = instances(system.failures(goal), null);
        List<Formula> query = new ArrayList<>(path);
        query.add(any(failures));
        Answer answer = solver.check(query);
        if (answer == Answer.UNKNOWN) {
          return;
        }
        if (answer == Answer.SATISFIABLE) {
          Trace trace = trace(failures, solver);
          query.add(hasSmallInputs(failures));
          violations.put(goal, trace);
          goals.remove(goal);
          if (!trace.inputs().isEmpty() && solver.check(query) == Answer.SATISFIABLE) {
            violations.put(goal, trace(failures, solver));
          }
        }
      }
      Frame next =
          new Frame(
              copy(Formula.variable("at", 0, Interval.ALL)),
              system.loops().stream().map(loop -> loop.stream().map(this::copy).toList()).toList());
      taken.add(instances(system.moves(), next));
      path.add(any(taken.getLast()));
      frames.add(next);
    }
  }

  private Formula hasSmallInputs(List<Taken> failures) {
    return and(
        Stream.concat(taken.stream().flatMap(List::stream), failures.stream())
            .flatMap(one -> one.step().inputs().values().stream())
            .map(input -> within(input, SMALL))
            .toList());
  }

  private static Formula any(List<Taken> steps) {
    return or(steps.stream().map(Taken::condition).toList());
  }

  private Formula copy(Formula variable) {
    return Formula.variable(variable.name() + "@", copies++, variable.range());
  }

  private List<Taken> instances(List<Step> steps, @Nullable Frame next) {
    Frame frame = frames.getLast();
    List<Taken> instances = new ArrayList<>();
    for (Step step : steps) {
      if ((step.from() == Step.START) != (frames.size() == 1)) {
        continue;
      }
      List<Formula> from = new ArrayList<>(system.locals(step));
      List<Formula> to = new ArrayList<>(from.stream().map(this::copy).toList());
      if (step.from() != Step.START) {
        from.addAll(system.variables(step.from()));
        to.addAll(frame.values().get(step.from()));
      }
      Substitution renaming = Substitution.of(from, to);
      Step renamed = step.with(renaming.apply(step.guard()), renaming);
      List<Formula> parts = new ArrayList<>(List.of(frame.isAt(step.from()), renamed.guard()));
      if (next != null) {
        parts.add(next.isAt(step.to()));
        for (int i = 0; i < step.next().size(); i++) {
          parts.add(equal(next.values().get(step.to()).get(i), renamed.next().get(i)));
        }
      }
      instances.add(new Taken(renamed, and(parts)));
    }
    return instances;
  }

  private Trace trace(List<Taken> failures, IntegerSolver solver) {
    Map<String, BigInteger> inputs = new LinkedHashMap<>();
    List<State> states = new ArrayList<>();
    for (int depth = 0; depth <= taken.size(); depth++) {
      for (Taken one : depth < taken.size() ? taken.get(depth) : failures) {
        if (solver.values(List.of(indicator(one.condition()))).getFirst().signum() != 0) {
          Step step = one.step();
          step.inputs()
              .forEach(
                  (name, term) ->
                      inputs.putIfAbsent(name, solver.values(List.of(term)).getFirst()));
          if (!step.fails()) {
            states.add(new State(step.to(), solver.values(step.next())));
          }
          break;
        }
      }
    }
    return new Trace(inputs, states);
  }
}
