package dev.vigil.analysis.invariant;

import dev.vigil.analysis.Task;
import dev.vigil.analysis.invariant.FunctionResult.Outcome;
import dev.vigil.analysis.invariant.code.Flow;
import dev.vigil.analysis.invariant.code.FlowBuilder;
import dev.vigil.analysis.invariant.code.Model;
import dev.vigil.analysis.invariant.engine.Search;
import dev.vigil.analysis.invariant.engine.State;
import dev.vigil.analysis.invariant.engine.Trace;
import dev.vigil.analysis.invariant.engine.TransitionSystem;
import dev.vigil.ir.Function;
import dev.vigil.ir.Linkage;
import dev.vigil.report.Assertion;
import dev.vigil.smt.integer.IntegerSolver;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Looks for real runs that fail the goals which were not proved, and decides who is to blame. An
 * assertion on what the caller passed is a precondition, and no fault of the function.
 */
final class Violations {
  private static final int MAX_VISITS = 6;

  private final Function function;
  private final Task task;
  private final Model approximate;
  private @Nullable Found found;

  private record Found(Model model, Map<Integer, Trace> traces) {}

  Violations(Function function, Task task, Model approximate) {
    this.function = function;
    this.task = task;
    this.approximate = approximate;
  }

  /**
   * @param undecided false if it is known to fail when what is not modelled may have any value
   */
  Outcome judge(int goal, boolean undecided) {
    Flow.Goal stated = approximate.flow().goals().get(goal);
    Model model = search().model();
    Trace trace = search().traces().get(goal);
    if (trace == null) {
      return Outcome.unknown(
          stated,
          undecided
              ? "no invariant was found that proves it"
              : "it depends on memory, calls or operations that invariants do not follow");
    }
    if (model.isUnconditional(goal) && !function.name().equals("main")) {
      return Outcome.unknown(stated, "it says that the function is never called");
    }
    List<String> inputs = new ArrayList<>();
    trace.inputs().forEach((name, value) -> inputs.add(name + " = " + value));
    String how = inputs.isEmpty() ? "it fails" : "it fails for " + String.join(", ", inputs);
    // A function's own callers may never pass such inputs, and code with no loop that sorts its
    // inputs into cases often asserts that there is no other case.
    boolean isUpToCallers =
        model.isSteeredByInputs()
            && (function.linkage() == Linkage.INTERNAL || trace.states().isEmpty());
    boolean isFault = (!model.testsInputs(goal) && !isUpToCallers) || neverHolds(goal);
    if (!isFault && isUpToCallers && !stated.isInvariant()) {
      return Outcome.unknown(stated, "it is a precondition" + (inputs.isEmpty() ? "" : ": " + how));
    }
    FunctionResult.Fault fault =
        isFault ? new FunctionResult.Fault(inputs, visits(model, trace)) : null;
    return new Outcome(stated, Assertion.Status.VIOLATED, List.of(), how, fault);
  }

  private Found search() {
    if (found == null) {
      Flow flow =
          FlowBuilder.build(function, task.program(), task.contracts(), Flow.Reading.DEFINED);
      Model model = new Model(flow, function.body());
      try (IntegerSolver solver = new IntegerSolver(FunctionProver.allowance(task, 5))) {
        Search search = new Search(model.certainSystem().reachable(), solver);
        search.refute();
        found = new Found(model, search.violations());
      }
    }
    return found;
  }

  /** No precondition rescues an assertion that fails whenever it is reached. */
  private boolean neverHolds(int goal) {
    TransitionSystem opposite = approximate.opposite(goal).orElse(null);
    if (opposite == null) {
      return false;
    }
    try (IntegerSolver solver = new IntegerSolver(FunctionProver.allowance(task, 1))) {
      Search search = new Search(opposite, solver);
      return search.survey() && search.open().isEmpty() && search.violations().isEmpty();
    }
  }

  /** The first and the last few. */
  private static List<FunctionResult.Visit> visits(Model model, Trace trace) {
    List<State> states = new ArrayList<>(trace.states());
    states.removeIf(state -> model.block(state.loop()) < 0);
    if (states.size() > MAX_VISITS) {
      states.subList(MAX_VISITS / 2, states.size() - MAX_VISITS / 2).clear();
    }
    return states.stream()
        .map(
            state ->
                new FunctionResult.Visit(
                    model.block(state.loop()),
                    new Wording(model, state.loop())
                        .values(model.loops().get(state.loop()), state.values())))
        .toList();
  }
}
