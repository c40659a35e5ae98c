package dev.vigil.analysis.monitor;

import dev.vigil.analysis.monitor.FunctionResult.Handover;
import dev.vigil.ir.Program;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Settles what one function's results leave open, by what the others in its file do. */
final class Verdicts {
  private final Set<Claim> justified = new HashSet<>();
  private final Set<Claim> blamed = new HashSet<>();
  private final Set<List<String>> exemptions = new HashSet<>();

  private final Program program;

  Verdicts(Program program, Collection<FunctionResult> results) {
    this.program = program;
    List<Handover> handovers = new ArrayList<>();
    Set<Claim> counterparts = new HashSet<>();
    for (FunctionResult result : results) {
      justified.addAll(result.redeemed());
      exemptions.addAll(result.exemptions());
      handovers.addAll(result.handovers());
      counterparts.addAll(result.counterparts());
    }
    for (Handover handover : handovers) {
      Claim claim = handover.claim();
      if (handover.drafts().isEmpty()
          || (handover.mayPair() && counterparts.contains(claim.byAnyone()))) {
        justified.add(claim);
      }
    }
    // A callee is right to leave what its caller is right to pass on.
    for (boolean grew = true; grew; ) {
      grew = false;
      for (Handover handover : handovers) {
        grew |=
            handover.inherited() != null
                && justified.contains(handover.claim())
                && justified.add(handover.inherited());
      }
    }
    handovers.stream()
        .map(Handover::claim)
        .filter(claim -> !justified.contains(claim))
        .forEach(blamed::add);
  }

  /** The function's faults, without those that merely follow from a callee's. */
  List<Draft> faultsOf(FunctionResult result) {
    List<Draft> drafts = new ArrayList<>(result.drafts());
    for (Handover handover : result.handovers()) {
      if (blamed.contains(handover.claim())) {
        drafts.addAll(handover.drafts());
      }
    }
    drafts.removeIf(
        draft -> blamed.contains(draft.claim()) || isExempt(draft.fault(), draft.label()));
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
