package dev.vigil.analysis.monitor;

import dev.vigil.ir.Instruction;
import dev.vigil.ir.Type;
import dev.vigil.smt.Term;
import java.util.List;

/** A call, with its arguments as one state sees them. */
record CallSite(
    Instruction.Call call, String name, List<Term> arguments, List<Type.Instance> exceptions) {
  /** One way that the call ends. The state has an exception in flight if it threw. */
  record Ending(State state, Term result) {}

  int resultBits() {
    return Evaluator.bitsOf(resultType());
  }

  Type resultType() {
    return call.target() == null ? Type.VOID : call.target().type();
  }
}
