package dev.vigil.symbolic;

import dev.vigil.smt.Bits;
import dev.vigil.smt.Rewriter;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Tells the cells that a callee which was not run may have stored to, going by its body. A proof
 * may take all others to be kept.
 */
public final class Overwrites {
  private final Execution execution;
  private final Unknowns unknowns;
  private final Environment environment;

  public Overwrites(Execution execution, Environment environment) {
    this.execution = execution;
    this.unknowns = execution.unknowns;
    this.environment = environment;
  }

  public boolean isOverwritten(Term unknown) {
    return unknown.op() == Op.CELL && lastStoreTo(unknown) != 0;
  }

  /** The cell's value as of the last code that may have stored to it. */
  public Term settle(Term cell, Rewriter rewriter) {
    int epoch = lastStoreTo(cell);
    if (epoch != 0) {
      return unknowns.rewriteCell(Term.cell(cell.left(), cell.bits(), epoch), rewriter);
    }
    Term earlier = unknowns.earlierValue(cell);
    return earlier != null && !Bits.mayBeUndefined(earlier)
        ? rewriter.apply(earlier)
        : unknowns.rewriteCell(cell, rewriter);
  }

  /** The epoch of the last such call since the cell had its earlier value; 0 if there is none. */
  private int lastStoreTo(Term cell) {
    Map<String, Integer> writers = unknowns.epochOf(cell).writers();
    if (writers.isEmpty()) {
      return 0;
    }
    Set<Stores.Target> targets = targetsAt(cell.left());
    int since = unknowns.keptSince(cell);
    int last = 0;
    for (Map.Entry<String, Integer> writer : writers.entrySet()) {
      if (writer.getValue() >= since
          && environment.storesOf(writer.getKey()).includesAny(targets)) {
        last = Math.max(last, writer.getValue());
      }
    }
    return last;
  }

  private Set<Stores.Target> targetsAt(Term address) {
    Set<Stores.Target> targets = new HashSet<>();
    Lvalue lvalue = unknowns.lvalueAt(address);
    if (lvalue != null) {
      targets.addAll(Stores.changing(lvalue.place(), execution.givenToWriters.contains(address)));
    }
    if (environment.statics.itemAt(address.base()) instanceof Statics.Variable variable) {
      targets.add(new Stores.Global(variable.global().symbol()));
    }
    return targets;
  }
}
