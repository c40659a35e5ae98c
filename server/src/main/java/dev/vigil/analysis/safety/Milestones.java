package dev.vigil.analysis.safety;

import dev.vigil.ir.Block;
import dev.vigil.ir.Body;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Variable;
import dev.vigil.ir.label.Labels;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Finds the counts at which a function changes course, as in {@code if (i == 1000)}. */
final class Milestones {
  private static final int MAX_COUNT = 10_000;

  private Milestones() {}

  /** Those that unrolling does not reach, smallest first. */
  static List<Long> of(Body body) {
    Set<Expr> counters = new HashSet<>();
    for (Instruction instruction : body.instructions()) {
      if (instruction instanceof Instruction.Assign(Variable target, Expr value, _)
          && Labels.uncast(value) instanceof Expr.Binary sum
          && sum.op() == Expr.BinaryOp.ADD
          && sum.right() instanceof Expr.Constant(long step, _)
          && step == 1) {
        counters.add(target);
      }
    }
    Set<Long> counts = new TreeSet<>();
    for (Block block : body.blocks()) {
      if (block.terminator() instanceof Terminator.Branch branch
          && branch.condition() instanceof Expr.Binary test
          && counters.contains(Labels.uncast(test.left()))
          && test.right() instanceof Expr.Constant(long count, _)
          && count >= Verification.BOUND - 1
          && count <= MAX_COUNT) {
        counts.add(count);
      }
    }
    return List.copyOf(counts);
  }
}
