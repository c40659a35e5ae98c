package dev.vigil.analysis.monitor;

import dev.vigil.analysis.monitor.Demands.Demand;
import dev.vigil.analysis.monitor.Summary.Change;
import dev.vigil.ir.Span;
import dev.vigil.ir.Type;
import dev.vigil.ir.label.Label;
import dev.vigil.smt.Facts;
import dev.vigil.smt.Ranges;
import dev.vigil.smt.Term;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Feeds effects to the monitors. An effect acts as a whole callee does, in two parts: a {@link
 * Demand} that the region not be in certain states, then a {@link Change} of its state.
 */
final class Effects {
  /**
   * An effect as it happens.
   *
   * @param region null if it has none
   * @param valid the values of the region for which it happens
   * @param guard if it is not decided, the effect changes no state, but can still be a fault
   */
  record Effect(
      String name,
      @Nullable Term region,
      Ranges valid,
      Term guard,
      Supplier<Label> label,
      Span span) {
    Effect(String name, Term region, Supplier<Label> label, Span span) {
      this(name, region, Ranges.NON_ZERO, Term.TRUE, label, span);
    }
  }

  private final Run run;
  private final Demands demands;
  private final Tracker tracker;

  Effects(Run run, Demands demands, Tracker tracker) {
    this.run = run;
    this.demands = demands;
    this.tracker = tracker;
  }

  void apply(State state, Effect effect) {
    for (Monitor monitor : run.monitors) {
      Monitor.Reaction reaction = monitor.reactions.get(effect.name());
      if (reaction != null && state.alive) {
        react(state, monitor, reaction, effect);
      }
    }
  }

  /**
   * Tells the instances that their function ends, which is no concern of that function's callers.
   */
  void signalExit(Exit exit) {
    Term result = exit.result();
    if (result != null && exit.resultType() instanceof Type.Pointer) {
      for (Instance instance : exit.state().instances) {
        if (instance.region().equals(regionFor(exit.state(), instance.monitor(), result))) {
          signalExit(exit.state(), instance, "returned", exit.span());
        }
      }
    }
    for (String effect :
        List.of("return", exit.isFailure() ? "return_failure" : "return_success")) {
      exit.state()
          .instances
          .forEach(instance -> signalExit(exit.state(), instance, effect, exit.span()));
    }
  }

  private void signalExit(State state, Instance instance, String effect, Span span) {
    Monitor monitor = instance.monitor();
    Monitor.Reaction reaction = monitor.reactions.get(effect);
    if (reaction == null || !state.alive) {
      return;
    }
    Cause cause = new Cause(span, instance.label().describe(reaction.step()));
    for (Monitor.Trigger trigger : reaction.triggers()) {
      if (Monitor.includes(trigger.states(), run.stateAfter(monitor, instance.mapping()))) {
        demands.suspect(
            state,
            new Demand(
                monitor,
                instance.region(),
                trigger,
                List::of,
                0,
                () -> true,
                instance::label,
                () -> cause),
            instance.region(),
            instance);
      }
    }
    if (!reaction.mapping().movesNothing()) {
      tracker.change(
          state,
          new Change(
              monitor,
              instance.region(),
              reaction.mapping(),
              instance.valid(),
              instance.label(),
              cause,
              null));
    }
  }

  private void react(State state, Monitor monitor, Monitor.Reaction reaction, Effect effect) {
    Term region = regionFor(state, monitor, effect.region());
    if (region != null && !exists(state, region, effect.valid())) {
      return;
    }
    Supplier<Cause> cause =
        () -> new Cause(effect.span(), effect.label().get().describe(reaction.step()));
    boolean decided = effect.guard().equals(Term.TRUE);
    List<Facts.Fact> conditions =
        decided ? List.of() : List.of(new Facts.Fact(effect.guard(), Ranges.of(1)));
    for (Monitor.Trigger trigger : reaction.triggers()) {
      demands.make(
          state,
          new Demand(
              monitor,
              region,
              trigger,
              () -> conditions,
              0,
              () -> decided || run.isFree(effect.guard()),
              effect.label(),
              cause));
    }
    if (reaction.mapping().equals(monitor.identity)) {
      run.evidence.exemptions.add(List.of(effect.name(), effect.label().get().key()));
    }
    if (reaction.mapping().movesNothing()) {
      return;
    }
    List<Term> regions =
        region != null
            ? List.of(region)
            : state.instances.stream()
                .filter(instance -> instance.monitor().equals(monitor))
                .map(Instance::region)
                .toList();
    for (Term each : regions) {
      tracker.change(
          state,
          new Change(
              monitor,
              each,
              decided ? reaction.mapping() : monitor.uncertain,
              effect.valid(),
              effect.label().get(),
              cause.get(),
              null));
    }
  }

  /** The region that the monitor sees in an address. */
  static @Nullable Term regionFor(State state, Monitor monitor, @Nullable Term address) {
    if (monitor.scope == Monitor.Scope.THREAD) {
      return Instance.THREAD;
    }
    // A handle is a number: the next one is another object.
    return address == null || address.bits() < 64 || monitor.scope == Monitor.Scope.ADDRESS
        ? address
        : Escapes.unwrapped(state, address.base());
  }

  static boolean exists(State state, Term region, Ranges valid) {
    return region.isConstant()
        ? region.bits() < 64 && valid.contains(region.value())
        : state.facts.rangeOf(region).overlaps(valid);
  }
}
