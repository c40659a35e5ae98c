package dev.vigil.analysis.monitor;

import dev.vigil.ir.Span;
import dev.vigil.ir.label.Label;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A feasible fault in one function, with no absolute position yet.
 *
 * @param since the step that put the region in the state that makes it a fault
 * @param claim the callee that left the region unfinished; if that is blamed, this merely follows
 * @param suspects the unknown code that has run since then
 * @param isInevitable see {@link Inevitability}
 */
record Draft(
    Monitor monitor,
    Monitor.Fault fault,
    Span span,
    Span since,
    String message,
    Label label,
    List<Cause> trace,
    @Nullable Claim claim,
    List<Suspect> suspects,
    boolean isInevitable) {
  Draft after(List<Suspect> called) {
    return new Draft(
        monitor, fault, span, since, message, label, trace, claim, called, isInevitable);
  }

  Draft judged(boolean inevitable) {
    return new Draft(
        monitor, fault, span, since, message, label, trace, claim, suspects, inevitable);
  }
}
