package dev.vigil.analysis.monitor;

import dev.vigil.ir.Type;
import dev.vigil.ir.label.Label;
import dev.vigil.smt.Facts;
import dev.vigil.smt.Ranges;
import dev.vigil.smt.Term;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * All that callers need to know of a function, in terms of its arguments and of memory on entry.
 *
 * @param clobbered objects that it may write in ways that the outcomes do not list
 * @param escaped objects that it may hand on to code or memory that is not followed
 * @param lent arguments that it may give to unknown code
 * @param complete false if some of its paths were not followed to the end
 */
record Summary(
    List<Requirement> requirements,
    List<Outcome> outcomes,
    List<Term> clobbered,
    List<Term> escaped,
    List<Term> lent,
    boolean complete) {
  /** Among the clobbered objects: the globals, and all else that unknown code can reach unaided. */
  static final Term SHARED_MEMORY = Evaluator.global("\\shared");

  /**
   * A fault that waits for a caller: it happens if the region is in one of the states on entry.
   *
   * @param region null for every region
   * @param guesses how many of the functions on the way reach it under conditions that are not
   *     their arguments'
   * @param isUsual whether, with such arguments, all the paths to the main way out reach it
   */
  record Requirement(
      Monitor monitor,
      @Nullable Term region,
      Monitor.Trigger trigger,
      Facts condition,
      int guesses,
      boolean isUsual,
      Label label,
      Cause cause) {
    Requirement with(boolean usual, Cause newCause) {
      return new Requirement(monitor, region, trigger, condition, guesses, usual, label, newCause);
    }

    /**
     * Whether a call meets it as a rule. A callee does what it seldom does if its caller is seen to
     * have set up memory for that, and to hand it a freed object is wrong however seldom it is
     * used.
     *
     * @param known in the caller
     * @param binding translates the callee's terms into the caller's
     */
    boolean isSure(Run caller, Facts known, UnaryOperator<Term> binding) {
      if (region != null && region.op() == Term.Op.INPUT && monitor.owns()) {
        return true;
      }
      boolean readsMemory = false;
      boolean isImplied = true;
      boolean mayBeChosen = true;
      for (Facts.Fact fact : condition.all()) {
        if (!Demands.isNullTest(fact)) {
          Term given = binding.apply(fact.term());
          boolean holds = fact.ranges().containsAll(known.rangeOf(given));
          boolean isOfArguments = Regions.isOfArgumentsAlone(fact.term());
          readsMemory |= !isOfArguments;
          isImplied &= holds;
          mayBeChosen &=
              holds || !isOfArguments || caller.isFree(given) || testsBitsOfAStatus(given);
        }
      }
      return isUsual ? mayBeChosen : readsMemory && isImplied && guesses <= 1;
    }

    /**
     * A callee that looks at the bits of a word that is not from memory is written for each of them
     * to be set.
     */
    private static boolean testsBitsOfAStatus(Term test) {
      return test.usesAny(Term.maskOf(Term.Op.AND)) && !test.usesAny(Term.maskOf(Term.Op.CELL));
    }
  }

  /**
   * One class of ways to leave the function.
   *
   * @param facts what then holds of the arguments, the result and the values written
   */
  record Outcome(
      Type.@Nullable Instance thrown,
      Facts facts,
      @Nullable Term result,
      List<Change> changes,
      List<Write> writes) {
    Ranges resultRange() {
      return result == null ? Ranges.ALL : facts.rangeOf(result);
    }

    /** Whether a caller could tell the two apart by a value that they leave in memory. */
    boolean writesOtherThan(Outcome other) {
      for (Write mine : writes) {
        for (Write theirs : other.writes) {
          if (mine.isSignal()
              && theirs.isSignal()
              && mine.address().equals(theirs.address())
              && !facts.rangeOf(mine.value()).overlaps(other.facts.rangeOf(theirs.value()))) {
            return true;
          }
        }
      }
      return false;
    }
  }

  record Change(
      Monitor monitor,
      Term region,
      Mapping mapping,
      Ranges valid,
      Label label,
      Cause cause,
      @Nullable Claim claim) {
    boolean doesTheSameAs(Change other) {
      int start = monitor.states.start();
      return monitor == other.monitor
          && region.equals(other.region)
          && mapping.at(start) == other.mapping.at(start);
    }

    Change givenUp() {
      return new Change(monitor, region, monitor.doubted(mapping), valid, label, cause, null);
    }
  }

  record Write(Term address, Term value) {
    /**
     * A value made from what memory held, such as a reference count, says nothing of the outcome.
     */
    boolean isSignal() {
      return value.isConstant() || value.op().isUninterpreted();
    }
  }

  boolean mayBegin() {
    return outcomes.stream()
        .flatMap(outcome -> outcome.changes().stream())
        .anyMatch(
            change ->
                change.monitor().scope == Monitor.Scope.ADDRESS
                    && !change.monitor().finishes(change.mapping()));
  }

  boolean mayFinish(Instance instance) {
    return outcomes.stream()
        .flatMap(outcome -> outcome.changes().stream())
        .anyMatch(
            change ->
                change.monitor().equals(instance.monitor())
                    && !change.monitor().isUnfinished(change.mapping().at(instance.state()))
                    && change.label().mayAlias(instance.label()));
  }

  boolean changesRegions() {
    return outcomes.stream().anyMatch(outcome -> !outcome.changes().isEmpty());
  }
}
