package dev.vigil.analysis.safety;

import dev.vigil.analysis.Budget;
import dev.vigil.analysis.invariant.LoopFacts;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Function;
import dev.vigil.ir.Type;
import dev.vigil.smt.Decider;
import dev.vigil.smt.Model;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.source.Cancellation;
import dev.vigil.symbolic.Bounds;
import dev.vigil.symbolic.Environment;
import dev.vigil.symbolic.Execution;
import dev.vigil.symbolic.Fault;
import dev.vigil.symbolic.Logic;
import dev.vigil.symbolic.Lvalue;
import dev.vigil.symbolic.Obligation;
import dev.vigil.symbolic.Run;
import dev.vigil.symbolic.Site;
import dev.vigil.symbolic.Strategy;
import dev.vigil.symbolic.Summary;
import dev.vigil.symbolic.Unknown;
import dev.vigil.symbolic.Unknowns;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Verifies one function. A first run generalises each loop, and so can prove; whatever it leaves in
 * doubt goes to a second run, which unrolls them, and so can find.
 */
final class Verification implements AutoCloseable {
  static final int BOUND = 8;
  private static final int SHORT_BOUND = 2;
  private static final int ALLOWANCE = Strategy.MAX_ALLOWANCE / 2;
  private static final int MAX_CLAUSES = 40;
  private static final int MAX_RERUNS = 2;
  private static final Set<Fault> FAULTS_OF_STATE =
      Set.of(
          Fault.NULL, Fault.DIVISION, Fault.USE_AFTER_FREE, Fault.DOUBLE_FREE, Fault.INVALID_FREE);

  /** Why a function is verified. A callee skips its own large callees, so it leads to no other. */
  enum Role {
    SUBJECT,
    /** To learn which bugs it has by itself. */
    CALLEE,
    /** To learn what its callers must see to, for which a short search will do. */
    SUMMARY
  }

  /** What a verification may ask of the others. */
  interface Context {
    Environment environment();

    Budget budget();

    Cancellation cancellation();

    Verification.Result ofCallee(Function callee, Role role);

    /** From the dearer search for invariants. */
    LoopFacts factsOf(Function function);
  }

  /**
   * @param suitsBothRoles whether the role made no difference
   */
  record Result(Outcome outcome, Summary summary, boolean suitsBothRoles) {}

  private final Context context;
  private final Environment environment;
  private final Function function;

  private final Role role;
  private final Decider decider;
  private boolean metLargeCallee;

  Verification(Context context, Function function, Role role) {
    this.context = context;
    this.environment = context.environment();
    this.function = function;
    this.decider = Oracle.decider(context.budget());
    this.role = role;
  }

  Result verify() {
    Judgement proof = prove(LoopFacts.NONE);
    if (proof != null && needsInvariants(proof)) {
      LoopFacts facts = context.factsOf(function);
      Judgement helped = helps(facts, proof) ? prove(facts) : null;
      proof = helped == null ? proof : helped;
    }
    boolean isApproximate =
        proof == null
            || !proof.execution.loops.isEmpty()
            || !proof.execution.recursions.isEmpty()
            || proof.doubts.stream()
                .anyMatch(
                    doubt ->
                        doubt.obligation().site().caller() != null
                            && doubt.obligation().fault().isLimit());
    boolean isOpen =
        proof == null
            || proof.doubts.stream().anyMatch(doubt -> doubt.obligation().fault() != Fault.BOUND)
            || !proof.execution.recursions.isEmpty();
    // Without large callees, one full result serves all roles.
    boolean isBrief = role == Role.SUMMARY && metLargeCallee;
    Judgement search =
        isApproximate && isOpen ? search(proof, isBrief ? SHORT_BOUND : BOUND, Map.of()) : null;
    if (proof == null && search == null) {
      String reason = "it takes more than " + context.budget().steps() + " steps";
      return new Result(Outcome.unknown(reason), Summary.unknown(), false);
    }
    Conclusion conclusion = new Conclusion(context, function, role != Role.SUBJECT, proof, search);
    boolean looksFurther = !isBrief && search != null;
    if (proof != null && looksFurther && !conclusion.hasBugs()) {
      searchDeeper(proof).forEach(conclusion::addBugs);
    }
    if (proof != null && looksFurther && !conclusion.hasBugs()) {
      searchAtMilestones(proof).ifPresent(conclusion::addBugs);
    }
    Outcome outcome = conclusion.outcome();
    Summary summary = summarize(proof == null ? Objects.requireNonNull(search) : proof, outcome);
    return new Result(
        outcome,
        summary,
        !metLargeCallee
            && proof != null
            && proof.bugs.isEmpty()
            && (search == null || search.bugs.isEmpty())
            && !conclusion.hasBugs());
  }

  @Override
  public void close() {
    decider.close();
  }

  private static boolean needsInvariants(Judgement proof) {
    return proof.bugs.isEmpty()
        && proof.execution.loops.stream().anyMatch(loop -> loop.site().caller() == null)
        && proof.doubts.stream()
            .anyMatch(
                doubt ->
                    !doubt.obligation().fault().isLimit()
                        && doubt.obligation().fault() != Fault.NULL);
  }

  /** They seldom do, so they are first tried on the doubts alone, until one decides the verdict. */
  private boolean helps(LoopFacts facts, Judgement proof) {
    if (!facts.proved().isEmpty()) {
      return true;
    }
    boolean isInVain =
        facts.invariants().values().stream().allMatch(List::isEmpty)
            || proof.doubts.stream().anyMatch(doubt -> doubt.obligation().fault().isLimit());
    Judgement trial = isInVain ? null : generalize(facts);
    if (trial == null) {
      return false;
    }
    Set<Obligation.Key> doubted = new HashSet<>();
    proof.doubts.forEach(doubt -> doubted.add(doubt.obligation().key()));
    for (Obligation obligation : trial.execution.obligations) {
      if (doubted.contains(obligation.key())) {
        trial.decide(obligation, true);
        if (!trial.doubts.stream().allMatch(Judgement.Doubt::isOfInputs)) {
          return false;
        }
      }
    }
    return trial.doubts.size() < proof.doubts.size()
        || !proof.doubts.stream().allMatch(Judgement.Doubt::isOfInputs);
  }

  private @Nullable Judgement generalize(LoopFacts facts) {
    BiFunction<String, Integer, List<Expr>> hints =
        (symbol, head) ->
            symbol.equals(function.symbol())
                ? facts.invariants().getOrDefault(head, List.of())
                : List.of();
    int steps = context.budget().steps() / 10;
    Judgement proof = run(new Strategy(0, ALLOWANCE, steps, summaries(), hints, Map.of()));
    return proof != null ? proof : run(new Strategy(0, 0, steps, summaries(), hints, Map.of()));
  }

  private @Nullable Judgement prove(LoopFacts facts) {
    Judgement proof = generalize(facts);
    if (proof != null) {
      for (Obligation obligation : proof.execution.obligations) {
        Site site = obligation.site();
        if (obligation.fault() != Fault.ASSERTION
            || site.caller() != null
            || !facts.proved().contains(site.span())) {
          proof.decide(obligation, true);
        }
      }
      proof.checkConsistency();
    }
    return proof;
  }

  private @Nullable Judgement search(
      @Nullable Judgement proof, int bound, Map<Term, Term> arguments) {
    int steps = context.budget().steps();
    Judgement search =
        run(
            new Strategy(
                bound, Strategy.MAX_ALLOWANCE, steps, summaries(), (_, _) -> List.of(), arguments));
    search =
        search != null
            ? search
            : run(
                new Strategy(
                    SHORT_BOUND, 0, steps / 4, summaries(), (_, _) -> List.of(), arguments));
    if (search == null) {
      return null;
    }
    Set<Site> doubted = new HashSet<>();
    Map<Obligation.Key, Boolean> ownFaults = new HashMap<>();
    for (Judgement.Doubt doubt : proof == null ? List.<Judgement.Doubt>of() : proof.doubts) {
      Obligation obligation = doubt.obligation();
      doubted.add(obligation.site().outermost());
      if (doubt.isOwnFault()) {
        boolean isInevitable =
            new Bounds(obligation.guard()).refutes(obligation.condition())
                || Objects.requireNonNull(proof)
                    .execution
                    .unknowns
                    .has(obligation.condition(), Unknown.Source::isApproximate);
        ownFaults.merge(obligation.key(), isInevitable, Boolean::logicalOr);
      }
    }
    boolean isAllOpen =
        proof == null || proof.execution.isBlind || !proof.execution.recursions.isEmpty();
    search.execution.obligations.stream()
        .filter(obligation -> obligation.fault() == Fault.BOUND)
        .forEach(search::decideBound);
    for (Obligation obligation : search.execution.obligations) {
      if (ownFaults.getOrDefault(obligation.key(), false) && !obligation.fault().isLimit()) {
        search.insist(obligation);
      } else if (obligation.fault() != Fault.BOUND
          && (isAllOpen || doubted.contains(obligation.site().outermost()))) {
        search.decide(obligation, ownFaults.containsKey(obligation.key()));
      }
    }
    search.checkConsistency();
    return search;
  }

  /**
   * Fixes the arguments to values that lead to a doubted step, which gives loops constant counts.
   */
  private List<Judgement> searchDeeper(Judgement proof) {
    List<Judgement> searches = new ArrayList<>();
    for (Judgement.Doubt doubt :
        proof.doubts.stream().filter(Judgement.Doubt::isOwnFault).limit(MAX_RERUNS).toList()) {
      Obligation obligation = doubt.obligation();
      Model model =
          proof.prover.solve(obligation.guard(), obligation.serial(), obligation.failure()).model();
      Map<Term, Term> arguments = new HashMap<>(model == null ? Map.of() : model.values());
      arguments
          .keySet()
          .removeIf(
              unknown ->
                  !isIntegerArgument(unknown) || !proof.execution.loopTests.contains(unknown));
      Judgement search = arguments.isEmpty() ? null : search(proof, BOUND, arguments);
      if (search != null) {
        search.bugs.removeIf(bug -> !bug.site().equals(obligation.site()));
        searches.add(search);
      }
    }
    return searches;
  }

  /**
   * Takes loops that arguments count to where the function itself changes course. With arguments
   * fixed, a count looks like the function's own value, so only faults of other values are blamed.
   */
  private Optional<Judgement> searchAtMilestones(Judgement proof) {
    Set<Obligation.Key> open = new HashSet<>();
    for (Judgement.Doubt doubt : proof.doubts) {
      Obligation obligation = doubt.obligation();
      if (FAULTS_OF_STATE.contains(obligation.fault())
          && !proof.execution.unknowns.has(obligation.holds(), Blame::isEnvironment)) {
        open.add(obligation.key());
      }
    }
    List<Term> counts = proof.execution.loopTests.stream().filter(this::isIntegerArgument).toList();
    if (open.isEmpty() || counts.isEmpty()) {
      return Optional.empty();
    }
    for (long milestone : Milestones.of(function.body()).stream().limit(MAX_RERUNS).toList()) {
      // What a turn does there may show only in the next one.
      for (long turns : List.of(milestone + 2, milestone)) {
        Map<Term, Term> arguments = new HashMap<>();
        counts.forEach(count -> arguments.put(count, Term.constant(turns, count.bits())));
        Judgement search =
            run(
                new Strategy(
                    SHORT_BOUND,
                    ALLOWANCE,
                    context.budget().steps() / 4,
                    summaries(),
                    (_, _) -> List.of(),
                    arguments));
        if (search != null) {
          search.execution.obligations.stream()
              .filter(obligation -> open.contains(obligation.key()))
              .filter(obligation -> obligation.holds().equals(Term.FALSE))
              .limit(MAX_RERUNS)
              .forEach(obligation -> search.decide(obligation, false));
          if (!search.bugs.isEmpty()) {
            return Optional.of(search);
          }
        }
      }
    }
    return Optional.empty();
  }

  private boolean isIntegerArgument(Term unknown) {
    return unknown.op() == Op.INPUT
        && function.body().variables().get((int) unknown.value()).type() instanceof Type.Int;
  }

  private Strategy.@Nullable Summaries summaries() {
    return role == Role.SUBJECT ? callee -> context.ofCallee(callee, Role.SUMMARY).summary() : null;
  }

  private @Nullable Judgement run(Strategy strategy) {
    try {
      Execution execution = Run.of(environment, function, strategy, context.cancellation());
      Oracle oracle =
          new Oracle(
              execution.unknowns,
              environment.statics,
              decider,
              context.budget(),
              context.cancellation());
      metLargeCallee |= execution.metLargeCallee;
      return new Judgement(execution, environment, oracle, strategy.arguments());
    } catch (Run.OutOfSteps _) {
      metLargeCallee = true;
      return null;
    }
  }

  private Summary summarize(Judgement proof, Outcome outcome) {
    Execution execution = proof.execution;
    Unknowns unknowns = execution.unknowns;
    List<Summary.Clause> clauses = new ArrayList<>();
    Map<Term, Lvalue> lvalues = new HashMap<>();
    Set<Term> named = new HashSet<>();
    boolean needsMore =
        outcome.requirements().stream().anyMatch(requirement -> !requirement.isFormal());
    boolean takesAggregates =
        function.body().parameters().stream()
            .anyMatch(parameter -> !Type.isScalar(parameter.type()));
    for (Precondition precondition : Requirements.coalesce(proof.preconditions)) {
      if (clauses.size() >= MAX_CLAUSES
          || takesAggregates
          || !precondition.terms().allMatch(term -> Premises.isOnEntry(unknowns, term))) {
        needsMore = true;
        continue;
      }
      Obligation source = precondition.source();
      clauses.add(
          new Summary.Clause(
              source.fault(),
              Logic.all(precondition.premises()),
              precondition.holds(),
              precondition.demand(),
              precondition.exact(),
              source.message().get()));
      precondition.terms().forEach(term -> addLvalues(unknowns, term, lvalues));
      precondition.terms().forEach(term -> named.addAll(unknowns.allWithin(term)));
    }
    Set<Term> freed = new LinkedHashSet<>(execution.freedInputs);
    freed.removeIf(base -> !Premises.isOnEntry(unknowns, base));
    Summary.Gap gap =
        switch (outcome.kind()) {
          case SAFE, SAFE_IF -> Summary.Gap.NONE;
          case SAFE_UP_TO_BOUND -> Summary.Gap.BOUND;
          case BUG, UNKNOWN -> Summary.Gap.UNKNOWN;
        };
    freed.forEach(base -> named.addAll(unknowns.allWithin(base)));
    return new Summary(
        clauses,
        lvalues,
        needsMore,
        gap,
        freed,
        execution.globals(),
        execution.writesInputs,
        execution.exit != null,
        outcome.neverNull(),
        environment.statics.about(named));
  }

  private static void addLvalues(Unknowns unknowns, Term term, Map<Term, Lvalue> lvalues) {
    for (Term unknown : unknowns.allWithin(term)) {
      Lvalue lvalue = unknown.op() == Op.CELL ? unknowns.lvalueAt(unknown.left()) : null;
      if (lvalue != null
          && Premises.isOnEntry(unknowns, lvalue.pointer())
          && lvalue.indices().stream().allMatch(index -> Premises.isOnEntry(unknowns, index))) {
        lvalues.put(unknown.left(), lvalue);
      }
    }
  }
}
