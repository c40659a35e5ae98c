package dev.vigil.analysis.safety;

import dev.vigil.ir.Instruction;
import dev.vigil.ir.Type;
import dev.vigil.smt.Decider;
import dev.vigil.smt.Model;
import dev.vigil.smt.Rewriter;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.symbolic.Bounds;
import dev.vigil.symbolic.Demand;
import dev.vigil.symbolic.Environment;
import dev.vigil.symbolic.Execution;
import dev.vigil.symbolic.Fault;
import dev.vigil.symbolic.Guard;
import dev.vigil.symbolic.Logic;
import dev.vigil.symbolic.Obligation;
import dev.vigil.symbolic.Site;
import dev.vigil.symbolic.Unknown;
import dev.vigil.symbolic.Unknowns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether an obligation that is not proved is a bug: whether the bad value is the function's
 * own doing. Memory and skipped callees may keep to rules that the run cannot see, so a failure
 * that hangs on how they choose among values is left to a precondition.
 */
final class Blame {
  private static final long LOWEST_ERROR = -4095;
  private static final Type SIZE = new Type.Int(Long.SIZE, false);

  /** No callee has a mode in which it is meant to be given such memory. */
  private static final Set<Fault> FAULTS_OF_LIFETIME =
      Set.of(Fault.USE_AFTER_FREE, Fault.DOUBLE_FREE, Fault.INVALID_FREE);

  /**
   * @param model null if it is no bug
   * @param isOpen whether it may be one, but the run or the solver is not exact enough to tell
   */
  record Result(@Nullable Model model, boolean isOpen) {
    static final Result NONE = new Result(null, false);
    static final Result OPEN = new Result(null, true);
  }

  /** Takes callees that were skipped to write nothing, and to answer the same question alike. */
  final Rewriter settle;

  private final Execution execution;
  private final Environment environment;
  private final Unknowns unknowns;
  private final Prover prover;
  private final Cases cases;
  private final Coincidences coincidences;
  private final Settling settling;
  private final Provenance provenance;

  Blame(Execution execution, Environment environment, Prover prover) {
    this.environment = environment;
    this.cases = new Cases(execution);
    this.execution = execution;
    this.unknowns = execution.unknowns;
    this.prover = prover;
    this.settling = new Settling(unknowns);
    this.settle = new Rewriter(settling::settled);
    this.provenance = new Provenance(execution);
    this.coincidences = new Coincidences(execution, settle);
  }

  /** When none of the values that it is about is an input. */
  Term culprit(Obligation obligation) {
    return Logic.all(
        obligation.suspects().stream().map(suspect -> provenance.culprit(suspect, false)).toList());
  }

  /**
   * @param granted what is assumed besides
   */
  Result of(Obligation obligation, Term granted) {
    if (isPointerInData(obligation)) {
      return Result.NONE;
    }
    Term fails = failure(obligation, granted);
    Term branches = Logic.all(branchesInCallee(obligation));
    // A function that tests an input and then lets a callee complain of it does so on purpose.
    if (obligation.fault() != Fault.ARGUMENT_CHECK
        && (alwaysFails(obligation, granted) || wasTestedToFail(obligation))) {
      return confirm(obligation, Logic.and(fails, pointersGiven(obligation, branches)));
    }
    return unlessCoincidence(obligation, ofChosenValue(obligation, granted, fails, branches));
  }

  /** For an obligation that is known to be the function's own fault if it can fail at all. */
  Result ofOwn(Obligation obligation, Term granted) {
    Term fails = failure(obligation, granted);
    Result result = isUpToInputs(obligation) ? Result.NONE : confirm(obligation, fails);
    return result.model() == null || alwaysFails(obligation, granted)
        ? result
        : unlessCoincidence(obligation, result);
  }

  private Term failure(Obligation obligation, Term granted) {
    return Logic.all(
        List.of(granted, cases.covered(obligation), Logic.not(obligation.condition())));
  }

  private Result unlessCoincidence(Obligation obligation, Result result) {
    Model model = result.model();
    return model != null && coincidences.explain(obligation, model) ? Result.NONE : result;
  }

  /** For an obligation that holds on some of the paths to it. */
  private Result ofChosenValue(Obligation obligation, Term granted, Term fails, Term branches) {
    Term own = new Bounds(obligation.guard()).simplify(culprit(obligation));
    if (own.equals(Term.FALSE)) {
      return Result.NONE;
    }
    Term ownFault =
        Logic.all(
            List.of(
                fails,
                own,
                pointersGiven(obligation, Logic.and(branches, obligation.condition()))));
    Term ordinary = ordinaryRun(obligation);
    Result result = confirm(obligation, Logic.and(ownFault, ordinary));
    boolean isOrdinary = result.model() != null || result.isOpen() || ordinary.equals(Term.TRUE);
    result = isOrdinary ? result : confirm(obligation, ownFault);
    if (result.model() == null || isLimitedByEnvironment(obligation) || isVetted(obligation)) {
      return result.isOpen() ? result : Result.NONE;
    }
    if (isManifest(
        obligation, Logic.and(granted, isOrdinary ? ordinary : Term.TRUE), result.model())) {
      return result;
    }
    Term chance =
        obligation.suspects().stream().map(provenance::byChance).reduce(Term.FALSE, Logic::or);
    result =
        chance.equals(Term.FALSE) ? Result.NONE : confirm(obligation, Logic.and(ownFault, chance));
    Term deliberate =
        Logic.all(
            obligation.suspects().stream()
                .map(suspect -> provenance.culprit(suspect, true))
                .toList());
    boolean isPlain =
        !obligation.suspects().isEmpty()
            && obligation.site().caller() == null
            && environmentOf(obligation).size() <= 1;
    return result.model() == null && isPlain
        ? confirm(obligation, Logic.and(ownFault, deliberate))
        : result;
  }

  /** Whatever a callee makes of arguments before it rejects them, they are what it rejects. */
  private boolean checksWhatIsHandedOver(Obligation obligation) {
    return obligation.fault() == Fault.ARGUMENT_CHECK
        && execution.handOvers.contains(obligation.site().outermost())
        && Stream.concat(
                Stream.of(obligation.holds()),
                branchesInCallee(obligation).stream().filter(branch -> !isNonNull(branch)))
            .anyMatch(test -> unknowns.has(test, source -> source == Unknown.Source.ARGUMENT));
  }

  static List<Term> branchesInCallee(Obligation obligation) {
    Guard guard = obligation.guard();
    return guard.branchesSince(guard.commonWith(obligation.atCall()));
  }

  /** A program that reads pointers from a pipe has written them there itself. */
  private boolean isPointerInData(Obligation obligation) {
    Demand demand = obligation.demand();
    return demand != null && demand.base().op() == Op.CELL && provenance.isChance(demand.base());
  }

  /**
   * A callee that answers null, an error code or an absurd size with null passes on an input. The
   * function's own tests count.
   */
  private Term pointersGiven(Obligation obligation, Term tests) {
    List<Term> given = new ArrayList<>();
    for (Term unknown : unknowns.in(tests)) {
      Unknown argument =
          execution.calleeTests.contains(unknown) ? unknowns.describe(unknown) : null;
      if (argument != null
          && argument.type() instanceof Type.Pointer
          && execution.zeroTests.stream().noneMatch(test -> test.value().equals(unknown))) {
        given.add(Logic.isNonZero(unknown));
        given.add(Logic.less(false, unknown, Term.constant(LOWEST_ERROR, unknown.bits())));
      } else if (argument != null
          && obligation.fault() == Fault.NULL
          && argument.type().equals(SIZE)) {
        given.add(Logic.atMost(false, unknown, Logic.number(Integer.MAX_VALUE)));
      }
    }
    return Logic.all(given);
  }

  /**
   * That allocations succeed, and calls and memory cause no exception, as far as the guard leaves
   * that open.
   */
  private Term ordinaryRun(Obligation obligation) {
    Bounds bounds = new Bounds(obligation.guard());
    List<Term> events = new ArrayList<>();
    for (Term unknown : unknowns.in(obligation.failure())) {
      Unknown.Source source = unknowns.sourceOf(unknown);
      if (source == Unknown.Source.ALLOCATION || source == Unknown.Source.THROWING) {
        events.add(source == Unknown.Source.ALLOCATION ? unknown : Logic.not(unknown));
      }
    }
    execution.caught.stream()
        .filter(
            holds ->
                unknowns.has(holds, Blame::isEnvironment)
                    && provenance.culprit(holds, false).equals(Term.FALSE))
        .forEach(events::add);
    events.removeIf(bounds::refutes);
    return Logic.all(events);
  }

  /** Whether a value that can be anything was compared with a limit that the run does not know. */
  private boolean isLimitedByEnvironment(Obligation obligation) {
    List<Term> values =
        unknowns.in(obligation.holds()).stream().filter(provenance::isChance).toList();
    return !values.isEmpty()
        && obligation.guard().branchesSince(null).stream()
            .map(branch -> branch.op() == Op.NOT ? branch.left() : branch)
            .filter(test -> test.op() == Op.SIGNED_LESS || test.op() == Op.UNSIGNED_LESS)
            .anyMatch(
                test ->
                    IntStream.of(0, 1)
                        .anyMatch(
                            side ->
                                !Collections.disjoint(
                                        unknowns.in(test.operands().get(side)), values)
                                    && unknowns.has(
                                        test.operands().get(1 - side), Blame::isEnvironment)));
  }

  /** Whether the path tests what a skipped callee said of a value that can be anything. */
  private boolean isVetted(Obligation obligation) {
    List<Term> values =
        unknowns.in(obligation.holds()).stream()
            .filter(value -> value.bits() > 1 && provenance.isChance(value))
            .toList();
    return !values.isEmpty()
        && unknowns.in(obligation.guard().path()).stream()
            .flatMap(
                reply ->
                    Objects.requireNonNullElse(unknowns.argumentsOf(reply), List.<Term>of())
                        .stream())
            .anyMatch(argument -> !Collections.disjoint(unknowns.in(argument), values));
  }

  /** Whether a callee fails on inputs, of which others that lead there would do. */
  private boolean isUpToInputs(Obligation obligation) {
    return obligation.site().caller() != null
        && culprit(obligation).equals(Term.FALSE)
        && !prover
            .solve(obligation.guard(), obligation.serial(), obligation.condition())
            .isImpossible();
  }

  /** Finds inputs on which it fails, unless some rule that the run cannot see may forbid them. */
  private Result confirm(Obligation obligation, Term fails) {
    if (checksWhatIsHandedOver(obligation)
        || isTurnChosenByMask(obligation)
        || isOperandOfAssembly(obligation)
        || isUpToTheLinker(obligation)
        || (!FAULTS_OF_LIFETIME.contains(obligation.fault()) && isChosenInCallee(obligation))) {
      return Result.NONE;
    }
    List<Term> query = new ArrayList<>(prover.known(obligation.guard(), obligation.serial()));
    query.add(fails);
    if (FAULTS_OF_LIFETIME.contains(obligation.fault())) {
      // It is for callers to keep a size from being zero.
      execution.emptyResizes.stream()
          .filter(empty -> unknowns.has(empty, Unknown.Source::isInput))
          .forEach(empty -> query.add(Logic.not(empty)));
    }
    execution.stops.stream()
        .filter(stop -> stop.serial() < obligation.serial())
        .forEach(stop -> query.add(Logic.not(stop.guard().path())));
    query.replaceAll(settle::apply);
    settling.addCongruences(query);
    Decider.Answer answer = prover.oracle.solve(query);
    if (answer.model() == null) {
      return answer.isCertain() ? Result.NONE : Result.OPEN;
    }
    boolean isExact =
        !unknowns.has(fails, Unknown.Source::isApproximate)
            && !unknowns.has(
                obligation.guard().path(),
                source -> source.isApproximate() || source == Unknown.Source.CURSOR);
    boolean restsOnInexact =
        unknowns.in(obligation.condition()).stream()
            .anyMatch(unknown -> unknown.name().startsWith(Unknowns.INEXACT));
    return restsOnInexact ? Result.NONE : isExact ? new Result(answer.model(), false) : Result.OPEN;
  }

  /** The distance between two symbols, such as the ends of a section, is a size like any input. */
  private boolean isUpToTheLinker(Obligation obligation) {
    return obligation.fault() == Fault.OUT_OF_BOUNDS
        && obligation.suspects().stream()
            .anyMatch(
                suspect ->
                    unknowns.in(suspect).stream().filter(it -> it.op() == Op.GLOBAL).count() > 1);
  }

  /** The type of an operand in memory does not tell which of its bytes the assembly needs. */
  private boolean isOperandOfAssembly(Obligation obligation) {
    Site site = obligation.site();
    return (obligation.fault() == Fault.OUT_OF_BOUNDS || obligation.fault() == Fault.UNINITIALIZED)
        && environment.function(site.symbol()).stream()
            .flatMap(function -> function.body().blocks().stream())
            .flatMap(block -> block.instructions().stream())
            .anyMatch(
                step -> step instanceof Instruction.Havoc && step.span().contains(site.span()));
  }

  /** A loop over the bits that are set in memory gets only to those that can be. */
  private boolean isTurnChosenByMask(Obligation obligation) {
    if (obligation.fault() != Fault.OUT_OF_BOUNDS) {
      return false;
    }
    List<Execution.Note> branches =
        execution.notes.stream()
            .filter(note -> note.isBranch() && note.serial() < obligation.serial())
            .toList();
    for (Execution.Note last : branches) {
      if (!obligation.guard().follows(last.guard())) {
        continue;
      }
      Term test = testOf(last);
      Set<Term> mask = unknowns.in(test);
      if (mask.size() == 1
          && unknowns.has(test, Blame::isEnvironment)
          && Collections.disjoint(mask, execution.loopTests)
          && branches.stream()
              .filter(earlier -> earlier.site().equals(last.site()))
              .map(this::testOf)
              .anyMatch(earlier -> !earlier.equals(test) && unknowns.in(earlier).equals(mask))) {
        return true;
      }
    }
    return false;
  }

  private Term testOf(Execution.Note branch) {
    Term test = settle.apply(Logic.all(branch.guard().literals()));
    return test.op() == Op.NOT ? test.left() : test;
  }

  /** Whether a callee gets there by a test of memory, which the caller may know the outcome of. */
  private boolean isChosenInCallee(Obligation obligation) {
    return branchesInCallee(obligation).stream()
        .filter(branch -> obligation.fault() == Fault.ARGUMENT_CHECK || !isUsual(branch))
        .anyMatch(branch -> unknowns.has(branch, Blame::isEnvironment));
  }

  /** That a pointer is not null, unless a loop goes on by that, or that a call does not throw. */
  private boolean isUsual(Term branch) {
    Term denied = Logic.not(branch);
    return (isNonNull(branch) && Collections.disjoint(unknowns.in(branch), execution.loopTests))
        || (denied.op() == Op.SYMBOL && unknowns.sourceOf(denied) == Unknown.Source.THROWING);
  }

  static boolean isNonNull(Term branch) {
    Term denied = Logic.not(branch);
    return denied.op() == Op.EQUAL && denied.right().equals(Logic.number(0));
  }

  private boolean alwaysFails(Obligation obligation, Term granted) {
    Term holds = Logic.and(granted, obligation.condition());
    // An input that fails only on one of a callee's branches is for the caller to keep off it.
    boolean isOwn =
        obligation.site().caller() == null
            || new Bounds(obligation.guard()).proves(culprit(obligation));
    if ((!isOwn && isChosenInCallee(obligation)) || isCaughtInput(obligation)) {
      return false;
    }
    Guard guard = isOwn ? obligation.guard() : obligation.atCall();
    return new Bounds(guard).refutes(holds)
        || (obligation.demand() == null
            && prover
                .solve(guard, isOwn ? obligation.serial() : guard.serial() + 1, holds)
                .isImpossible());
  }

  /** A handler that uses the input again was not written for that input's being bad. */
  private boolean isCaughtInput(Obligation obligation) {
    return execution.caught.contains(obligation.holds()) && culprit(obligation).equals(Term.FALSE);
  }

  /** The function tests for zero, and then goes on to need otherwise whatever else happens. */
  private boolean wasTestedToFail(Obligation obligation) {
    if (obligation.fault() != Fault.NULL && obligation.fault() != Fault.DIVISION) {
      return false;
    }
    for (Execution.ZeroTest test : execution.zeroTests) {
      if (test.zero().serial() < obligation.serial()
          && obligation.holds().equals(Logic.isNonZero(test.value()))
          && !new Bounds(test.zero()).refutes(obligation.guard().path())) {
        Guard common = test.zero().commonWith(obligation.guard());
        Term getsThere =
            Logic.and(obligation.when(), Logic.all(obligation.guard().branchesSince(common)));
        if (prover.follows(test.zero(), test.zero().serial(), getsThere)) {
          return true;
        }
      }
    }
    return false;
  }

  /** With these arguments it fails wherever it is reached, whatever memory holds. */
  private boolean isManifest(Obligation obligation, Term granted, Model model) {
    if (!unknowns.has(obligation.condition(), Blame::isEnvironment)) {
      return true;
    }
    Term holds = Logic.and(granted, obligation.condition());
    List<Term> query = new ArrayList<>(obligation.guard().branchesSince(null));
    query.add(holds);
    query.replaceAll(settle::apply);
    Rewriter fixed =
        new Rewriter(
            (unknown, _) ->
                isEnvironment(unknowns.sourceOf(unknown))
                        || (provenance.isChance(unknown) && unknown.bits() > 1)
                    ? unknown
                    : model.values().getOrDefault(unknown, unknown));
    query.replaceAll(fixed::apply);
    return prover.oracle.solve(query).isImpossible();
  }

  /** What chooses the value, and what chooses the path to its use after that. */
  private Set<Term> environmentOf(Obligation obligation) {
    Set<Term> found = new HashSet<>();
    Set<Term> choosers = unknowns.in(obligation.condition());
    List<Term> terms = new ArrayList<>(List.of(obligation.condition()));
    terms.addAll(
        coincidences.testsSince(
            obligation.guard(),
            tests -> !Collections.disjoint(unknowns.in(Logic.all(tests)), choosers)));
    terms.forEach(
        term ->
            unknowns.in(settle.apply(term)).stream()
                .filter(unknown -> isEnvironment(unknowns.sourceOf(unknown)))
                .forEach(found::add));
    return found;
  }

  static boolean isEnvironment(Unknown.Source source) {
    return source.isInput() && source != Unknown.Source.ARGUMENT;
  }
}
