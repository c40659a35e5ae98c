package dev.vigil.analysis.monitor;

import dev.vigil.analysis.monitor.CallSite.Ending;
import dev.vigil.analysis.monitor.Summary.Change;
import dev.vigil.analysis.monitor.Summary.Outcome;
import dev.vigil.analysis.monitor.Summary.Requirement;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.ir.label.Label;
import dev.vigil.smt.Facts;
import dev.vigil.smt.Ranges;
import dev.vigil.smt.Term;
import dev.vigil.smt.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs a call by the summaries of the functions that it may reach. */
@SuppressWarnings("ReferenceEquality") // Values are immutable: the same object means no change.
final class SummaryCalls {
  /** An outcome that the caller's state allows, in a state of its own. */
  private record Option(Summary summary, Outcome outcome, Binding binding, boolean assumesNull) {}

  private static final Pattern RELEASES =
      Pattern.compile("(^|\\.)(close|dispose|release|destroy)|Close");

  private final Run run;
  private final Demands demands;
  private final Access access;
  private final Tracker tracker;

  SummaryCalls(Run run, Access access, Tracker tracker, Demands demands) {
    this.run = run;
    this.demands = demands;
    this.access = access;
    this.tracker = tracker;
  }

  List<Ending> run(State state, CallSite site) {
    List<Summary> callees = site.target().bodies();
    if (callees.stream().anyMatch(Summary::mayBegin)) {
      assumeMembersValid(state, site);
    }
    // What only some of the possible callees demand is uncertain.
    if (callees.size() == 1) {
      Binding binding = new Binding(state, site, false);
      for (Requirement requirement : callees.getFirst().requirements()) {
        demand(binding, requirement);
      }
    }
    List<Instance> offered = state.instances.stream().filter(it -> mayFinish(site, it)).toList();
    List<Option> options = new ArrayList<>();
    for (Summary summary : callees) {
      for (Outcome outcome : summary.outcomes()) {
        boolean only = callees.size() == 1 && summary.outcomes().size() == 1;
        Binding binding = new Binding(only ? state : state.copy(), site, true);
        boolean assumesNull = false;
        for (Facts.Fact fact : outcome.facts().all()) {
          if (binding.state.alive) {
            Term term = binding.apply(fact.term());
            if (term.bits() == 64 && fact.ranges().equals(Ranges.ZERO)) {
              Beliefs.noteUse(binding.state, term);
              assumesNull |=
                  fact.term().op() == Term.Op.INPUT
                      && term.op() != Term.Op.SYMBOL
                      && !binding.state.facts.rangeOf(term).isSingle();
            }
            binding.state.restrict(term, fact.ranges());
          }
        }
        if (binding.state.alive) {
          options.add(new Option(summary, outcome, binding, assumesNull));
        }
      }
    }
    List<Ending> endings = new ArrayList<>();
    List<Term> entrusted = entrusted(options, site);
    for (Option option : options) {
      entrusted.forEach(object -> run.escapes.escape(option.binding().state, object));
      Ending ending = finish(option, changesOf(option, options, site));
      if (ending.state().alive) {
        noteLazyObjects(option, options);
        endings.add(ending);
      }
    }
    offered.forEach(instance -> noteOffer(instance, endings));
    return endings;
  }

  /** A wrapper that locks unless it is given null is not meant to skip {@code &object->first}. */
  private static void assumeMembersValid(State state, CallSite site) {
    for (int i = 0; i < site.arguments().size(); i++) {
      if (site.call().arguments().get(i) instanceof Expr.AddressOf
          && site.arguments().get(i).offset() == 0) {
        Beliefs.assumeValid(state, site.arguments().get(i));
      }
    }
  }

  private static boolean mayFinish(CallSite site, Instance instance) {
    if (!instance.isUnfinished()) {
      return false;
    }
    if (!instance.monitor().owns()) {
      return site.target().bodies().stream().anyMatch(callee -> callee.mayFinish(instance));
    }
    int position = site.arguments().indexOf(instance.region());
    return position >= 0
        && site.target().bodies().stream()
            .flatMap(callee -> callee.outcomes().stream())
            .flatMap(outcome -> outcome.changes().stream())
            .anyMatch(
                change ->
                    change.monitor().equals(instance.monitor())
                        && change.region().op() == Term.Op.INPUT
                        && change.region().value() == position);
  }

  /**
   * What a callee stores only in some state of memory, or on only some of its failures, the caller
   * may have ruled out.
   */
  private static void noteLazyObjects(Option option, List<Option> options) {
    Outcome outcome = option.outcome();
    State state = option.binding().state;
    for (Change change : outcome.changes()) {
      if (change.region().op() == Term.Op.FRESH
          && !change.region().equals(outcome.result())
          && options.stream()
              .map(Option::outcome)
              .anyMatch(
                  other ->
                      other.changes().isEmpty()
                          && other.thrown() == null
                          && (other.resultRange().equals(outcome.resultRange())
                              || Ranges.NEGATIVE.containsAll(outcome.resultRange())))) {
        state.doubt(option.binding().apply(change.region()));
      }
    }
  }

  /** If no outcome finishes it here, the summary may have missed an alias or a condition. */
  private static void noteOffer(Instance instance, List<Ending> endings) {
    List<State> states = endings.stream().map(Ending::state).toList();
    if (states.stream()
        .map(state -> state.instance(instance.monitor(), instance.region()))
        .allMatch(later -> later != null && later.isUnfinished())) {
      states.forEach(state -> state.doubt(instance.region()));
    }
  }

  /**
   * The new objects that a C callee stores unless it refuses the call. A caller that does not look
   * at the result knows that it will not.
   */
  private List<Term> entrusted(List<Option> options, CallSite site) {
    if (options.size() < 2 || run.inputs.encapsulated()) {
      return List.of();
    }
    List<Term> stored =
        options.stream()
            .filter(option -> option.outcome().resultRange().contains(0))
            .flatMap(option -> option.outcome().writes().stream())
            .filter(write -> Regions.isVisible(write.address()))
            .map(Summary.Write::value)
            .filter(value -> value.op() == Term.Op.INPUT && value.value() < site.arguments().size())
            .map(value -> site.arguments().get((int) value.value()))
            .filter(argument -> argument.op() == Term.Op.FRESH)
            .toList();
    return stored.isEmpty() || looksAtResult(site) ? List.of() : stored;
  }

  private boolean looksAtResult(CallSite site) {
    Variable target = site.call().target();
    return target != null
        && run.labels.isRead(target)
        && !(target.isTemporary()
            && run.function.body().blocks().stream()
                .anyMatch(
                    block ->
                        block.terminator() instanceof Terminator.Return end
                            && target.equals(end.value())));
  }

  private void demand(Binding binding, Requirement requirement) {
    State state = binding.state;
    Monitor monitor = requirement.monitor();
    Term region =
        requirement.region() == null
            ? null
            : Effects.regionFor(state, monitor, binding.apply(requirement.region()));
    if (!state.alive || (region != null && region.isConstant())) {
      return;
    }
    demands.make(
        state,
        new Demands.Demand(
            monitor,
            region,
            requirement.trigger(),
            () ->
                requirement.condition().all().stream()
                    .map(fact -> new Facts.Fact(binding.apply(fact.term()), fact.ranges()))
                    .toList(),
            requirement.guesses(),
            () -> requirement.isSure(run, state.facts, binding::apply),
            () -> binding.apply(requirement.label()),
            () -> binding.apply(requirement.cause())));
  }

  /**
   * The option's changes, uncertain where the caller cannot tell it from an option without them.
   */
  private List<Change> changesOf(Option option, List<Option> options, CallSite site) {
    List<Change> changes = option.outcome().changes();
    if (option.assumesNull()) {
      // That a callee allocates what it is not given is no sign that this caller ever gives
      // nothing.
      changes = changes.stream().filter(change -> change.region().op() != Term.Op.FRESH).toList();
    }
    for (Option other : options) {
      if (other == option
          || (changes.isEmpty() && other.outcome().changes().isEmpty())
          || showsDifference(option, other, site)) {
        continue;
      }
      List<Change> settled = new ArrayList<>();
      for (Change change : changes) {
        settled.add(
            isSettled(change, option, other, other.outcome().changes())
                ? change
                : change.givenUp());
      }
      for (Change change : other.outcome().changes()) {
        boolean mentioned =
            changes.stream()
                .anyMatch(
                    mine ->
                        mine.monitor() == change.monitor()
                            && mine.region().equals(change.region()));
        if (!mentioned
            && !isSettled(change, option, other, List.of())
            && Regions.isVisible(change.region())) {
          settled.add(change.givenUp());
        }
      }
      changes = settled;
    }
    return changes;
  }

  private boolean showsDifference(Option option, Option other, CallSite site) {
    Outcome first = option.outcome();
    Outcome second = other.outcome();
    Variable target = site.call().target();
    return (first.thrown() == null) != (second.thrown() == null)
        || (target != null
            && run.labels.isRead(target)
            && !first.resultRange().overlaps(second.resultRange()))
        || first.writesOtherThan(second)
        || (first.facts().excludes(second.facts(), Regions::isOfArgumentsAlone)
            && !defersItsUnlock(option, site));
  }

  /** What is named for unlocking, and here runs unknown code in its place, has that do it. */
  private static boolean defersItsUnlock(Option option, CallSite site) {
    return option.outcome().changes().isEmpty()
        && option.summary().clobbered().contains(Summary.SHARED_MEMORY)
        && site.name().contains("unlock");
  }

  /** A new object exists in its own outcome alone, and a null pointer leads to no region at all. */
  private static boolean isSettled(
      Change change, Option option, Option other, List<Change> others) {
    return (change.region().op() == Term.Op.FRESH && !mayHaveFoundIt(change, option, other))
        || others.stream().anyMatch(change::doesTheSameAs)
        || (change.monitor().scope == Monitor.Scope.OBJECT
            && option
                .outcome()
                .facts()
                .excludes(
                    other.outcome().facts(), term -> Regions.passesThrough(change.region(), term)));
  }

  /** Whether the result is new here, and in the other outcome an object that was there before. */
  private static boolean mayHaveFoundIt(Change change, Option option, Option other) {
    Term found = other.outcome().result();
    return change.monitor().owns()
        && change.region().equals(option.outcome().result())
        && found != null
        && found.bits() == 64
        && found.op() != Term.Op.FRESH
        && other.outcome().resultRange().overlaps(Results.VALID_POINTER);
  }

  private Ending finish(Option option, List<Change> changes) {
    Binding binding = option.binding();
    State state = binding.state;
    Outcome outcome = option.outcome();
    // Everything is named by memory as it was before the call.
    Term result =
        outcome.result() == null
            ? run.unknown(binding.site.resultBits())
            : binding.apply(outcome.result());
    List<Change> bound =
        changes.stream().map(change -> binding.apply(change, outcome.result())).toList();
    List<Summary.Write> writes =
        outcome.writes().stream()
            .map(
                write ->
                    new Summary.Write(binding.apply(write.address()), binding.apply(write.value())))
            .toList();
    List<Term> clobbered = option.summary().clobbered().stream().map(binding::apply).toList();
    for (Change change : bound) {
      if (state.alive && Effects.exists(state, change.region(), change.valid())) {
        boolean twoNamesForOne =
            bound.stream()
                .anyMatch(
                    other ->
                        other != change
                            && other.monitor() == change.monitor()
                            && other.region().equals(change.region()));
        tracker.change(state, twoNamesForOne ? change.givenUp() : change);
      }
    }
    if (binding.site.call().target() != null && result.bits() > binding.site.resultBits()) {
      // A function that is called with no declaration seems to return an int.
      run.escapes.escape(state, result);
    }
    if (run.inputs.encapsulated()
        && binding.site.resultType() instanceof Type.Pointer
        && bound.stream().anyMatch(SummaryCalls::takesALock)) {
      // It is the lock's guard, which try-with-resources tests for null before it closes it.
      Beliefs.assumeValid(state, result);
    }
    for (Term escaped : option.summary().escaped()) {
      if (escaped.op() == Term.Op.CELL) {
        run.escapes.shareContents(state, binding.apply(escaped.left()));
      } else {
        run.escapes.escape(state, binding.apply(escaped));
      }
    }
    option
        .summary()
        .lent()
        .forEach(argument -> run.escapes.lend(state, binding.apply(argument), binding.site));
    for (Term object : clobbered) {
      if (object.equals(Summary.SHARED_MEMORY)) {
        access.clobberShared(state);
      } else {
        access.clobber(state, object);
      }
    }
    writes.forEach(write -> access.write(state, write.address(), write.value()));
    Type.Instance thrown = outcome.thrown();
    if (thrown != null) {
      if (RELEASES.matcher(binding.site.name()).find()) {
        // As with close itself, nothing more can be done for what it has failed to release.
        binding.site.arguments().forEach(argument -> run.escapes.escape(state, argument));
      }
      boolean declared =
          binding.site.target().nearby()
              || binding.site.exceptions().stream().anyMatch(thrown::isA);
      state.thrown = run.exceptions.of(new Exceptions.Kind(thrown, declared));
      state.hypothetical |= !declared;
    }
    noteReturnedArgument(binding.site, outcome.result());
    return new Ending(state, result);
  }

  private static boolean takesALock(Change change) {
    Monitor monitor = change.monitor();
    return !monitor.owns() && monitor.isUnfinished(change.mapping().at(monitor.states.start()));
  }

  private void noteReturnedArgument(CallSite site, @Nullable Term result) {
    Variable target = site.call().target();
    if (target != null
        && result != null
        && result.op() == Term.Op.INPUT
        && result.value() < site.arguments().size()) {
      run.labels.noteResult(
          target, run.labels.of(site.call().arguments().get((int) result.value())));
    }
  }

  /** Translates a callee's terms and words into the caller's. */
  private final class Binding {
    final State state;
    final CallSite site;
    private final boolean reads;
    private final Map<Term, Term> known = new HashMap<>();

    Binding(State state, CallSite site, boolean reads) {
      this.state = state;
      this.site = site;
      this.reads = reads;
    }

    Term apply(Term term) {
      return Terms.substitute(term, this::leaf);
    }

    Label apply(Label label) {
      int parameter = label.parameter();
      return parameter >= 0 && parameter < site.arguments().size()
          ? label.seenThrough(run.labels.of(site.call().arguments().get(parameter)))
          : label.withoutParameter();
    }

    Cause apply(Cause cause) {
      return new Cause(site.call().span(), "call to '" + site.name() + "'", cause.inner());
    }

    Change apply(Change change, @Nullable Term result) {
      Term region = Effects.regionFor(state, change.monitor(), apply(change.region()));
      Label label =
          change.monitor().scope == Monitor.Scope.OBJECT && change.region().equals(result)
              ? run.labels.resultOf(site.call())
              : apply(
                  change.label().parameter() < 0 && change.region().op() == Term.Op.INPUT
                      ? Label.ofParameter(
                          "argument", (int) change.region().value(), change.label().key())
                      : change.label());
      return new Change(
          change.monitor(),
          region == null ? change.region() : region,
          change.mapping(),
          change.valid(),
          label,
          apply(change.cause()),
          change.claim());
    }

    private Term leaf(Term leaf) {
      if (leaf.op() == Term.Op.INPUT && leaf.value() < site.arguments().size()) {
        return Terms.resize(site.arguments().get((int) leaf.value()), leaf.bits(), true);
      }
      Term value = known.get(leaf);
      if (value == null) {
        value =
            switch (leaf.op()) {
              case GLOBAL -> leaf;
              case MEMBER ->
                  Term.named(Term.Op.MEMBER, leaf.name(), leaf.bits(), List.of(apply(leaf.left())));
              case CELL ->
                  reads
                      ? access.read(state, apply(leaf.left()), leaf.bits(), false)
                      : access.valueOf(state, apply(leaf.left()), leaf.bits(), false);
              case FRESH -> run.fresh(leaf.bits());
              default -> run.unknown(leaf.bits());
            };
        known.put(leaf, value);
      }
      return value;
    }
  }
}
