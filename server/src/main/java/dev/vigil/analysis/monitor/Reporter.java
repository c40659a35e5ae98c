package dev.vigil.analysis.monitor;

import dev.vigil.ir.label.Label;
import dev.vigil.smt.Solver;
import dev.vigil.smt.Term;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lets a fault through only if some path to it is feasible, and writes that path as its trace. */
final class Reporter {
  private static final int MAX_EVENTS = 4;
  private static final int MAX_DECISIONS = 8;

  /**
   * A fault that the cheap analysis believes in.
   *
   * @param last the step that makes it
   */
  record Suspicion(
      Monitor monitor,
      Monitor.Fault fault,
      Term region,
      Label label,
      @Nullable Instance instance,
      Path path,
      Cause last) {}

  /** With no draft, the fault is either refuted or beyond the solver. */
  record Ruling(@Nullable Draft draft, boolean refuted, List<Path> witness) {}

  private final Run run;

  Reporter(Run run) {
    this.run = run;
  }

  Ruling examine(Suspicion suspicion) {
    Instance instance = suspicion.instance();
    Path end =
        instance == null
            ? suspicion.path()
            : suspicion.path().then(instance.valid().holding(instance.region()), null);
    Witness witness =
        Witness.find(
            end, instance == null ? List.of() : instance.guard(), run.budget.solverUnits());
    Cause last = suspicion.last();
    if (witness.answer() == Solver.Answer.UNKNOWN) {
      run.limits.add(
          new Cause(
              last.span(),
              "the solver's budget ran out on a possible " + suspicion.fault().rule() + " here"));
    }
    if (witness.answer() != Solver.Answer.SATISFIABLE) {
      return new Ruling(null, witness.answer() == Solver.Answer.UNSATISFIABLE, List.of());
    }
    String message = suspicion.label().describe(suspicion.fault().message());
    if (last.inner() != null) {
      message += ", by this " + last.text();
    }
    return new Ruling(
        new Draft(
            suspicion.monitor(),
            suspicion.fault(),
            last.span(),
            (instance == null ? last : instance.since()).span(),
            message,
            suspicion.label(),
            trace(suspicion, witness),
            instance == null ? null : instance.claim(),
            List.of(),
            true),
        false,
        witness.points());
  }

  /**
   * The last steps that matched, and the decisions that lead from the first of them to the fault.
   */
  private List<Cause> trace(Suspicion suspicion, Witness witness) {
    List<Cause> steps = new ArrayList<>(List.of(suspicion.last()));
    int kept = 1;
    int events = 0;
    int decisions = 0;
    for (Path point : witness.points().reversed()) {
      if (point.note instanceof Path.Event event) {
        if (event.monitor().equals(suspicion.monitor())
            && event.region().equals(suspicion.region())
            && events++ < MAX_EVENTS) {
          steps.add(event.cause());
          kept = steps.size();
        }
      } else if (point.note instanceof Path.Decision decision) {
        boolean telling =
            witness.unavoidable().contains(point)
                && !decision.span().equals(steps.getLast().span());
        if (telling && decisions++ < MAX_DECISIONS) {
          steps.add(
              new Cause(
                  decision.span(),
                  "assuming "
                      + Label.plainly(
                          run.labels.condition(decision.condition(), decision.holds()))));
        }
      } else if (point.note instanceof Path.Raised raised) {
        steps.add(raised.cause());
      }
    }
    return List.copyOf(steps.subList(0, kept).reversed());
  }
}
