package dev.vigil.analysis.safety;

import dev.vigil.ir.Function;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.report.Verdict;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.spec.Contract;
import dev.vigil.spec.SpecExpr;
import dev.vigil.symbolic.Bounds;
import dev.vigil.symbolic.Execution;
import dev.vigil.symbolic.Fault;
import dev.vigil.symbolic.Logic;
import dev.vigil.symbolic.Obligation;
import dev.vigil.symbolic.Site;
import dev.vigil.symbolic.Storage;
import dev.vigil.symbolic.Unknown;
import dev.vigil.symbolic.Unknowns;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws one verdict from the run that proves and the run that searches. */
final class Conclusion {
  private static final int MAX_NAMES = 12;

  private final Verification.Context context;
  private final Function function;
  private final boolean isCallee;
  private final @Nullable Judgement proof;
  private final @Nullable Judgement search;
  private final Judgement first;
  private final List<Bug> bugs = new ArrayList<>();
  private final List<Bug> inherited = new ArrayList<>();
  private final List<Bug> unreported = new ArrayList<>();

  Conclusion(
      Verification.Context context,
      Function function,
      boolean isCallee,
      @Nullable Judgement proof,
      @Nullable Judgement search) {
    this.context = context;
    this.function = function;
    this.isCallee = isCallee;
    this.proof = proof;
    this.search = search;
    this.first = proof != null ? proof : Objects.requireNonNull(search);
    runs().forEach(this::addBugs);
  }

  boolean hasBugs() {
    return !bugs.isEmpty() || !inherited.isEmpty();
  }

  void addBugs(Judgement judgement) {
    for (Bug bug : judgement.bugs) {
      if (!isThrownOnPurpose(bug)
          && Stream.concat(bugs.stream(), inherited.stream())
              .noneMatch(known -> known.site().outermost().equals(bug.site().outermost()))) {
        (isCalleesOwn(bug) ? inherited : isMeantToThrow(bug) ? unreported : bugs).add(bug);
      }
    }
  }

  Outcome outcome() {
    if (hasBugs()) {
      Bug bug = bugs.isEmpty() ? inherited.getFirst() : bugs.getFirst();
      String reason =
          bugs.isEmpty()
              ? "it calls " + calleeOf(bug.site()).name() + ", which has a bug"
              : bug.message();
      return outcome(
          Verdict.Kind.BUG,
          List.of(),
          List.copyOf(first.execution.doubtsAboutBugs),
          reason,
          bug.site());
    }
    if (!unreported.isEmpty()) {
      return outcome(
          Verdict.Kind.UNKNOWN,
          List.of(),
          List.of(),
          unreported.getFirst().message() + ", which may be what it is for",
          unreported.getFirst().site());
    }
    List<Judgement.Doubt> left = search == null ? first.doubts : search.doubts;
    Judgement.Doubt bound =
        left.stream()
            .filter(doubt -> doubt.obligation().fault() == Fault.BOUND)
            .findFirst()
            .orElse(null);
    boolean isProved =
        proof != null
            && proof.doubts.stream().allMatch(doubt -> doubt.isOfInputs() && search != null);
    Judgement.Doubt open =
        left.stream()
            .filter(doubt -> doubt.obligation().fault() != Fault.BOUND)
            .findFirst()
            .orElse(null);
    if (open != null && !isProved) {
      return outcome(
          Verdict.Kind.UNKNOWN, List.of(), List.of(), open.reason(), open.obligation().site());
    }
    boolean usesSearch = search != null && !(isProved && (bound != null || open != null));
    Set<Requirement> requirements = new LinkedHashSet<>(declared());
    for (Judgement judgement : runs()) {
      if (judgement.equals(proof) ? !(usesSearch && judgement.execution.isBlind) : usesSearch) {
        requirements.addAll(new Requirements(judgement).toList());
      }
    }
    if (proof != null && !usesSearch) {
      proof.doubts.stream()
          .filter(Judgement.Doubt::isOfInputs)
          .forEach(doubt -> requirements.add(Requirements.unstated(doubt.obligation())));
    }
    first.execution.unchecked.forEach(
        callee ->
            requirements.add(
                Requirement.informal("the other preconditions of " + callee + " hold")));
    boolean restsOnBound =
        bound != null
            && (usesSearch || search == null || (!requirements.isEmpty() && !recursesOnInputs()));
    if ((bound != null || search == null) && !restsOnBound && !requirements.isEmpty()) {
      first.execution.recursions.forEach(
          call ->
              requirements.add(
                  Requirement.informal("all this holds again for " + call.text().get())));
    }
    if (bound != null && restsOnBound) {
      Judgement.Doubt cause =
          proof == null || proof.doubts.isEmpty() ? bound : proof.doubts.getFirst();
      String reason =
          cause.equals(bound)
              ? bound.reason()
              : bound.reason() + "; beyond that, " + cause.reason();
      return outcome(
          Verdict.Kind.SAFE_UP_TO_BOUND,
          List.copyOf(requirements),
          assumptions(),
          reason,
          cause.obligation().site());
    }
    return outcome(
        requirements.isEmpty() ? Verdict.Kind.SAFE : Verdict.Kind.SAFE_IF,
        List.copyOf(requirements),
        assumptions(),
        "",
        null);
  }

  private Outcome outcome(
      Verdict.Kind kind,
      List<Requirement> requirements,
      List<String> assumptions,
      String reason,
      @Nullable Site site) {
    Execution execution = first.execution;
    boolean neverNull =
        kind.claimsSafety()
            && first.equals(proof)
            && function.body().result() instanceof Type.Pointer
            && execution.exit != null
            && execution.result != null
            && new Bounds(execution.exit).proves(Logic.isNonZero(execution.result));
    List<Execution.SkippedCall> skipped =
        execution.skipped.stream().filter(call -> call.site().caller() == null).toList();
    Set<Site> checks =
        runs().stream()
            .flatMap(
                run ->
                    Stream.concat(
                        run.preconditions.stream().map(Precondition::source),
                        run.unstated.values().stream()))
            .filter(
                obligation -> obligation.fault() == Fault.ARGUMENT_CHECK && !isOfFlag(obligation))
            .map(Obligation::site)
            .collect(Collectors.toSet());
    return new Outcome(
        kind,
        requirements,
        assumptions,
        reason,
        site,
        List.copyOf(bugs),
        List.copyOf(inherited),
        checks,
        skipped,
        neverNull);
  }

  /** A caller that passes false to such a helper wants it to throw. */
  private static boolean isOfFlag(Obligation check) {
    return check.suspects().stream()
        .allMatch(suspect -> suspect.op() == Op.INPUT && suspect.bits() == 1);
  }

  private List<Judgement> runs() {
    return Stream.of(proof, search).filter(Objects::nonNull).map(Objects::requireNonNull).toList();
  }

  private List<Requirement> declared() {
    List<Requirement> declared = new ArrayList<>();
    for (Contract.Behavior behavior :
        context.environment().ownContract(function).map(Contract::behaviors).orElse(List.of())) {
      for (SpecExpr clause : behavior.requires()) {
        declared.add(
            new Requirement(
                behavior.assumes().isEmpty()
                    ? clause
                    : new SpecExpr.Implies(SpecExpr.all(behavior.assumes()), clause),
                "",
                true));
      }
    }
    return declared;
  }

  /** Only then can the inputs see to it that each recursive call meets the preconditions too. */
  private boolean recursesOnInputs() {
    Unknowns unknowns = first.execution.unknowns;
    List<Variable> parameters = function.body().parameters();
    Set<Term> subjects = new HashSet<>();
    first.preconditions.forEach(
        precondition ->
            precondition.conclusion().forEach(term -> subjects.addAll(unknowns.allWithin(term))));
    return first.execution.recursions.stream()
        .allMatch(
            call ->
                IntStream.range(0, Math.min(parameters.size(), call.arguments().size()))
                    .filter(
                        i ->
                            subjects.stream()
                                .anyMatch(
                                    unknown -> unknown.op() == Op.INPUT && unknown.value() == i))
                    .allMatch(i -> unknowns.has(call.arguments().get(i), Unknown.Source::isInput)));
  }

  private boolean isCalleesOwn(Bug bug) {
    for (Site site = bug.site().withinCallee(); site != null; site = site.withinCallee()) {
      Site inner = site;
      String symbol = inner.outermost().symbol();
      List<Bug> own =
          symbol.equals(function.symbol())
              ? bugs
              : outcomeOf(symbol).map(Outcome::bugs).orElse(List.of());
      if (own.stream().anyMatch(known -> known.site().equals(inner))) {
        return true;
      }
    }
    return false;
  }

  /** The callee throws there whatever it is given. */
  private boolean isThrownOnPurpose(Bug bug) {
    return bug.fault() == Fault.ARGUMENT_CHECK
        && outcomeOf(calleeOf(bug.site()).symbol())
            .filter(callee -> !callee.checks().contains(bug.site().withinCallee()))
            .isPresent();
  }

  private Optional<Outcome> outcomeOf(String symbol) {
    return isCallee
        ? Optional.empty()
        : context
            .environment()
            .function(symbol)
            .map(callee -> context.ofCallee(callee, Verification.Role.CALLEE).outcome());
  }

  /** Tests hand such lambdas to code that expects them to throw. */
  private boolean isMeantToThrow(Bug bug) {
    List<Variable> parameters = function.body().parameters();
    return context.environment().isManaged()
        && !parameters.isEmpty()
        && parameters.getFirst().isTemporary()
        && (bug.site().caller() != null
            || bug.fault() == Fault.PRECONDITION
            || breaksASummary(bug));
  }

  private boolean breaksASummary(Bug bug) {
    return first.execution.summarized.stream()
        .anyMatch(callee -> bug.message().endsWith(" in " + callee));
  }

  private static Site calleeOf(Site site) {
    return Objects.requireNonNull(site.withinCallee()).outermost();
  }

  private List<String> assumptions() {
    Set<String> all = new LinkedHashSet<>();
    Execution execution = first.execution;
    List<String> skipped =
        execution.skipped.stream().map(call -> call.callee().name()).distinct().toList();
    if (!skipped.isEmpty()) {
      all.add(
          "skipped: "
              + some(skipped)
              + " (taken to be safe, to free nothing, and to keep true what is required, tested or set)");
    }
    if (!execution.summarized.isEmpty()) {
      all.add(
          "known by summary: "
              + some(List.copyOf(execution.summarized))
              + " (with the assumptions of their own verdicts, and taken to keep what their code does not store to)");
    }
    for (Judgement judgement : runs()) {
      all.addAll(judgement.assumptions);
      all.addAll(judgement.execution.assumptions);
    }
    long inputs =
        execution.objects.values().stream()
            .filter(object -> object.kind() == Storage.Kind.INPUT)
            .count();
    long globals =
        execution.objects.values().stream()
            .filter(object -> object.kind() == Storage.Kind.GLOBAL && !object.name().isEmpty())
            .count();
    if (inputs > 0
        && inputs + globals > 1
        && (execution.writesInputs || !execution.freedInputs.isEmpty())) {
      all.add("different inputs point to different objects");
    }
    if (execution.sharesOwn
        && execution.objects.entrySet().stream()
            .anyMatch(
                object ->
                    object.getValue().kind() == Storage.Kind.INPUT
                        && !Premises.isOnEntry(execution.unknowns, object.getKey()))) {
      all.add("no pointer that other code gives it is to an object of its own");
    }
    if (execution.readsShared) {
      all.add(
          context.environment().isManaged()
              ? "no other thread writes what it reads"
              : "what it reads is initialised, and no other thread writes it");
    }
    if (!execution.recursions.isEmpty()) {
      all.add("the stack does not overflow");
    }
    return List.copyOf(all);
  }

  private static String some(List<String> names) {
    String listed = String.join(", ", names.subList(0, Math.min(MAX_NAMES, names.size())));
    return names.size() <= MAX_NAMES
        ? listed
        : listed + " and " + (names.size() - MAX_NAMES) + " more";
  }
}
