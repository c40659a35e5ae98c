package dev.vigil.analysis.monitor;

import dev.vigil.ir.Type;
import dev.vigil.smt.Ranges;
import dev.vigil.smt.Term;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads from a function's exits whether it means to leave one region, such as a lock, to its
 * caller. A caller can only finish what it knows of, so leaving the region on some paths is a fault
 * unless the result says which, and says it by success.
 */
final class Intent {
  private static final int MAX_FORGOTTEN_RETURNS = 2;

  private final Run run;
  private final List<Exit> exits;
  private final List<Debt> debts;
  private final Instance sample;
  private final Pattern wrapperNames;
  private final boolean namedAsWrapper;

  /** The exits that have finished the region. */
  private final List<Exit> finished;

  Intent(Run run, List<Exit> exits, List<Debt> debts, Monitor.Unfinished rule) {
    this.run = run;
    this.exits = exits;
    this.debts = debts;
    this.sample = debts.getFirst().instance();
    this.wrapperNames = rule.wrapperNames();
    this.namedAsWrapper = isWrapperName(run.function.name());
    this.finished = exits.stream().filter(this::finishes).toList();
  }

  private boolean isWrapperName(String name) {
    return wrapperNames.matcher(name.substring(name.lastIndexOf('.') + 1)).find();
  }

  /** What the start-up code of a program takes for good ends with the process. */
  boolean isHeldForLife() {
    Claim claim = sample.claim();
    return run.isMain()
        && neverFinishes()
        && claim != null
        && run.inputs.targets().keySet().stream()
            .filter(site -> site.symbol().equals(claim.function()))
            .flatMap(site -> site.specNames().stream())
            .noneMatch(this::isWrapperName);
  }

  /**
   * Whether the C code follows some protocol that is not understood: it keeps the region at more
   * returns than anybody forgets, or lets one error code of a callee stand for having finished it.
   */
  boolean isBeyondForgetting() {
    boolean isKeptOften =
        returnsOf(debts.stream().filter(this::isForgotten)) >= MAX_FORGOTTEN_RETURNS
            && returnsOf(debts.stream()) > MAX_FORGOTTEN_RETURNS;
    return !run.inputs.encapsulated()
        && (isKeptOften || debts.stream().allMatch(this::isChosenByErrorCode));
  }

  private static long returnsOf(Stream<Debt> some) {
    return some.map(debt -> debt.exit().span()).distinct().count();
  }

  /** Whether a wrapper returns something, such as a list, that may lead to what it has locked. */
  boolean gathersForTheCaller() {
    return namedAsWrapper
        && debts.stream()
            .allMatch(
                debt ->
                    debt.exit().resultType() instanceof Type.Pointer
                        && !debt.exit().isFailure()
                        && !Regions.isVisible(debt.instance().region())
                        && !returnsItsObject(debt));
  }

  private boolean isChosenByErrorCode(Debt debt) {
    Exit exit = debt.exit();
    return finished.stream()
        .filter(other -> other.span().equals(exit.span()))
        .anyMatch(
            other ->
                exit.state().facts.excludes(other.state().facts, term -> isErrorCode(exit, term)));
  }

  /** Not -1, which is all that many functions ever fail with. */
  private boolean isErrorCode(Exit exit, Term term) {
    Ranges value = exit.state().facts.rangeOf(term);
    return value.isSingle() && value.min() < -1 && run.evidence.resultsUnderLock.contains(term);
  }

  boolean neverFinishes() {
    return finished.isEmpty();
  }

  /** Whether the last return, which is the main way out, leaves the region on success. */
  boolean leavesItAtTheEnd() {
    return debts.stream()
        .map(Debt::exit)
        .anyMatch(
            owing ->
                !owing.isFailure()
                    && exits.stream()
                        .noneMatch(
                            other ->
                                other.thrown() == null && owing.span().startsBefore(other.span())));
  }

  /** Whether this way out is a fault, whatever the rest of the file does. */
  boolean isForgotten(Debt debt) {
    // A wrapper may lock on some paths only; then something else must unlock. What it has worked
    // out and returns may well tell which.
    Exit exit = debt.exit();
    boolean mayTell =
        !run.inputs.encapsulated()
            && !exit.resultRange().minus(Ranges.NEGATIVE).isEmpty()
            && !exit.resultRange().isSingle();
    boolean conditionalWrapper =
        namedAsWrapper
            && (exit.resultType() instanceof Type.Nothing || mayTell)
            && leavesItAtTheEnd();
    return debt.isExceptional() || deniesIt(debt) || (!conditionalWrapper && isUnannounced(debt));
  }

  /**
   * Where libraries' try-locks all return true on success, a wrapper that says false holds nothing.
   */
  private boolean deniesIt(Debt debt) {
    Exit exit = debt.exit();
    return namedAsWrapper
        && run.inputs.encapsulated()
        && exit.resultType().equals(Type.BOOL)
        && exit.resultRange().contains(0);
  }

  /**
   * Whether the function itself shows that these ways out are meant.
   *
   * @param writesUnseen whether it calls code that may write what its exits do not show
   */
  boolean isPlain(List<Debt> left, boolean writesUnseen) {
    return (!writesUnseen
            && neverFinishes()
            && left.stream().map(Debt::exit).allMatch(Intent::hasDoneNothingElse))
        || (namedAsWrapper && !isGetter(left) && left.stream().noneMatch(this::isUnannounced))
        || left.stream()
            .allMatch(
                debt -> returnsItsObject(debt) && !Regions.isVisible(debt.instance().region()))
        || left.stream().allMatch(Intent::returnsAGuard)
        || left.stream().allMatch(Intent::tellsTheCallerWhich)
        || isConsistent(left);
  }

  /** Reading a number out of memory is what a lock is held for, not a way to hand one over. */
  boolean isGetter(List<Debt> left) {
    return neverFinishes() && left.stream().map(Debt::exit).allMatch(Intent::returnsStoredNumber);
  }

  private static boolean hasDoneNothingElse(Exit exit) {
    return exit.resultType() instanceof Type.Nothing
        && exit.state().instances.stream()
            .noneMatch(other -> other.monitor().owns() && !other.isIdle())
        && exit.state().memory.cells().stream().noneMatch(Memory.Cell::stored);
  }

  private static boolean returnsStoredNumber(Exit exit) {
    Term result = exit.result();
    return exit.resultType() instanceof Type.Int
        && result != null
        && result.usesAny(Term.maskOf(Term.Op.CELL));
  }

  /**
   * Nobody forgets at every one of several returns, unless one statement serves them all, nor after
   * taking care to let go before each retry.
   */
  private boolean isConsistent(List<Debt> left) {
    boolean severalReturns = left.stream().map(debt -> debt.exit().span()).distinct().count() > 1;
    return !run.inputs.encapsulated()
        && neverFinishes()
        && (severalReturns
            || left.stream().map(Debt::instance).allMatch(run.evidence.sites::isPaired));
  }

  /**
   * Whether the exit has finished the region, or one that goes by its name, and owes no like one.
   */
  private boolean finishes(Exit exit) {
    boolean touched = false;
    for (Instance other : exit.state().instances) {
      if (!other.monitor().equals(sample.monitor())) {
        continue;
      }
      boolean same =
          other.label().text().equals(sample.label().text())
              || debts.stream().anyMatch(debt -> debt.instance().region().equals(other.region()));
      // A wrapper may well choose between two locks.
      if (other.isUnfinished() ? same || namedAsWrapper : same && other.isUncertain()) {
        return false;
      }
      touched |= same && !isRetaken(other);
    }
    return touched && exit.state().alive;
  }

  /** Dropping the caller's region and taking it again finishes nothing. */
  private static boolean isRetaken(Instance instance) {
    return instance.isIdle()
        && instance.mapping().at(instance.monitor().states.threadStart()) == Mapping.UNCERTAIN;
  }

  /** Whether a caller would take this exit for one that finishes the region. */
  private boolean isUnannounced(Debt debt) {
    Exit exit = debt.exit();
    for (Exit other : finished) {
      boolean misleads =
          !(exit.standsOutFrom(other) || findsWhereTheOtherFails(exit, other))
              || (isError(exit) && !other.isFailure());
      boolean returnsAnother =
          returnsItsObject(debt) && !Objects.equals(exit.result(), other.result());
      if (other.thrown() == null
          && misleads
          && !returnsAnother
          && (isError(exit) || !isChosenByFlag(other))) {
        return true;
      }
    }
    return false;
  }

  private static boolean findsWhereTheOtherFails(Exit exit, Exit other) {
    Term nothing = other.result();
    return exit.resultType() instanceof Type.Pointer
        && !exit.isFailure()
        && nothing != null
        && nothing.isConstant()
        && other.isFailure();
  }

  /** Whether an integer argument, and nothing else, chooses between keeping and finishing. */
  private boolean isChosenByFlag(Exit finishing) {
    return debts.stream()
        .allMatch(
            debt -> debt.exit().state().facts.excludes(finishing.state().facts, Intent::isFlag));
  }

  /** False may as well mean "not done yet, go on under the lock". */
  private static boolean isError(Exit exit) {
    return exit.isFailure() && !exit.resultType().equals(Type.BOOL);
  }

  private static boolean isFlag(Term term) {
    return term.op() == Term.Op.INPUT && term.bits() < 64;
  }

  /** Whether the result is a new object that has the region in its keeping. */
  private static boolean returnsAGuard(Debt debt) {
    Term result = debt.exit().result();
    return result != null
        && result.op() == Term.Op.FRESH
        && debt.exit().state().memory.cells().stream()
            .anyMatch(
                cell ->
                    cell.address().base().equals(result)
                        && cell.value().equals(debt.instance().region()));
  }

  /** Whether a region that the caller could not name is stored for it, or its object is. */
  private static boolean tellsTheCallerWhich(Debt debt) {
    Term region = debt.instance().region();
    return !Regions.isVisible(region)
        && debt.exit().state().memory.cells().stream()
            .anyMatch(
                cell ->
                    cell.stored()
                        && Regions.isVisible(cell.address())
                        && (cell.value().equals(region) || cell.value().equals(region.base())));
  }

  private static boolean returnsItsObject(Debt debt) {
    Term result = debt.exit().result();
    Term region = debt.instance().region();
    if (result == null || result.bits() != 64 || result.op() == Term.Op.INPUT) {
      return false;
    }
    return Regions.isVisible(result)
        ? region.withoutOffset().equals(result.withoutOffset())
        : Regions.passesThrough(region, result.base());
  }
}
