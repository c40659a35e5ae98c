package dev.vigil.analysis.safety;

import dev.vigil.smt.Model;
import dev.vigil.smt.Rewriter;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.symbolic.Bounds;
import dev.vigil.symbolic.Demand;
import dev.vigil.symbolic.Environment;
import dev.vigil.symbolic.Execution;
import dev.vigil.symbolic.Fault;
import dev.vigil.symbolic.Logic;
import dev.vigil.symbolic.Loop;
import dev.vigil.symbolic.Obligation;
import dev.vigil.symbolic.Overwrites;
import dev.vigil.symbolic.Site;
import dev.vigil.symbolic.Unknown;
import dev.vigil.symbolic.Unknowns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides the obligations of one run: each is proved, a precondition, a bug, or left in doubt. */
final class Judgement {
  private static final int MAX_AT_ONE_STEP = 3;
  private static final int MAX_PATH_TO_REFUTE = 3000;

  /**
   * An obligation that this run cannot decide.
   *
   * @param isOwnFault whether it is a bug if it can fail, however inputs choose the turns of loops
   * @param isOfInputs whether it is about a sum of inputs, or a count that inputs decide, so that a
   *     precondition can rule it out
   */
  record Doubt(Obligation obligation, String reason, boolean isOwnFault, boolean isOfInputs) {}

  final List<Bug> bugs = new ArrayList<>();
  final List<Doubt> doubts = new ArrayList<>();
  final List<Precondition> preconditions = new ArrayList<>();

  /** Obligations on inputs whose conditions are too many or too involved to state. */
  final Map<Obligation.Key, Obligation> unstated = new LinkedHashMap<>();

  final Set<String> assumptions = new LinkedHashSet<>();
  final Execution execution;
  final Naming naming;
  final Blame blame;
  final Prover prover;
  final Overwrites overwrites;

  /** As {@link Blame#settle}, but for proofs: what a callee's body may store to is not kept. */
  final Rewriter kept;

  private final Unknowns unknowns;
  private final Turns turns;
  private final Premises premises;
  private final Induction induction;
  private final Map<Term, Term> fixed;
  private boolean isBounded;
  private final Set<Site> faulty = new HashSet<>();
  private final Map<Obligation.Key, Integer> counts = new HashMap<>();

  Judgement(Execution execution, Environment environment, Oracle oracle, Map<Term, Term> fixed) {
    this.execution = execution;
    this.unknowns = execution.unknowns;
    this.fixed = fixed;
    this.prover = new Prover(execution, oracle);
    this.naming = new Naming(execution, environment);
    this.blame = new Blame(execution, environment, prover);
    this.overwrites = new Overwrites(execution, environment);
    this.kept = new Rewriter(this::keptValue);
    this.turns = new Turns(execution, prover, kept);
    this.premises = new Premises(unknowns);
    this.induction = new Induction(execution, prover);
  }

  /**
   * @param mayBlame whether a failure on a path that inputs lead through loops may be called a bug
   */
  void decide(Obligation obligation, boolean mayBlame) {
    if (faulty.contains(obligation.site().outermost())) {
      return;
    }
    boolean isOnInputs = blame.culprit(obligation).equals(Term.FALSE);
    if (isOnInputs && unstated.containsKey(obligation.key())) {
      return;
    }
    Term granted = allocationsAssumed(obligation);
    if (isBounded
        && !obligation.fault().isLimit()
        && obligation.demand() == null
        && prover.oracle.isTired()
        && (isOnInputs || (!mayBlame && followsInputLoop(obligation)))) {
      // It could only be proved or become a precondition, and the verdict stays the same.
      if (!new Bounds(obligation.guard()).proves(obligation.condition())) {
        unstated.putIfAbsent(obligation.key(), obligation);
      }
      return;
    }
    if (isProved(obligation, granted)) {
      return;
    }
    if (obligation.fault().isLimit()) {
      doubt(obligation, obligation.message().get(), false);
      return;
    }
    if (stopsIfSystemFails(obligation)) {
      assumptions.add("the calls that it asserts to succeed do");
      return;
    }
    boolean isApproximate =
        unknowns.has(
            obligation.demand() == null ? obligation.condition() : obligation.holds(),
            Unknown.Source::isApproximate);
    boolean isOwnCheck = isOwnCheck(obligation);
    if (!isApproximate && !isOwnCheck && (mayBlame || !followsInputLoop(obligation))) {
      Blame.Result result = blame.of(obligation, granted);
      if (result.model() != null) {
        report(obligation, result.model());
        return;
      }
      if (result.isOpen()) {
        doubts.add(new Doubt(obligation, undecided(obligation), true, false));
        return;
      }
    }
    infer(obligation, granted, isOwnCheck);
  }

  /** An assertion on what the system replies is how some programs handle its errors. */
  private boolean stopsIfSystemFails(Obligation obligation) {
    if (obligation.fault() != Fault.ASSERTION) {
      return false;
    }
    Term nothingThrows =
        Logic.all(
            unknowns.in(obligation.failure()).stream()
                .filter(unknown -> unknowns.sourceOf(unknown) == Unknown.Source.THROWING)
                .map(Logic::not)
                .toList());
    if (!nothingThrows.equals(Term.TRUE) && isProved(obligation, nothingThrows)) {
      return true;
    }
    Predicate<Term> isReply =
        unknown ->
            execution.systemReplies.contains(unknown)
                || execution.allocationTests.containsKey(unknown);
    return obligation.holds().isConstant()
        ? execution.allocationTests.keySet().stream()
            .anyMatch(new Bounds(obligation.guard())::refutes)
        : unknowns.in(obligation.holds()).stream().anyMatch(isReply)
            && unknowns.in(obligation.holds()).stream()
                .allMatch(
                    unknown ->
                        isReply.test(unknown)
                            || unknown.op() == Op.CELL
                            || unknowns.sourceOf(unknown) != Unknown.Source.PRODUCED);
  }

  /** One bound that is reached is enough to know. */
  void decideBound(Obligation bound) {
    boolean isSimple = bound.guard().path().size() < MAX_PATH_TO_REFUTE;
    if (!isBounded && !(isSimple && isProved(bound, Term.TRUE))) {
      isBounded = true;
      doubt(bound, bound.message().get(), false);
    }
  }

  /** For an obligation that is known to be a bug if it can fail. */
  void insist(Obligation obligation) {
    Term granted = allocationsAssumed(obligation);
    if (!faulty.contains(obligation.site().outermost()) && !isProved(obligation, granted)) {
      Model model = blame.ofOwn(obligation, granted).model();
      if (model != null) {
        report(obligation, model);
      } else {
        decide(obligation, false);
      }
    }
  }

  /**
   * Makes sure that the preconditions can be met. If they cannot, the last one that the function
   * brought on itself is a bug.
   */
  void checkConsistency() {
    List<Precondition> plain =
        preconditions.stream().filter(precondition -> precondition.bound().isEmpty()).toList();
    if (!bugs.isEmpty() || canBeMet(plain.stream().map(premises::trim).toList())) {
      preconditions.replaceAll(premises::trim);
      return;
    }
    if (canBeMet(plain)) {
      return;
    }
    for (Precondition last : plain.reversed()) {
      Obligation source = last.source();
      boolean isExact =
          plain.stream().allMatch(Precondition::exact) && source.fault() != Fault.ARGUMENT_CHECK;
      Model model = isExact ? blame.ofOwn(source, allocationsAssumed(source)).model() : null;
      if (model != null
          && !canBeMet(plain.subList(0, plain.indexOf(last) + 1))
          && canBeMet(plain.subList(0, plain.indexOf(last)))) {
        report(source, model);
        return;
      }
    }
    if (!preconditions.removeIf(precondition -> isOwnCheck(precondition.source()))) {
      doubt(
          plain.getLast().source(),
          "the preconditions that were found contradict each other",
          false);
    } else {
      // A function that always throws does so on purpose.
      checkConsistency();
    }
  }

  /** One that the function makes itself, hands to a helper, or uses to vet data from outside. */
  private boolean isOwnCheck(Obligation obligation) {
    int depth = obligation.site().depth();
    return obligation.fault() == Fault.ARGUMENT_CHECK
        && (depth == 0
            || unknowns.has(obligation.holds(), source -> source == Unknown.Source.PRODUCED)
            || Blame.branchesInCallee(obligation).stream()
                .anyMatch(test -> unknowns.has(test, source -> source == Unknown.Source.PRODUCED))
            || (depth == 1
                && obligation.suspects().stream().allMatch(suspect -> suspect.bits() == 1)));
  }

  private boolean canBeMet(List<Precondition> all) {
    return !prover
        .oracle
        .solve(all.stream().map(Precondition::formula).distinct().toList())
        .isImpossible();
  }

  private boolean isProved(Obligation obligation, Term granted) {
    Demand demand = obligation.demand();
    if (demand != null && !execution.isGranted(demand.base())) {
      return new Bounds(obligation.guard()).refutes(Logic.and(granted, obligation.when()));
    }
    Term goal = demand == null ? obligation.condition() : Logic.not(obligation.when());
    return prover.proves(obligation.guard(), obligation.serial(), Logic.implies(granted, goal));
  }

  /**
   * An allocation succeeds unless a function that is still running has tested whether it does. To
   * abort if it fails is no caller's fault.
   */
  private Term allocationsAssumed(Obligation obligation) {
    if (execution.allocationTests.isEmpty()) {
      return Term.TRUE;
    }
    List<Term> assumed = new ArrayList<>();
    boolean aborts = obligation.fault() == Fault.ARGUMENT_CHECK;
    for (Term unknown : unknowns.in(aborts ? obligation.failure() : obligation.condition())) {
      Map<Site, Integer> tests = execution.allocationTests.get(unknown);
      Unknown allocation = unknowns.describe(unknown);
      if (tests != null
          && allocation != null
          && (aborts
              || !(wasTested(tests, obligation)
                  || new Bounds(obligation.guard()).refutes(unknown)))) {
        assumed.add(unknown);
        assumptions.add(allocation.label().get());
      }
    }
    return Logic.all(assumed);
  }

  private static boolean wasTested(Map<Site, Integer> tests, Obligation obligation) {
    return tests.entrySet().stream()
        .anyMatch(
            test ->
                test.getValue() < obligation.serial() && test.getKey().encloses(obligation.site()));
  }

  private boolean followsInputLoop(Obligation obligation) {
    return unknowns.in(obligation.failure()).stream()
        .anyMatch(
            unknown ->
                execution.loopTests.contains(unknown) && unknowns.sourceOf(unknown).isInput());
  }

  /** Takes the ways apart in which a loop may have chosen among values; false if it did not. */
  private boolean inferByCases(Obligation obligation, Term granted, boolean isOwnCheck) {
    List<Term> rough =
        unknowns.in(obligation.holds()).stream()
            .filter(unknown -> unknowns.sourceOf(unknown).isApproximate())
            .toList();
    if (rough.isEmpty()
        || rough.size() > MAX_AT_ONE_STEP
        || rough.stream().anyMatch(unknown -> unknown.bits() > 1)) {
      return false;
    }
    Term choice = rough.getFirst();
    for (Term way : List.of(Term.TRUE, Term.FALSE)) {
      Term holds = Rewriter.of(Map.of(choice, way)).apply(obligation.holds());
      Obligation part = obligation.inCase(Logic.equal(choice, way), holds);
      if (!isProved(part, granted)) {
        infer(part, granted, isOwnCheck);
      }
    }
    return true;
  }

  private void infer(Obligation obligation, Term granted, boolean isOwnCheck) {
    if (obligation.demand() == null && inferByCases(obligation, granted, isOwnCheck)) {
      return;
    }
    Precondition raw = premises.of(obligation, granted);
    Turns.Result result =
        raw == null
            ? Turns.Result.FAILED
            : execution.loops.isEmpty()
                ? new Turns.Result(raw, false, List.of())
                : turns.eliminate(raw);

    Precondition general =
        result.precondition() == null && obligation.demand() != null ? raw : result.precondition();
    general = general == null ? null : spanning(general);
    Precondition found = general == null ? null : premises.withoutApproximations(general);
    if (found != null) {
      if (counts.merge(obligation.key(), 1, Integer::sum) > MAX_AT_ONE_STEP
          && found.demand() == null) {
        preconditions.removeIf(earlier -> earlier.source().key().equals(obligation.key()));
        unstated.putIfAbsent(obligation.key(), obligation);
      } else {
        preconditions.add(found);
        result.further().stream()
            .map(premises::withoutApproximations)
            .filter(Objects::nonNull)
            .forEach(preconditions::add);
      }
      return;
    }
    Obligation earlier = obligation.demand() == null ? induction.onEntry(obligation) : null;
    if (earlier != null
        && (isProved(earlier, granted)
            || unknowns.has(
                earlier.holds(), source -> source.isInput() || source.isApproximate()))) {
      if (!isProved(earlier, granted)) {
        Set<Precondition> known = new HashSet<>(preconditions);
        infer(earlier, granted, isOwnCheck);
        preconditions.replaceAll(
            some -> known.contains(some) ? some : some.withPremises(some.premises(), false));
      }
      return;
    }
    boolean hasInputs = unknowns.has(obligation.condition(), Unknown.Source::isInput);
    if (isOwnCheck || (obligation.fault() == Fault.ARGUMENT_CHECK && hasInputs)) {
      if (hasInputs) {
        unstated.putIfAbsent(obligation.key(), obligation);
      }
      return;
    }
    boolean isOfInputs =
        !result.inevitable()
            && (obligation.fault() == Fault.OVERFLOW
                ? hasInputs || isCountedByInputs(obligation)
                : !unknowns.has(obligation.condition(), source -> source == Unknown.Source.VAGUE)
                    && isCountedByInputs(obligation));
    doubts.add(new Doubt(obligation, undecided(obligation), result.inevitable(), isOfInputs));
  }

  /** However far a loop goes into an input, that is the input's to allow. */
  private Precondition spanning(Precondition wanted) {
    Demand demand = wanted.demand();
    boolean isRough =
        demand != null
            && wanted.source().site().caller() == null
            && unknowns.has(demand.offset(), Unknown.Source::isApproximate);
    Demand range =
        demand != null && isRough
            ? new Spans(execution, prover).around(wanted.source(), demand)
            : null;
    return range == null
        ? wanted
        : turns.entering(
            wanted.withConclusion(wanted.holds(), range).withPremises(wanted.premises(), false));
  }

  /** Whether inputs alone decide for how long each loop goes on that the condition is about. */
  private boolean isCountedByInputs(Obligation obligation) {
    Set<Term> symbols = unknowns.in(obligation.condition());
    List<Loop> loops =
        execution.loops.stream()
            .filter(loop -> !Collections.disjoint(loop.symbols(), symbols))
            .toList();
    return !loops.isEmpty()
        && loops.stream()
            .allMatch(
                loop -> {
                  List<Term> tests =
                      loop.back() == null ? List.of() : loop.back().branchesSince(loop.head());
                  return !tests.isEmpty()
                      && tests.stream()
                          .allMatch(test -> unknowns.has(test, Unknown.Source::isInput));
                });
  }

  private @Nullable Term keptValue(Term unknown, Rewriter rewriter) {
    return switch (unknown.op()) {
      case CELL -> overwrites.settle(unknown, rewriter);
      case SYMBOL -> blame.settle.apply(unknown);
      default -> null;
    };
  }

  private void report(Obligation obligation, Model model) {
    faulty.add(obligation.site().outermost());
    bugs.add(new Witnesses(execution, naming).of(obligation, model, blame.settle, fixed));
  }

  private void doubt(Obligation obligation, String reason, boolean isOwnFault) {
    doubts.add(new Doubt(obligation, reason, isOwnFault, false));
  }

  private static String undecided(Obligation obligation) {
    return "cannot rule out that " + obligation.message().get();
  }
}
