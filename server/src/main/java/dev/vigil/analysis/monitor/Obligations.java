package dev.vigil.analysis.monitor;

import dev.vigil.analysis.monitor.FunctionResult.Handover;
import dev.vigil.ir.Linkage;
import dev.vigil.ir.Span;
import dev.vigil.smt.Ranges;
import dev.vigil.smt.Term;
import dev.vigil.source.FileKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Judges the regions that are unfinished when a function leaves. What is surely forgotten is
 * reported, so that callers hear no more of it; the rest becomes a {@link Handover} for the file to
 * settle.
 */
final class Obligations {
  private static final Pattern SPEAKS_OF_LOCKS = Pattern.compile("(?i)locked|held|have|own");

  private final Run run;
  private final Access access;
  private final Demands demands;
  private final Reporter reporter;
  private final List<Exit> exits;
  private final Inevitability inevitability;
  private final List<Handover> handovers = new ArrayList<>();

  Obligations(
      Run run,
      Access access,
      Demands demands,
      Reporter reporter,
      List<Exit> exits,
      Inevitability inevitability) {
    this.inevitability = inevitability;
    this.run = run;
    this.access = access;
    this.demands = demands;
    this.reporter = reporter;
    this.exits = exits;
  }

  /**
   * @param complete whether these are all the function's exits
   */
  List<Handover> judge(boolean complete) {
    demands.mismatches.toList(this::isUnexplainedArgument).forEach(this::judge);
    Map<List<Object>, List<Debt>> debts = new LinkedHashMap<>();
    Map<List<Object>, Instance> released = new LinkedHashMap<>();
    for (Exit exit : exits) {
      for (Instance instance : exit.state().alive ? exit.state().instances : List.<Instance>of()) {
        Monitor monitor = instance.monitor();
        if (monitor.isUnfinished(run.stateAfter(monitor, instance.mapping()))) {
          Object identity = monitor.owns() ? instance.since().span() : instance.label().text();
          debts
              .computeIfAbsent(List.of(monitor, identity), _ -> new ArrayList<>())
              .add(new Debt(exit, instance));
        } else if (isSurelyTheCallers(instance)) {
          released.putIfAbsent(List.of(monitor, instance.region()), instance);
        }
      }
    }
    debts.values().forEach(alike -> judge(alike, complete));
    released.values().forEach(this::judgeRelease);
    return List.copyOf(handovers);
  }

  private void judge(List<Debt> debts, boolean complete) {
    Instance sample = debts.getFirst().instance();
    Monitor.Unfinished rule = sample.monitor().unfinished;
    if (rule == null) {
      return;
    }
    Intent intent = new Intent(run, exits, debts, rule);
    if (rule.handover() == Monitor.Handover.OWNERSHIP) {
      blame(debts.stream().filter(debt -> Leaks.isLost(run, debt, exits)).toList(), true);
    } else if (rule.handover() == Monitor.Handover.SUCCESS && intent.neverFinishes()) {
      // Code that waits for a semaphore and never posts it is being signalled.
      debts.stream().filter(debt -> debt.exit().isFailure()).forEach(this::settle);
    } else if (rule.handover() == Monitor.Handover.SUCCESS && intent.leavesItAtTheEnd()) {
      blame(debts.stream().filter(Debt::isExceptional).toList(), true);
    } else if (rule.handover() != Monitor.Handover.NEVER && intent.isHeldForLife()) {
      run.evidence.redeem(sample.claim());
    } else if (rule.handover() == Monitor.Handover.NEVER || run.inputs.startsThread()) {
      blame(debts, intent.neverFinishes());
    } else if (run.evidence.sites.isExcused(sample.since().span())
        || hasCausedAFault(sample)
        || intent.isBeyondForgetting()
        || intent.gathersForTheCaller()) {
      debts.forEach(this::settle);
    } else {
      judgePurpose(debts, intent, complete);
    }
  }

  private void judge(Mismatches.Mismatch mismatch) {
    Reporter.Suspicion suspicion = mismatch.suspicion();
    Draft draft = reporter.examine(suspicion).draft();
    if (draft == null) {
      return;
    }
    Claim claim = new Claim(suspicion.monitor(), run.function.symbol(), suspicion.label().key());
    if (mismatch.callersChoice()) {
      handovers.add(new Handover(claim, List.of(draft), false, null));
    } else {
      demands.drafts.add(draft);
      demands.requirements.withdraw(suspicion.region());
    }
    run.evidence.counterparts.remove(claim.byAnyone());
    for (Exit exit : exits) {
      Instance instance = exit.state().instance(suspicion.monitor(), suspicion.region());
      if (instance != null && instance.isSpent()) {
        exit.state().put(mismatch.callersChoice() ? instance.claimedBy(claim) : instance.givenUp());
      }
    }
  }

  /** An unlock that a loop skips shows both on the next turn and after the last. */
  private boolean hasCausedAFault(Instance instance) {
    return demands.drafts.stream()
        .anyMatch(
            draft ->
                draft.monitor().equals(instance.monitor())
                    && draft.since().equals(instance.since().span())
                    && draft.span().equals(draft.since()));
  }

  private boolean isUnexplainedArgument(Term term) {
    return term.op() == Term.Op.INPUT
        && !SPEAKS_OF_LOCKS
            .matcher(run.function.body().parameters().get((int) term.value()).name())
            .find();
  }

  private void judgePurpose(List<Debt> debts, Intent intent, boolean complete) {
    List<Debt> forgotten = debts.stream().filter(intent::isForgotten).toList();
    boolean blamed =
        blame(forgotten.stream().filter(debt -> !debt.isExceptional()).toList(), false);
    List<Debt> left =
        debts.stream()
            .filter(debt -> !forgotten.contains(debt) && debt.exit().state().alive)
            .toList();
    boolean plain =
        left.isEmpty() || !complete || intent.isPlain(left, !access.clobbered.isEmpty());
    List<Draft> drafts = plain ? List.of() : examine(left, intent.neverFinishes());
    List<Debt> exceptional = forgotten.stream().filter(Debt::isExceptional).toList();
    // If the normal way out is at fault too, an exception adds nothing to that.
    if (blamed || !drafts.isEmpty()) {
      exceptional.forEach(this::settle);
    } else {
      blame(exceptional, true);
    }
    if (!left.isEmpty()) {
      Instance sample = left.getFirst().instance();
      Claim claim = new Claim(sample.monitor(), run.function.symbol(), sample.label().key());
      handovers.add(new Handover(claim, drafts, !intent.isGetter(left), sample.claim()));
      left.forEach(debt -> debt.exit().state().put(debt.instance().claimedBy(claim)));
    }
  }

  /** Whether it is finished here, and neither this function nor unknown code may have begun it. */
  private boolean isSurelyTheCallers(Instance instance) {
    return instance.isSpent()
        && instance.guard().isEmpty()
        && Regions.isVisible(instance.region())
        && !run.evidence.mayHaveBegun.contains(instance.monitor())
        && !access.wasGivenAway(instance.region());
  }

  private void judgeRelease(Instance released) {
    Monitor.Unfinished rule = released.monitor().unfinished;
    // What other files call is often half of a pair that skips both steps on one condition.
    if (rule == null
        || rule.handover() != Monitor.Handover.PURPOSE
        || run.function.linkage() == Linkage.EXTERNAL
        || FileKind.of(java.nio.file.Path.of(run.function.origin().file())) == FileKind.HEADER) {
      return;
    }
    List<Exit> forgetting = Releases.forgetting(released, exits);
    for (Exit exit : forgetting) {
      Draft draft = examine(rule.fault(), released, null, exit, forgetting);
      if (draft != null) {
        // With no result to tell them by, it may leave alone the cases that its caller does.
        demands.drafts.add(exit.result() == null ? draft.judged(false) : draft);
        exit.state().put(released.givenUp());
      }
    }
  }

  private boolean blame(List<Debt> debts, boolean once) {
    List<Draft> drafts = examine(debts, once);
    demands.drafts.addAll(drafts);
    debts.forEach(this::settle);
    return !drafts.isEmpty();
  }

  /** Keeps what follows from a reported fault out of this function's summary, for all monitors. */
  private void settle(Debt debt) {
    demands.requirements.withdraw(debt.instance().region());
    debt.exit().state().giveUpWith(debt.instance());
  }

  /**
   * One draft for each return that a feasible path leaves by, and one for exceptions if there is
   * none.
   *
   * @param once whether it is one fault, however many ways out there are
   */
  private List<Draft> examine(List<Debt> debts, boolean once) {
    List<Draft> drafts = new ArrayList<>();
    List<Exit> owing = debts.stream().map(Debt::exit).toList();
    for (Debt debt : debts.stream().sorted(Comparator.comparing(Debt::isExceptional)).toList()) {
      Exit exit = debt.exit();
      Monitor.Unfinished rule = debt.instance().monitor().unfinished;
      List<Draft> said =
          drafts.stream()
              .filter(draft -> once || debt.isExceptional() || draft.span().equals(exit.span()))
              .toList();
      Draft draft =
          said.stream().anyMatch(Draft::isInevitable) || rule == null || !exit.state().alive
              ? null
              : examine(rule.fault(), debt.instance(), debt.instance(), exit, owing);
      if (draft != null && (said.isEmpty() || draft.isInevitable())) {
        drafts.removeAll(said);
        drafts.add(draft);
      }
    }
    return drafts;
  }

  /**
   * @param onPath the instance as this exit has it, if it does
   * @param alike the exits that have the same fault
   */
  private @Nullable Draft examine(
      Monitor.Fault fault, Instance about, @Nullable Instance onPath, Exit exit, List<Exit> alike) {
    Cause last =
        new Cause(
            exit.span(),
            exit.thrown() == null ? "the function returns" : "the exception leaves the function");
    Reporter.Suspicion suspicion =
        new Reporter.Suspicion(
            about.monitor(), fault, about.region(), about.label(), onPath, exit.state().path, last);
    Reporter.Ruling ruling = reporter.examine(suspicion);
    // A refuted leak may leave the paths on which the allocation failed.
    boolean wholeExit =
        onPath == null
            || (onPath.guard().isEmpty()
                && (onPath.valid().equals(Ranges.ALL) || !about.monitor().owns()));
    exit.state().alive &= !(ruling.refuted() && wholeExit);
    Draft draft = ruling.draft();
    // An early way out is meant for all paths, also for those that have begun something on the way.
    Span since = onPath != null && isEarly(exit) ? onPath.since().span() : null;
    // A program that has caught an exception in main is about to end.
    boolean isEnding =
        run.isMain()
            && about.monitor().owns()
            && ruling.witness().stream().anyMatch(point -> point.note instanceof Path.Raised);
    return draft == null
        ? null
        : draft
            .after(exit.state().suspectsOf(about.region()))
            .judged(
                !isEnding
                    && inevitability.holds(suspicion, ruling.witness(), since, alike::contains));
  }

  private boolean isEarly(Exit exit) {
    boolean isBeforeAnother =
        exits.stream().anyMatch(other -> exit.span().startsBefore(other.span()));
    return exit.isFailure() || (exit.result() == null && isBeforeAnother);
  }
}
