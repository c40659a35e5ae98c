package dev.vigil.analysis.monitor;

import dev.vigil.analysis.monitor.FunctionResult.Handover;
import dev.vigil.ir.Type;
import dev.vigil.smt.Ranges;
import dev.vigil.smt.Term;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Judges the regions that are unfinished when a function returns: forgotten, or left to the caller
 * on purpose. A caller can only finish what it knows of, so leaving a region on some paths is a
 * fault unless the result says which, and says it by success.
 */
final class Obligations {
  /** An exit that leaves a region unfinished. */
  private record Debt(Exit exit, Instance instance) {}

  private final Run run;
  private final Access access;
  private final Tracker tracker;
  private final Reporter reporter;
  private final List<Exit> exits;
  private final boolean complete;
  private final Type resultType;
  private final List<Handover> handovers = new ArrayList<>();

  Obligations(
      Run run,
      Access access,
      Tracker tracker,
      Reporter reporter,
      List<Exit> exits,
      boolean complete) {
    this.run = run;
    this.access = access;
    this.tracker = tracker;
    this.reporter = reporter;
    this.exits = exits;
    this.complete = complete;
    this.resultType = run.function.body().result();
  }

  /** Reports what is surely forgotten, so that callers hear no more of it, and lists the rest. */
  List<Handover> judge() {
    exits.forEach(this::signalReturn);
    Map<List<Object>, List<Debt>> debts = new LinkedHashMap<>();
    Map<List<Object>, Instance> released = new LinkedHashMap<>();
    for (Exit exit : exits) {
      for (Instance instance : exit.state().alive ? exit.state().instances : List.<Instance>of()) {
        Monitor monitor = instance.monitor();
        if (monitor.unfinished != null
            && monitor.isUnfinished(run.stateAfter(monitor, instance.mapping()))) {
          debts
              .computeIfAbsent(
                  List.of(
                      monitor, monitor.owns() ? instance.since().span() : instance.label().text()),
                  _ -> new ArrayList<>())
              .add(new Debt(exit, instance));
        } else if (monitor.unfinished != null
            && instance.isSpent()
            && instance.guard().isEmpty()
            && Regions.isVisible(instance.region())) {
          released.putIfAbsent(List.of(monitor, instance.region()), instance);
        }
      }
    }
    debts.values().forEach(this::judge);
    released.values().forEach(this::judgeRelease);
    return List.copyOf(handovers);
  }

  private void signalReturn(Exit exit) {
    for (Instance instance : exit.state().instances) {
      for (String name :
          List.of("return", exit.isFailure(resultType) ? "return_failure" : "return_success")) {
        tracker.applyAtExit(exit.state(), instance, name, exit.span());
      }
    }
  }

  private void judge(List<Debt> debts) {
    Instance sample = debts.getFirst().instance();
    Monitor.Unfinished rule = sample.monitor().unfinished;
    if (rule == null) {
      return;
    }
    if (!run.inputs.startsThread() && tracker.sites.isExcused(sample.since().span())) {
      debts.forEach(this::settle);
      return;
    }
    boolean namedWrapper = rule.wrapperNames().matcher(simpleName()).find();
    // A wrapper may well choose between two locks.
    List<Exit> finished =
        exits.stream()
            .filter(
                exit ->
                    exit.state().alive
                        && finishes(exit, sample, debts)
                        && !(namedWrapper && holdsAnother(exit, sample)))
            .toList();
    if (rule.handover() == Monitor.Handover.OWNERSHIP) {
      blame(debts.stream().filter(debt -> !isHandedOn(debt) && !mayBeKept(debt)).toList(), true);
      return;
    }
    if (rule.handover() == Monitor.Handover.NEVER
        || (rule.handover() == Monitor.Handover.PURPOSE && run.inputs.startsThread())) {
      blame(debts, finished.isEmpty());
      return;
    }
    if (rule.handover() == Monitor.Handover.SUCCESS
        && debts.stream().anyMatch(this::succeedsAtTheEnd)) {
      blame(debts.stream().filter(debt -> debt.exit().thrown() != null).toList(), true);
      return;
    }
    List<Debt> suspect = debts.stream().filter(debt -> isForgotten(debt, debts, finished)).toList();
    // A wrapper with no result may lock on some paths only, but then something must unlock.
    List<Debt> forgotten =
        namedWrapper
                && resultType instanceof Type.Nothing
                && debts.stream().anyMatch(this::succeedsAtTheEnd)
            ? suspect.stream().filter(debt -> debt.exit().thrown() != null).toList()
            : suspect;
    boolean blamed =
        blame(forgotten.stream().filter(debt -> debt.exit().thrown() == null).toList(), false);
    List<Debt> left =
        debts.stream()
            .filter(debt -> !forgotten.contains(debt) && debt.exit().state().alive)
            .toList();
    List<Debt> thrown = forgotten.stream().filter(debt -> debt.exit().thrown() != null).toList();
    boolean plain =
        left.isEmpty()
            || !complete
            || isConsistent(left, finished)
            || (namedWrapper && suspect.size() == forgotten.size())
            || left.stream()
                .allMatch(
                    debt -> returnsItsObject(debt) && !Regions.isVisible(debt.instance().region()));
    List<Draft> drafts = plain ? List.of() : examine(left, finished.isEmpty());
    // If the normal way out is at fault too, an exception adds nothing to that.
    if (blamed || !drafts.isEmpty()) {
      thrown.forEach(this::settle);
    } else {
      blame(thrown, true);
    }
    if (!left.isEmpty()) {
      Claim claim = new Claim(sample.monitor(), run.function.symbol(), sample.label().key());
      handovers.add(
          new Handover(
              claim,
              drafts,
              !finished.isEmpty() || !left.stream().allMatch(this::isGetter),
              left.getFirst().instance().claim()));
      left.forEach(debt -> debt.exit().state().put(debt.instance().claimedBy(claim)));
    }
  }

  /**
   * Whether the exit has finished that region, or one that goes by its name, and owes no like one.
   */
  private static boolean finishes(Exit exit, Instance sample, List<Debt> debts) {
    Predicate<Instance> same =
        other ->
            other.monitor() == sample.monitor()
                && (other.label().text().equals(sample.label().text())
                    || debts.stream()
                        .anyMatch(debt -> debt.instance().region().equals(other.region())));
    List<Instance> alike = exit.state().instances.stream().filter(same).toList();
    return !alike.isEmpty()
        && alike.stream().noneMatch(other -> other.isUnfinished() || other.isUncertain());
  }

  private boolean succeedsAtTheEnd(Debt debt) {
    return !debt.exit().isFailure(resultType)
        && exits.stream()
            .noneMatch(
                other -> other.thrown() == null && other.span().line() > debt.exit().span().line());
  }

  /**
   * Nobody forgets at every one of several returns, unless one statement serves them all, nor after
   * taking care to let go before each retry.
   */
  private boolean isConsistent(List<Debt> left, List<Exit> finished) {
    return !run.inputs.encapsulated()
        && finished.isEmpty()
        && (left.stream().map(debt -> debt.exit().span()).distinct().count() > 1
            || left.stream().allMatch(debt -> tracker.sites.isPaired(debt.instance())));
  }

  /** Reading a number out of memory is what a lock is held for, not a way to hand one over. */
  private boolean isGetter(Debt debt) {
    Term result = debt.exit().result();
    return resultType instanceof Type.Int
        && result != null
        && result.usesAny(Term.maskOf(Term.Op.CELL));
  }

  private static boolean holdsAnother(Exit exit, Instance sample) {
    return exit.state().instances.stream()
        .anyMatch(other -> other.monitor().equals(sample.monitor()) && other.isUnfinished());
  }

  private String simpleName() {
    String name = run.function.name();
    return name.substring(name.lastIndexOf('.') + 1);
  }

  private boolean isForgotten(Debt debt, List<Debt> debts, List<Exit> finished) {
    Exit exit = debt.exit();
    if (exit.thrown() != null) {
      return true;
    }
    boolean fails = exit.isFailure(resultType);
    for (Exit other : finished) {
      boolean returnsAnother =
          returnsItsObject(debt) && !Objects.equals(exit.result(), other.result());
      if (other.thrown() == null
          && !returnsAnother
          && (!showsDifference(exit, other) || (fails && !other.isFailure(resultType)))
          && !isChosenByArgument(exit, other, debts)) {
        return true;
      }
    }
    return false;
  }

  private static boolean showsDifference(Exit owing, Exit other) {
    return !owing.resultRange().overlaps(other.resultRange())
        || owing.state().memory.cells().stream().anyMatch(cell -> isSignal(cell, owing, other));
  }

  /** Whether the cell is an out-parameter that holds on one exit what it does not on the other. */
  private static boolean isSignal(Memory.Cell cell, Exit exit, Exit other) {
    if (!cell.stored() || cell.address().op() != Term.Op.INPUT) {
      return false;
    }
    Memory.Cell theirs = other.state().memory.at(cell.address());
    return (theirs == null || !theirs.stored())
        ? cell.value().bits() == 64
        : !exit.state()
            .facts
            .rangeOf(cell.value())
            .overlaps(other.state().facts.rangeOf(theirs.value()));
  }

  /** Whether a flag argument, and nothing else, chooses between keeping and finishing. */
  private boolean isChosenByArgument(Exit exit, Exit other, List<Debt> debts) {
    return !exit.isFailure(resultType)
        && debts.stream()
            .allMatch(
                debt ->
                    debt.exit()
                        .state()
                        .facts
                        .excludes(
                            other.state().facts,
                            term -> term.op() == Term.Op.INPUT && term.bits() < 64));
  }

  private static boolean returnsItsObject(Debt debt) {
    Term result = debt.exit().result();
    Term region = debt.instance().region();
    return result != null
        && result.bits() == 64
        && result.op() != Term.Op.INPUT
        && result.base().op().isUninterpreted()
        && (Regions.isVisible(result)
            ? region.withoutOffset().equals(result.withoutOffset())
            : Regions.passesThrough(region, result.base()));
  }

  /**
   * Unknown code may have kept what it was given. But if the function goes on to release it when
   * all goes well, it was only borrowed, and failing without a release is a leak.
   */
  private boolean mayBeKept(Debt debt) {
    Instance owed = debt.instance();
    Predicate<Exit> releasesAfterwards =
        exit ->
            !exit.isFailure(resultType)
                && exit.state().lent.contains(owed.region())
                && exit.state().instances.stream()
                    .anyMatch(
                        other -> other.watches(owed.monitor(), owed.region()) && other.isSpent());
    Exit exit = debt.exit();
    // A callee's one particular code, such as "in progress", may well mean that it has taken over.
    boolean particular =
        exit.result() != null && !exit.result().isConstant() && exit.resultRange().isSingle();
    return exit.state().lent.contains(owed.region())
        && (particular
            || !exit.isFailure(resultType)
            || exits.stream().noneMatch(releasesAfterwards));
  }

  /** Whether the caller can reach the object through the result or through its own arguments. */
  private static boolean isHandedOn(Debt debt) {
    Term region = debt.instance().region();
    return Regions.isVisible(region) || Summarizer.reachableByCaller(debt.exit()).contains(region);
  }

  /** A function that lets go of its caller's region must do so on all paths that look alike. */
  private void judgeRelease(Instance released) {
    Monitor monitor = released.monitor();
    Monitor.Unfinished rule = monitor.unfinished;
    if (rule == null
        || rule.handover() != Monitor.Handover.PURPOSE
        || run.inputs.startsThread()
        || !surelyBeganEarlier(released)) {
      return;
    }
    List<Exit> releasing = new ArrayList<>();
    List<Exit> keeping = new ArrayList<>();
    for (Exit exit : exits) {
      Instance instance = exit.state().instance(monitor, released.region());
      if (exit.state().alive && exit.thrown() == null) {
        boolean untouched =
            instance == null
                && exit.state().instances.stream()
                    .noneMatch(other -> other.monitor() == monitor && !other.isIdle());
        (untouched
                ? keeping
                : instance != null && instance.isSpent() ? releasing : new ArrayList<Exit>())
            .add(exit);
      }
    }
    Set<Object> reported = new HashSet<>();
    for (Exit exit : keeping) {
      // An early return before the release; where paths rejoin, the release is conditional on
      // purpose.
      boolean early =
          releasing.stream().allMatch(other -> exit.span().line() < other.span().line())
              && exit.span().line() < released.since().span().line();
      boolean looksAlike =
          releasing.stream()
              .anyMatch(
                  other ->
                      !showsDifference(exit, other)
                          && !exit.state()
                              .facts
                              .excludes(
                                  other.state().facts,
                                  term ->
                                      Regions.isOfArgumentsAlone(term)
                                          || Regions.passesThrough(released.region(), term)));
      if (early && looksAlike && reported.add(exit.span())) {
        Draft draft =
            examine(monitor, rule.fault(), released.region(), released.label(), null, exit);
        if (draft != null) {
          tracker.drafts.add(draft);
          exit.state().put(released.givenUp());
        }
      }
    }
  }

  /** Whether neither this function nor any that it cannot see into may have taken the region. */
  private boolean surelyBeganEarlier(Instance released) {
    return !tracker.begun.contains(released.monitor())
        && !tracker.unsure.contains(released.monitor())
        && !access.wasGivenAway(released.region());
  }

  private boolean blame(List<Debt> debts, boolean once) {
    List<Draft> drafts = examine(debts, once);
    tracker.drafts.addAll(drafts);
    debts.forEach(this::settle);
    return !drafts.isEmpty();
  }

  /** Keeps what follows from a reported fault out of this function's summary, for all monitors. */
  private void settle(Debt debt) {
    tracker.requirements.withdraw(debt.instance().region());
    State state = debt.exit().state();
    for (Instance instance : state.instances) {
      if (instance.region().equals(debt.instance().region())
          || instance.since().span().equals(debt.instance().since().span())) {
        state.put(instance.givenUp());
      }
    }
  }

  /**
   * One draft for each return that a feasible path leaves by, and one for exceptions if there is
   * none.
   *
   * @param once whether nothing ever finishes the region, which is one fault however many ways out
   */
  private List<Draft> examine(List<Debt> debts, boolean once) {
    List<Draft> drafts = new ArrayList<>();
    List<Debt> returnsFirst =
        new ArrayList<>(debts.stream().filter(debt -> debt.exit().thrown() == null).toList());
    debts.stream().filter(debt -> debt.exit().thrown() != null).forEach(returnsFirst::add);
    for (Debt debt : returnsFirst) {
      Exit exit = debt.exit();
      Instance instance = debt.instance();
      boolean enough = !drafts.isEmpty() && (once || exit.thrown() != null);
      if (!enough
          && exit.state().alive
          && instance.monitor().unfinished != null
          && drafts.stream().noneMatch(draft -> draft.span().equals(exit.span()))) {
        Draft draft =
            examine(
                instance.monitor(),
                instance.monitor().unfinished.fault(),
                instance.region(),
                instance.label(),
                instance,
                exit);
        if (draft != null) {
          drafts.add(draft);
        }
      }
    }
    return drafts;
  }

  private @Nullable Draft examine(
      Monitor monitor,
      Monitor.Fault fault,
      Term region,
      Label label,
      @Nullable Instance instance,
      Exit exit) {
    Cause last =
        run.cause(
            exit.span(),
            exit.thrown() == null ? "the function returns" : "the exception leaves the function",
            null);
    Reporter.Ruling ruling =
        reporter.examine(
            new Reporter.Suspicion(
                monitor, fault, region, label, instance, exit.state().path, last));
    if (ruling.refuted() && (instance == null || instance.guard().isEmpty())) {
      // With the region gone, a failed allocation is all that may be left of this exit.
      boolean sure = instance == null || instance.valid().equals(Ranges.ALL) || !monitor.owns();
      exit.state().alive &= !sure;
    }
    return ruling.draft();
  }
}
