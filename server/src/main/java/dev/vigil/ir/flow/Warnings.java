package dev.vigil.ir.flow;

import dev.vigil.ir.Block;
import dev.vigil.ir.Body;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Variable;
import java.util.List;
import java.util.Optional;

/**
 * Knows a macro such as {@code WARN_ON(c)}, which says that its condition is false, by its shape:
 * the macro's own variable is tested, and the true side is some assembly that falls into the other.
 */
public final class Warnings {
  private Warnings() {}

  /** The macro's variable, if the branch is that of such a warning. */
  public static Optional<Variable> testedBy(Terminator.Branch branch, Body body) {
    Block warning = body.blocks().get(branch.ifTrue());
    return branch.condition() instanceof Expr.Binary(_, Variable tested, _, _)
            && tested.name().startsWith("__")
            && warning.terminator().targets().equals(List.of(branch.ifFalse()))
            && warning.instructions().stream().anyMatch(Instruction.Havoc.class::isInstance)
        ? Optional.of(tested)
        : Optional.empty();
  }
}
