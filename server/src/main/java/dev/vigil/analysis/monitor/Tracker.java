package dev.vigil.analysis.monitor;

import dev.vigil.analysis.monitor.Summary.Change;
import dev.vigil.ir.Span;
import dev.vigil.smt.Facts;
import dev.vigil.smt.Ranges;
import dev.vigil.smt.Term;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Feeds the monitors. An effect and a whole callee act alike, in two parts: a {@link Demand} that
 * the region not be in certain states, then a {@link Change} of its state.
 */
@SuppressWarnings("ReferenceEquality") // Values are immutable: the same object means no change.
final class Tracker {
  /**
   * The routes to objects that a caller is still asked about: {@code p}, {@code p->a}, {@code
   * p->a->b}.
   */
  private static final int MAX_OBJECT_SIZE = 7;

  /**
   * @param region null for every region
   * @param conditions when it applies; worked out only if it matters
   */
  record Demand(
      Monitor monitor,
      @Nullable Term region,
      Monitor.Trigger trigger,
      Supplier<List<Facts.Fact>> conditions,
      int guesses,
      Supplier<Label> label,
      Supplier<Cause> cause) {}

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

  final List<Draft> drafts = new ArrayList<>();
  final Sites sites = new Sites();
  final Requirements requirements = new Requirements();

  /** The monitors that have been in a state that is not accepting. */
  final Set<Monitor> begun = new HashSet<>();

  /** The monitors that have lost track of some region. */
  final Set<Monitor> unsure = new HashSet<>();

  final Set<Claim> redeemed = new HashSet<>();
  final Set<Claim> counterparts = new HashSet<>();
  final Set<List<String>> exemptions = new HashSet<>();

  /** Set while operands run in an order other than the usual one. */
  boolean permuting;

  /** Whether some function that locks or unlocks has run unseen. */
  private boolean metUnknownLocking;

  private final Run run;
  private final Access access;
  private final Reporter reporter;
  private final Set<List<Object>> reported = new HashSet<>();

  Tracker(Run run, Access access, Reporter reporter) {
    this.run = run;
    this.access = access;
    this.reporter = reporter;
  }

  void apply(State state, Effect effect) {
    for (Monitor monitor : run.monitors) {
      Monitor.Reaction reaction = monitor.reactions.get(effect.name());
      if (reaction != null && state.alive) {
        react(state, monitor, reaction, effect);
      }
    }
  }

  /** Shows an instance that its function ends, which is no concern of that function's callers. */
  void applyAtExit(State state, Instance instance, String effect, Span span) {
    Monitor monitor = instance.monitor();
    Monitor.Reaction reaction = monitor.reactions.get(effect);
    if (reaction == null || !state.alive) {
      return;
    }
    Cause cause = run.cause(span, instance.label().describe(reaction.step()), null);
    for (Monitor.Trigger trigger : reaction.triggers()) {
      if (Monitor.includes(trigger.states(), run.stateAfter(monitor, instance.mapping()))) {
        suspect(
            state,
            new Demand(
                monitor, instance.region(), trigger, List::of, 0, instance::label, () -> cause),
            instance.region(),
            instance);
      }
    }
    if (!reaction.mapping().movesNothing()) {
      change(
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
        () -> run.cause(effect.span(), effect.label().get().describe(reaction.step()), null);
    boolean decided = effect.guard().equals(Term.TRUE);
    List<Facts.Fact> conditions =
        decided ? List.of() : List.of(new Facts.Fact(effect.guard(), Ranges.of(1)));
    for (Monitor.Trigger trigger : reaction.triggers()) {
      demand(
          state, new Demand(monitor, region, trigger, () -> conditions, 0, effect.label(), cause));
    }
    if (reaction.mapping().equals(monitor.identity)) {
      exemptions.add(List.of(effect.name(), effect.label().get().key()));
    }
    if (reaction.mapping().movesNothing()) {
      return;
    }
    List<Term> regions =
        region != null
            ? List.of(region)
            : state.instances.stream()
                .filter(instance -> instance.monitor() == monitor)
                .map(Instance::region)
                .toList();
    for (Term each : regions) {
      change(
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
  @Nullable Term regionFor(State state, Monitor monitor, @Nullable Term address) {
    if (monitor.scope == Monitor.Scope.THREAD) {
      return Instance.THREAD;
    }
    // A handle is a number: the next one is another object.
    return address == null || address.bits() < 64 || monitor.scope == Monitor.Scope.ADDRESS
        ? address
        : access.unwrapped(state, address.base());
  }

  static boolean exists(State state, Term region, Ranges valid) {
    return region.isConstant()
        ? region.bits() < 64 && valid.contains(region.value())
        : state.facts.rangeOf(region).overlaps(valid);
  }

  void demand(State state, Demand demand) {
    Monitor monitor = demand.monitor();
    Term region = demand.region();
    long states = demand.trigger().states();
    if (region == null) {
      boolean untouched = true;
      for (Instance instance : state.instances) {
        if (instance.monitor() == monitor && !instance.isIdle()) {
          untouched = false;
          if (Monitor.includes(states, run.stateAfter(monitor, instance.mapping()))) {
            suspect(state, demand, instance.region(), instance);
          }
        }
      }
      // Having touched one region, the function may have let go of any of its caller's.
      if (untouched) {
        defer(state, demand, states);
      }
      return;
    }
    Instance instance = state.instance(monitor, region);
    Mapping mapping = instance == null ? monitor.identity : instance.mapping();
    if (Monitor.includes(states, run.stateAfter(monitor, mapping))) {
      suspect(state, demand, region, instance);
      return;
    }
    for (Instance other : instance == null ? state.instances : List.<Instance>of()) {
      if (other.monitor() == monitor
          && other.isUnfinished()
          && Monitor.includes(states, other.state())
          && Aliases.isBackReference(region, demand.label(), other)) {
        suspect(state, demand, other.region(), other);
      }
    }
    boolean worthAsking =
        monitor.scope != Monitor.Scope.OBJECT
            || (region.size() <= MAX_OBJECT_SIZE && !access.mayHaveBeenReplaced(region));
    boolean mayHaveBegunUnseen =
        instance == null
            && mayHaveBegunUnseen(monitor)
            && (states & ~monitor.states.accepting()) == 0;
    if (Regions.isVisible(region) && worthAsking && !mayHaveBegunUnseen) {
      defer(
          state,
          demand,
          mapping.sources(states) | (instance == null || instance.guard().isEmpty() ? 0 : states));
    }
  }

  private void defer(State state, Demand demand, long entryStates) {
    if (entryStates == 0) {
      return;
    }
    Facts facts = state.facts;
    for (Facts.Fact condition : demand.conditions().get()) {
      Facts narrowed = facts.restrict(condition.term(), condition.ranges());
      if (narrowed == null
          || (narrowed != facts
              && !Regions.isVisible(condition.term())
              && mustBeDecided(demand, condition))) {
        return;
      }
      facts = narrowed;
    }
    requirements.add(
        demand.monitor(),
        demand.region(),
        new Monitor.Trigger(entryStates, demand.trigger().fault()),
        facts,
        demand.guesses(),
        demand.label(),
        demand.cause());
  }

  /** That a pointer is not null says nothing about the context that a function is meant for. */
  private static boolean mustBeDecided(Demand demand, Facts.Fact condition) {
    boolean nullTest =
        condition.term().bits() == 64 && condition.ranges().containsAll(Results.VALID_POINTER);
    return demand.monitor().filter.dropsUndecided() && !nullTest;
  }

  private void suspect(State state, Demand demand, Term region, @Nullable Instance instance) {
    Monitor monitor = demand.monitor();
    if (state.hypothetical || (permuting && !monitor.permutes)) {
      return;
    }
    State faulty = state.copy();
    for (Facts.Fact condition : demand.conditions().get()) {
      Facts before = faulty.facts;
      if (!faulty.restrict(condition.term(), condition.ranges())
          || (faulty.facts != before && mustBeDecided(demand, condition))) {
        return;
      }
    }
    Cause cause = demand.cause().get();
    Monitor.Fault fault = demand.trigger().fault();
    if (instance != null && monitor.scope == Monitor.Scope.ADDRESS) {

      sites.noteClash(instance, cause.span());
    }
    List<Object> site = List.of(fault.rule(), cause.span());
    // Every use of one freed object is the same fault; so is all that sleeps under one lock.
    boolean oncePerState =
        monitor.owns() || monitor.scope == Monitor.Scope.THREAD || demand.region() == null;
    List<Object> origin =
        oncePerState && instance != null
            ? List.of(fault.rule(), instance.since().span(), instance.label().text())
            : site;
    if (!reported.contains(site) && !reported.contains(origin)) {
      Label label = instance == null ? demand.label().get() : instance.label();
      Reporter.Ruling ruling =
          reporter.examine(
              new Reporter.Suspicion(monitor, fault, region, label, instance, faulty.path, cause));
      if (ruling.refuted()) {
        boolean unconditional =
            faulty.path == state.path && (instance == null || instance.guard().isEmpty());
        state.alive &= !unconditional;
        return;
      }
      if (ruling.draft() != null) {
        drafts.add(ruling.draft());
        reported.addAll(List.of(site, origin));
      }
    }
    giveUp(
        state,
        monitor,
        region,
        demand.region() == null
            ? null
            : new Change(
                monitor, region, monitor.uncertain, Ranges.ALL, demand.label().get(), cause, null));
  }

  /**
   * After a fault nothing more is said about its region, by any monitor if the fault was about it.
   */
  private void giveUp(State state, Monitor monitor, Term region, @Nullable Change own) {
    Instance faulty = state.instance(monitor, region);
    for (Instance other : state.instances) {
      boolean follows = own != null && other.monitor().scope == monitor.scope;
      if ((other.region().equals(region) && (other.monitor() == monitor || follows))
          || (follows && faulty != null && other.since().span().equals(faulty.since().span()))) {
        state.put(other.givenUp());
      }
    }
    if (own != null) {
      change(state, own);
    }
  }

  void change(State state, Change change) {
    Monitor monitor = change.monitor();
    Instance before = state.instance(monitor, change.region());
    if (before != null && !before.guard().isEmpty() && before.isIdle()) {
      before = null;
    }
    Mapping mapping = before == null ? change.mapping() : before.mapping().then(change.mapping());
    if (before == null
        && monitor.finishes(mapping)
        && !monitor.isIdle(mapping)
        && state.instances.stream()
            .noneMatch(other -> other.monitor() == monitor && other.isUnfinished())) {
      counterparts.add(new Claim(monitor, "", change.label().key()));
    }
    if (before == null || before.isIdle() || before.isUncertain()) {
      Instance partner = Aliases.partnerOf(state, change);
      if (partner != null) {
        redeem(partner);
        state.put(partner.givenUp());
        mapping = monitor.uncertain;
      }
    }
    if (before == null && mayHaveBegunUnseen(monitor) && monitor.finishes(mapping)) {
      mapping = monitor.uncertain;
    }
    int now = run.stateAfter(monitor, mapping);
    if (now == Mapping.IMPOSSIBLE) {
      state.alive = false;
      return;
    }
    if (now == Mapping.UNCERTAIN) {
      unsure.add(monitor);
    }
    if (before != null && before.isUncertain()) {
      return;
    }
    if (monitor.isUnfinished(change.mapping().at(monitor.states.start()))) {
      begun.add(monitor);
    }
    boolean stillUnfinished = before != null && before.isUnfinished() && monitor.isUnfinished(now);
    if (before != null && !stillUnfinished) {
      if (monitor.isIdle(mapping)) {
        sites.notePaired(before);
      }
      redeem(before);
    }
    if (monitor.owns() && !monitor.isUnfinished(now)) {
      access.noteDisposal(change.region());
    }
    state.put(
        before != null && stillUnfinished
            ? new Instance(
                monitor,
                change.region(),
                mapping,
                before.label(),
                before.since(),
                before.valid(),
                before.guard(),
                before.claim())
            : new Instance(
                monitor,
                change.region(),
                mapping,
                change.label(),
                change.cause(),
                before == null ? change.valid() : before.valid(),
                before == null ? List.of() : before.guard(),
                change.claim()));
    state.path =
        state.path.then(Term.TRUE, new Path.Event(monitor, change.region(), change.cause()));
  }

  /** Stops saying anything about the regions in the object, or reached through it. */
  void forget(State state, Term object) {
    metUnknownLocking = true;
    for (Instance instance : state.instances) {
      if (Regions.passesThrough(instance.region(), object)
          || Regions.passesThrough(object, instance.region().base())) {
        forget(state, instance);
      }
    }
  }

  void forget(State state, Instance instance) {
    redeem(instance);
    state.put(instance.givenUp());
  }

  private boolean mayHaveBegunUnseen(Monitor monitor) {
    return metUnknownLocking && monitor.scope == Monitor.Scope.ADDRESS;
  }

  private void redeem(Instance instance) {
    if (instance.claim() != null) {
      redeemed.add(instance.claim());
    }
  }
}
