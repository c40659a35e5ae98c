package dev.vigil.symbolic;

import dev.vigil.ir.Place;
import dev.vigil.ir.Program;
import dev.vigil.ir.Type;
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
    if (!environment.isManaged()) {
      addMembers(typeAt(address.base()), address.offset(), targets);
    }
    return targets;
  }

  private Type typeAt(Term base) {
    if (base.op() == Op.GLOBAL) {
      Storage global = execution.objects.get(base);
      return global == null ? Type.VOID : global.type;
    }
    Lvalue holder = base.op() == Op.CELL ? unknowns.lvalueAt(base.left()) : null;
    Unknown value = unknowns.describe(base);
    Type type = holder != null ? holder.place().type() : value != null ? value.type() : Type.VOID;
    return type instanceof Type.Pointer(Type target, _) ? target : Type.VOID;
  }

  /** The members at an offset, which may have been read through a pointer or as part of a copy. */
  private void addMembers(Type type, long offset, Set<Stores.Target> targets) {
    if (type instanceof Type.Array(Type element, _) && Type.sizeOf(element) > 0) {
      addMembers(element, offset % Type.sizeOf(element), targets);
    } else if (type instanceof Type.Aggregate) {
      for (Program.Member member : environment.members(type)) {
        long bits = 0;
        for (Place.Step step : member.steps()) {
          bits += step instanceof Place.Field field ? field.bitOffset() : 0;
        }
        long within = offset - bits / Byte.SIZE;
        if (within >= 0 && within < Type.sizeOf(member.type())) {
          Stores.addFields(member.steps(), targets);
          addMembers(member.type(), within, targets);
        }
      }
    }
  }
}
