package dev.vigil.analysis.monitor;

import dev.vigil.analysis.monitor.Summary.Change;
import dev.vigil.analysis.monitor.Summary.Outcome;
import dev.vigil.analysis.monitor.Summary.Write;
import dev.vigil.smt.Facts;
import dev.vigil.smt.Ranges;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Boils a function's exits down to a few outcomes: one for each class of result and set of changes.
 */
final class Summarizer {
  private static final int MAX_OUTCOMES = 6;
  private static final int MAX_WRITES = 12;
  private static final int MAX_FACTS = 8;
  private static final int MAX_CHANGES = 24;
  private static final int MAX_CLOBBERED = 8;

  private final Run run;
  private final Access access;

  Summarizer(Run run, Access access) {
    this.run = run;
    this.access = access;
  }

  Summary summarize(List<Exit> exits, List<Summary.Requirement> requirements, boolean complete) {
    List<Outcome> outcomes = new ArrayList<>();
    List<Term> registered = exits.stream().filter(this::hasRegistered).map(Exit::result).toList();
    for (Exit exit : exits) {
      if (exit.state().alive) {
        if (exit.result() != null && registered.contains(exit.result())) {
          run.escapes.escape(exit.state(), exit.result());
        }
        outcomes.add(outcomeOf(exit));
      }
    }
    BiPredicate<Outcome, Outcome> sameClass = (first, second) -> !differInResult(first, second);
    BiPredicate<Outcome, Outcome> alike = sameClass.and(Summarizer::changeAlike);
    outcomes =
        mergeWhere(outcomes, alike.and((first, second) -> !isChosenByArguments(first, second)));
    for (BiPredicate<Outcome, Outcome> coarser : List.of(alike, sameClass)) {
      outcomes = outcomes.size() > MAX_OUTCOMES ? mergeWhere(outcomes, coarser) : outcomes;
    }
    List<Term> clobbered = List.copyOf(access.clobbered);
    if (clobbered.size() > MAX_CLOBBERED) {
      clobbered =
          clobbered.stream()
              .map(Regions::root)
              .map(root -> root.op() == Op.GLOBAL ? Summary.SHARED_MEMORY : root)
              .distinct()
              .toList();
    }
    return new Summary(
        requirements,
        List.copyOf(outcomes),
        clobbered,
        List.copyOf(run.escapes.escaped),
        List.copyOf(run.escapes.lent),
        complete);
  }

  /**
   * Whether C code returns a new object that it has also put in some table. If it does that on some
   * paths only, its callers know which.
   */
  private boolean hasRegistered(Exit exit) {
    Term result = exit.result();
    return !run.inputs.encapsulated()
        && exit.state().alive
        && result != null
        && result.op() == Op.FRESH
        && result.bits() == 64
        && !exit.isFailure()
        && run.escapes.isExposed(result)
        && exit.state().instances.stream().noneMatch(instance -> instance.region().equals(result));
  }

  private Outcome outcomeOf(Exit exit) {
    State state = exit.state();
    Term result = resultOf(exit);
    if (exit.result() != null && !exit.result().equals(result)) {
      // The caller could not tell where its contents are.
      run.escapes.escape(state, exit.result());
    }
    Set<Term> reachable = exit.reachableByCaller();
    List<Memory.Cell> stored = new ArrayList<>();
    for (Memory.Cell cell : state.memory.cells()) {
      Term object = cell.address().base();
      if (cell.stored()
          && (Regions.isVisible(cell.address())
              || (object.op() == Op.FRESH && reachable.contains(object)))) {
        stored.add(cell);
      } else if (cell.stored() && Regions.isVisible(object)) {
        access.clobbered.add(object);
      }
    }
    stored.sort(Comparator.comparingInt(cell -> remoteness(state, cell)));
    List<Write> writes = new ArrayList<>();
    for (Memory.Cell cell : stored) {
      if (writes.size() < MAX_WRITES
          && (cell.doubt() != Memory.Doubt.WRITTEN || cell.value().bits() == 64)) {
        writes.add(new Write(cell.address(), cell.value()));
      } else {
        drop(cell.address(), cell.value());
        run.escapes.escape(state, cell.value());
      }
    }
    List<Change> changes = new ArrayList<>();
    for (Instance instance : state.instances) {
      Term region = instance.region();
      boolean heldElsewhere =
          instance.monitor().scope == Monitor.Scope.ADDRESS
              && !instance.isUncertain()
              && Regions.root(region).op() != Op.LOCAL;
      boolean handedOn =
          reachable.contains(region.base())
              && exit.thrown() == null
              && !wasOnlyQueued(instance, stored);
      boolean mayBeKept =
          instance.monitor().owns() && instance.isUnfinished() && state.lent.contains(region);
      boolean remote =
          instance.monitor().scope == Monitor.Scope.OBJECT
              && instance.isUncertain()
              && region.size() > Demands.MAX_OBJECT_SIZE;
      if (!instance.isIdle()
          && !remote
          && !mayBeKept
          && (Regions.isVisible(region) || handedOn || heldElsewhere)
          && changes.size() < MAX_CHANGES) {
        Change change =
            new Change(
                instance.monitor(),
                region,
                instance.mapping(),
                instance.valid(),
                instance.label(),
                instance.since(),
                instance.claim());
        changes.add(instance.guard().isEmpty() ? change : change.givenUp());
      }
    }

    Facts facts = state.facts.keep(Regions::isVisible);
    if (facts.all().size() > MAX_FACTS) {
      facts =
          new Facts(
              facts.all().stream()
                  .sorted(Comparator.comparingInt(fact -> fact.term().size()))
                  .limit(MAX_FACTS)
                  .toList());
    }
    facts = result == null ? facts : describe(facts, result, exit.resultRange());
    for (Write write : writes) {
      facts = describe(facts, write.value(), state.facts.rangeOf(write.value()));
    }
    return new Outcome(exit.thrown(), facts, result, List.copyOf(changes), List.copyOf(writes));
  }

  /** A freed object that was linked into a list has been unlinked by whatever served that list. */
  private static boolean wasOnlyQueued(Instance instance, List<Memory.Cell> stored) {
    Term object = instance.region();
    return instance.monitor().owns()
        && instance.isSpent()
        && stored.stream()
            .anyMatch(
                cell ->
                    cell.address().base().equals(object)
                        && cell.value().bits() == 64
                        && Regions.isVisible(cell.value())
                        && stored.stream()
                            .anyMatch(
                                link ->
                                    link.value().base().equals(object)
                                        && link.address()
                                            .withoutOffset()
                                            .equals(cell.value().withoutOffset())));
  }

  /** An object that was handed on is not new to the caller: others can reach what is put in it. */
  private @Nullable Term resultOf(Exit exit) {
    Term result = exit.result();
    boolean shared =
        result != null
            && result.op() == Op.FRESH
            && run.escapes.isExposed(result)
            && exit.state().instances.stream()
                .noneMatch(
                    instance ->
                        Regions.passesThrough(instance.region(), result) && !instance.isIdle())
            && Escapes.unwrapped(exit.state(), result).equals(result);
    return shared ? run.unknown(64) : result;
  }

  /** Writes that replace or hand over a watched pointer matter most, then out-parameters. */
  private static int remoteness(State state, Memory.Cell cell) {
    boolean watched =
        state.instances.stream()
            .anyMatch(
                instance ->
                    instance.region().equals(cell.value())
                        || (instance.region().op() == Op.CELL
                            && instance.region().left().equals(cell.address())));
    return watched ? 0 : cell.address().size();
  }

  /** Says of a write that is left out no more than an unknown call would. */
  private void drop(Term address, Term value) {
    if (Regions.isVisible(address.base())) {
      access.clobbered.add(address.base());
    }
    run.escapes.noteEscape(value);
  }

  private static Facts describe(Facts facts, Term term, Ranges ranges) {
    return Objects.requireNonNullElse(facts.restrict(term, ranges), facts);
  }

  private List<Outcome> mergeWhere(List<Outcome> outcomes, BiPredicate<Outcome, Outcome> alike) {
    List<Outcome> kept = new ArrayList<>();
    for (Outcome outcome : outcomes) {
      int index = 0;
      while (index < kept.size()
          && !(Objects.equals(kept.get(index).thrown(), outcome.thrown())
              && alike.test(kept.get(index), outcome))) {
        index++;
      }
      if (index < kept.size()) {
        kept.set(index, join(kept.get(index), outcome));
      } else {
        kept.add(outcome);
      }
    }
    return kept;
  }

  /** Whether the arguments alone can make the result a constant that it otherwise need not be. */
  private static boolean isChosenByArguments(Outcome first, Outcome second) {
    return first.resultRange().isSingle() != second.resultRange().isSingle()
        && first
            .facts()
            .excludes(second.facts(), term -> term.bits() < 64 && Regions.isOfArgumentsAlone(term));
  }

  private static boolean differInResult(Outcome first, Outcome second) {
    return Results.areOfDifferentClasses(first.resultRange(), second.resultRange());
  }

  private static boolean changeAlike(Outcome first, Outcome second) {
    return first.changes().size() == second.changes().size()
        && first.changes().stream()
            .allMatch(change -> second.changes().stream().anyMatch(change::doesTheSameAs));
  }

  private Outcome join(Outcome first, Outcome second) {
    Facts facts = first.facts().join(second.facts());
    Term result = first.result();
    if (result != null && !result.equals(second.result())) {
      run.escapes.noteEscape(result);
      if (second.result() != null) {
        run.escapes.noteEscape(second.result());
      }
      result = run.unknown(result.bits());
    }
    facts =
        result == null
            ? facts
            : describe(facts, result, first.resultRange().union(second.resultRange()));
    List<Write> writes = new ArrayList<>();
    for (Write mine : first.writes()) {
      Write theirs =
          second.writes().stream()
              .filter(write -> write.address().equals(mine.address()))
              .findFirst()
              .orElse(null);
      if (theirs == null || theirs.value().bits() != mine.value().bits()) {
        drop(mine.address(), mine.value());
      } else if (theirs.equals(mine)) {
        writes.add(mine);
      } else {
        Term either = run.unknown(mine.value().bits());
        facts =
            describe(
                facts,
                either,
                first.facts().rangeOf(mine.value()).union(second.facts().rangeOf(theirs.value())));
        run.escapes.noteEscape(mine.value());
        run.escapes.noteEscape(theirs.value());
        writes.add(new Write(mine.address(), either));
      }
    }
    for (Write theirs : second.writes()) {
      if (writes.stream().noneMatch(write -> write.address().equals(theirs.address()))) {
        drop(theirs.address(), theirs.value());
      }
    }
    boolean keepsObjects =
        Objects.equals(first.result(), second.result()) && writes.equals(first.writes());
    List<Change> changes = new ArrayList<>();
    for (Change change : first.changes()) {
      boolean common = second.changes().stream().anyMatch(change::doesTheSameAs);
      if (outlivesAJoin(change) || (common && (keepsObjects || !change.monitor().owns()))) {
        changes.add(common ? change : change.givenUp());
      }
    }
    for (Change change : second.changes()) {
      if (outlivesAJoin(change)
          && changes.stream()
              .noneMatch(
                  mine ->
                      mine.monitor() == change.monitor()
                          && mine.region().equals(change.region()))) {
        changes.add(change.givenUp());
      }
    }
    return new Outcome(first.thrown(), facts, result, List.copyOf(changes), List.copyOf(writes));
  }

  /** A lock that the caller cannot name, and that is released here, may be one that it holds. */
  private static boolean outlivesAJoin(Change change) {
    Monitor monitor = change.monitor();
    return Regions.isVisible(change.region())
        || (monitor.scope == Monitor.Scope.ADDRESS && monitor.finishes(change.mapping()));
  }
}
