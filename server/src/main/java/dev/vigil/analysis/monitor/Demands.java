package dev.vigil.analysis.monitor;

import dev.vigil.ir.label.Label;
import dev.vigil.smt.Facts;
import dev.vigil.smt.Ranges;
import dev.vigil.smt.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a region's state makes a step a fault here, may do so in a caller, or neither.
 */
@SuppressWarnings("ReferenceEquality") // Values are immutable: the same object means no change.
final class Demands {
  /**
   * Callers are asked about the objects {@code p}, {@code p->a} and {@code p->a->b}, but no
   * further.
   */
  static final int MAX_OBJECT_SIZE = 7;

  private static final int MAX_OTHER_WAYS = 8;

  /**
   * @param region null for every region
   * @param conditions when it applies; worked out only if it matters
   * @param isSure whether it applies as a rule, and not only in some state of the callee's data
   */
  record Demand(
      Monitor monitor,
      @Nullable Term region,
      Monitor.Trigger trigger,
      Supplier<List<Facts.Fact>> conditions,
      int guesses,
      BooleanSupplier isSure,
      Supplier<Label> label,
      Supplier<Cause> cause) {}

  /**
   * One of the ways in which paths come to a fault.
   *
   * @param isPermuted whether it is in another order of operands, which the compiler may choose
   */
  private record Way(
      Reporter.Suspicion suspicion, List<Suspect> suspects, boolean isSure, boolean isPermuted) {}

  /** A fault, with the first feasible way to it and some that have not been examined. */
  private record Reported(Way first, Draft draft, List<Path> witness, List<Way> others) {}

  final List<Draft> drafts = new ArrayList<>();
  final Requirements requirements = new Requirements();
  final Mismatches mismatches = new Mismatches();

  /** Set while operands run in an order other than the usual one. */
  boolean permuting;

  private final Run run;
  private final Access access;
  private final Reporter reporter;
  private final Map<List<Object>, Reported> reported = new LinkedHashMap<>();

  Demands(Run run, Access access, Reporter reporter) {
    this.run = run;
    this.access = access;
    this.reporter = reporter;
  }

  void make(State state, Demand demand) {
    Monitor monitor = demand.monitor();
    Term region = demand.region();
    long states = demand.trigger().states();
    if (region == null) {
      makeOfAll(state, demand);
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
    if (Monitor.includes(states, monitor.states.threadStart())
        && !state.hypothetical
        && !permuting) {
      noteMatch(state, demand, region, instance);
    }
    boolean begunUnseen =
        instance == null
            && run.evidence.mayHaveBegunUnseen(monitor)
            && (states & ~monitor.states.accepting()) == 0;
    if (concernsCallers(monitor, region) && !begunUnseen) {
      boolean perhapsUntouched = instance != null && !instance.guard().isEmpty();
      defer(state, demand, mapping.sources(states) | (perhapsUntouched ? states : 0));
    }
  }

  /** The step would be a fault if the caller had done nothing to the region. */
  private void noteMatch(State state, Demand demand, Term region, @Nullable Instance instance) {
    Monitor monitor = demand.monitor();
    if (instance != null && instance.isUnfinished()) {
      mismatches.noteMatched(instance, demand.cause().get(), state.facts);
    } else if (instance == null
        && !run.evidence.mayHaveBegunUnseen(monitor)
        && Regions.isVisible(region)
        && state.instances.stream()
            .noneMatch(other -> other.monitor() == monitor && !other.isIdle())) {
      Path path = pathMeeting(state, demand);
      if (path != null) {
        mismatches.noteUnmatched(
            new Reporter.Suspicion(
                monitor,
                demand.trigger().fault(),
                region,
                demand.label().get(),
                null,
                path,
                demand.cause().get()),
            state);
      }
    }
  }

  private void makeOfAll(State state, Demand demand) {
    Monitor monitor = demand.monitor();
    boolean untouched = true;
    for (Instance instance : state.instances) {
      if (instance.monitor() == monitor && !instance.isIdle()) {
        untouched = false;
        if (Monitor.includes(
            demand.trigger().states(), run.stateAfter(monitor, instance.mapping()))) {
          suspect(state, demand, instance.region(), instance);
        }
      }
    }
    // Having touched one region, the function may have let go of any of its caller's.
    if (untouched) {
      defer(state, demand, demand.trigger().states());
    }
  }

  private boolean concernsCallers(Monitor monitor, Term region) {
    return Regions.isVisible(region)
        && (monitor.scope != Monitor.Scope.OBJECT
            || (region.size() <= MAX_OBJECT_SIZE && !access.mayHaveBeenReplaced(region)));
  }

  private void defer(State state, Demand demand, long entryStates) {
    boolean aboutContext =
        demand.region() == null || demand.monitor().scope == Monitor.Scope.THREAD;
    if (entryStates == 0 || (aboutContext && run.evidence.checksContext)) {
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
    requirements.add(state, demand, entryStates, facts, demand.isSure().getAsBoolean());
  }

  static boolean isNullTest(Facts.Fact condition) {
    return condition.term().bits() == 64 && condition.ranges().containsAll(Results.VALID_POINTER);
  }

  /** That a pointer is not null says nothing about the context that a function is meant for. */
  private static boolean mustBeDecided(Demand demand, Facts.Fact condition) {
    return demand.monitor().filter.dropsUndecided() && !isNullTest(condition);
  }

  /** Reports the fault if it is feasible and new, and if it is sure, says no more of its region. */
  void suspect(State state, Demand demand, Term region, @Nullable Instance instance) {
    Monitor monitor = demand.monitor();
    Path path =
        state.hypothetical
                || (permuting && !monitor.permutes)
                || guessesAtANewObject(demand, region)
            ? null
            : pathMeeting(state, demand);
    if (path == null) {
      return;
    }
    Cause cause = demand.cause().get();
    Monitor.Fault fault = demand.trigger().fault();
    Instance faulty =
        instance != null
            ? instance
            : new Instance(
                monitor,
                region,
                monitor.uncertain,
                demand.label().get(),
                cause,
                Ranges.ALL,
                List.of(),
                null);
    run.evidence.sites.noteClash(faulty, cause.span());
    List<Object> site = List.of(fault.rule(), cause.span());
    // Every use of one freed object is the same fault; so is all that sleeps under one lock.
    boolean oncePerState =
        monitor.owns() || monitor.scope == Monitor.Scope.THREAD || demand.region() == null;
    List<Object> origin =
        oncePerState ? List.of(fault.rule(), faulty.since().span(), faulty.label().text()) : site;
    Way way =
        new Way(
            new Reporter.Suspicion(monitor, fault, region, faulty.label(), instance, path, cause),
            state.suspectsOf(region),
            faulty.guard().isEmpty() && !mayBeBegunUnseen(faulty) && demand.isSure().getAsBoolean(),
            permuting);
    Reported known = reported.getOrDefault(site, reported.get(origin));
    if (known != null) {
      if (way.isSure() && known.others().size() < MAX_OTHER_WAYS) {
        known.others().add(way);
      }
    } else {
      Reporter.Ruling ruling = reporter.examine(way.suspicion());
      if (ruling.refuted()) {
        state.alive &= path != state.path || !faulty.guard().isEmpty();
        return;
      }
      if (ruling.draft() != null) {
        Reported first = new Reported(way, ruling.draft(), ruling.witness(), new ArrayList<>());
        reported.put(site, first);
        reported.put(origin, first);
      }
    }
    if (!way.isSure()) {
      // What may well not happen must not hide a later fault.
      return;
    }
    state.path = state.path.then(Term.TRUE, new Path.Fault());
    // Sleeping under a lock says nothing against the lock's other monitors.
    if (demand.region() != null && monitor.scope != Monitor.Scope.THREAD) {
      state.giveUpWith(faulty);
    }
    state.put(faulty.givenUp());
  }

  /** Code that only ever releases a lock has it taken by some of the unknown code that it calls. */
  private boolean mayBeBegunUnseen(Instance faulty) {
    return faulty.monitor().scope == Monitor.Scope.ADDRESS
        && faulty.isSpent()
        && faulty.since().inner() != null
        && !run.evidence.begun.contains(faulty.label().key())
        && access.wasGivenAway(faulty.region());
  }

  /** Drafts the faults of steps, once all the paths that get round them are known. */
  void conclude(Inevitability inevitability) {
    reported.values().stream()
        .distinct()
        .forEach(fault -> drafts.add(surest(fault, inevitability)));
  }

  private Draft surest(Reported fault, Inevitability inevitability) {
    Draft first = fault.draft().after(fault.first().suspects());
    if (isInevitable(fault.first(), fault.witness(), inevitability)) {
      return first;
    }
    for (Way way : fault.others()) {
      Reporter.Ruling ruling = reporter.examine(way.suspicion());
      if (ruling.draft() != null && isInevitable(way, ruling.witness(), inevitability)) {
        return ruling.draft().after(way.suspects());
      }
    }
    return first.judged(false);
  }

  /** A lock that a loop takes twice is still held when the loop ends. */
  private static boolean isInevitable(Way way, List<Path> witness, Inevitability inevitability) {
    Instance faulty = way.suspicion().instance();
    boolean isOwed = faulty != null && faulty.isUnfinished();
    return way.isSure()
        && (way.isPermuted()
            || inevitability.holds(
                way.suspicion(),
                witness,
                null,
                exit -> isOwed && Inevitability.isOnItsWay(exit.state().instances, faulty)));
  }

  /** What a callee does to a lock only in some state of its object, it hardly does to a new one. */
  private static boolean guessesAtANewObject(Demand demand, Term region) {
    return demand.guesses() > 0
        && demand.region() != null
        && demand.monitor().scope == Monitor.Scope.ADDRESS
        && (demand.trigger().states() & demand.monitor().states.accepting())
            == demand.trigger().states()
        && region.base().op() == Term.Op.FRESH;
  }

  /** The state's paths that meet the demand's conditions, or null if none can be relied on to. */
  private static @Nullable Path pathMeeting(State state, Demand demand) {
    State meeting = state.copy();
    for (Facts.Fact condition : demand.conditions().get()) {
      Facts before = meeting.facts;
      if (!meeting.restrict(condition.term(), condition.ranges())
          || (meeting.facts != before && mustBeDecided(demand, condition))) {
        return null;
      }
    }
    return meeting.path;
  }
}
