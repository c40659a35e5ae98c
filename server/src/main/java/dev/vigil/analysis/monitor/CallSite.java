package dev.vigil.analysis.monitor;

import dev.vigil.ir.Instruction;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.ir.label.Labels;
import dev.vigil.smt.Term;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call, as one state sees it.
 *
 * @param signature null for a call through a pointer whose value is not known
 */
record CallSite(
    Instruction.Call call,
    @Nullable Signature signature,
    Inputs.Target target,
    List<Term> arguments) {
  /** One way that the call ends. The state has an exception in flight if it threw. */
  record Ending(State state, Term result) {}

  String name() {
    return signature == null ? Labels.calleeName(call) : signature.name();
  }

  List<Type.Instance> exceptions() {
    return signature == null ? List.of() : signature.exceptions();
  }

  int resultBits() {
    return Evaluator.bitsOf(resultType());
  }

  Type resultType() {
    return call.target() == null ? Type.VOID : call.target().type();
  }
}
