package dev.vigil.analysis.monitor;

import dev.vigil.analysis.monitor.FunctionResult.Handover;
import dev.vigil.analysis.monitor.ResultCache.Analyzed;
import dev.vigil.ir.Function;
import dev.vigil.ir.Program;
import dev.vigil.ir.flow.Reachable;
import dev.vigil.ir.label.Label;
import dev.vigil.spec.Specs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Settles what one function's results leave open, by what the others in its file do. */
final class Verdicts {
  private final Set<Claim> justified = new HashSet<>();
  private final Set<Claim> blamed = new HashSet<>();
  private final Set<List<String>> exemptions = new HashSet<>();

  private final Program program;
  private final OutOfSight outOfSight;

  Verdicts(Program program, Specs specs, List<Function> reported, Map<String, Analyzed> analyzed) {
    this.program = program;
    List<Handover> handovers = new ArrayList<>();
    Set<Claim> counterparts = new HashSet<>();
    List<FunctionResult> results = witnesses(program, analyzed);
    this.outOfSight = new OutOfSight(program, specs, results);
    for (FunctionResult result : results) {
      justified.addAll(result.redeemed());
      exemptions.addAll(result.exemptions());
      handovers.addAll(result.handovers());
      counterparts.addAll(result.counterparts());
    }
    Set<String> own = reported.stream().map(Function::symbol).collect(Collectors.toSet());
    Set<String> defined =
        program.functions().stream().map(Function::symbol).collect(Collectors.toSet());
    for (Handover handover : handovers) {
      Claim claim = handover.claim();
      // Blaming a header that is not reported on would only silence its callers.
      boolean inHeader = !program.isEncapsulated() && !own.contains(claim.function());
      // What finishes for a header's function may be in any file that includes it.
      boolean pairedElsewhere =
          handover.mayPair() && !program.isEncapsulated() && !defined.contains(claim.function());
      if (inHeader
          || pairedElsewhere
          || handover.drafts().isEmpty()
          || (handover.mayPair() && counterparts.contains(claim.byAnyone()))) {
        justified.add(claim);
      }
    }
    // A callee is right to leave what its caller is right to pass on.
    Map<Claim, List<Claim>> passedOn = new HashMap<>();
    for (Handover handover : handovers) {
      if (handover.inherited() != null) {
        passedOn
            .computeIfAbsent(handover.claim(), _ -> new ArrayList<>())
            .add(handover.inherited());
      }
    }
    justified.addAll(Reachable.from(justified, claim -> passedOn.getOrDefault(claim, List.of())));
    handovers.stream()
        .map(Handover::claim)
        .filter(claim -> !justified.contains(claim))
        .forEach(blamed::add);
  }

  /**
   * In C, the file and what it uses of its headers. Where files keep to themselves, the file's own
   * functions, and those elsewhere whose claims they rest on.
   */
  private static List<FunctionResult> witnesses(Program program, Map<String, Analyzed> analyzed) {
    if (!program.isEncapsulated()) {
      return analyzed.values().stream().map(Analyzed::result).toList();
    }
    List<String> symbols =
        new ArrayList<>(program.functions().stream().map(Function::symbol).toList());
    Set<String> seen = new HashSet<>(symbols);
    List<FunctionResult> results = new ArrayList<>();
    for (int i = 0; i < symbols.size(); i++) {
      FunctionResult result = Objects.requireNonNull(analyzed.get(symbols.get(i))).result();
      results.add(result);
      Stream.concat(
              result.drafts().stream().map(Draft::claim),
              result.handovers().stream().map(Handover::inherited))
          .filter(Objects::nonNull)
          .map(Claim::function)
          .filter(seen::add)
          .forEach(symbols::add);
    }
    return results;
  }

  /** The function's faults, without those that merely follow from a callee's. */
  List<Draft> faultsOf(Function function, FunctionResult result) {
    List<Draft> drafts = new ArrayList<>(result.drafts());
    for (Handover handover : result.handovers()) {
      if (blamed.contains(handover.claim())) {
        drafts.addAll(handover.drafts());
      }
    }
    drafts.removeIf(
        draft ->
            blamed.contains(draft.claim())
                || isExempt(draft.fault(), draft.label())
                || outOfSight.explains(function, draft));
    return drafts;
  }

  private boolean isExempt(Monitor.Fault fault, Label label) {
    boolean isGlobal = label.members().isEmpty() && label.isAddress() && !label.key().isEmpty();
    return exemptions.contains(List.of(fault.unless(), label.key()))
        || (isGlobal
            && !fault.unlessInitialized().isEmpty()
            && program
                .global(label.key())
                .filter(global -> Initializers.setsAny(global, fault.unlessInitialized()))
                .isPresent());
  }
}
