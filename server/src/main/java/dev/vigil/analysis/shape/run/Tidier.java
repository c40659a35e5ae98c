package dev.vigil.analysis.shape.run;

import dev.vigil.analysis.shape.heap.Codec;
import dev.vigil.analysis.shape.heap.Heap;
import dev.vigil.analysis.shape.heap.Value;
import dev.vigil.analysis.shape.input.Options;
import dev.vigil.analysis.shape.ltl.Atom;
import java.util.BitSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Decides what a heap forgets between steps: dead variables, garbage, and what can be folded. */
final class Tidier {
  private final Machine machine;
  private final Observer observer;
  private final Options options;
  private final boolean concrete;
  private final Codec codec;
  private final Codec collecting;

  Tidier(Machine machine, Observer observer, boolean concrete) {
    this.machine = machine;
    this.observer = observer;
    this.options = machine.job.options();
    this.concrete = concrete;
    // These atoms speak of a whole indexed tree, so it stays when no variable is left on it.
    boolean keepsTrees =
        observer.atoms.contains(Atom.Word.BTREE) || observer.atoms.contains(Atom.Word.BIMAP);
    IntPredicate kept = keepsTrees ? machine.grammar::isIndexed : Codec.NONE;
    codec = new Codec(machine.grammar, options.collectsGarbage() ? kept : Codec.ALL);
    collecting = new Codec(machine.grammar, Codec.NONE);
  }

  Codec codec(Procedure procedure) {
    return codec(procedure.borrows);
  }

  Codec codec(boolean borrows) {
    return borrows ? collecting : codec;
  }

  /**
   * @param op the one just taken, if any
   * @param position of the next one
   */
  void dropDead(Procedure procedure, @Nullable Op op, int position, Heap heap) {
    drop(procedure, op, procedure.code.ops.get(position).live, heap);
  }

  /** Before a call, drops what is not needed after it, so that it makes no cutpoint. */
  void dropDeadAcross(Procedure procedure, Op call, Heap heap) {
    BitSet live = (BitSet) procedure.code.ops.get(call.next).live.clone();
    boolean handled = call.handler != Op.NONE;
    if (call.target != Op.NONE && !handled) {
      live.clear(call.target);
    }
    if (handled) {
      live.or(procedure.code.ops.get(call.handler).live);
    }
    drop(procedure, call, live, heap);
  }

  private void drop(Procedure procedure, @Nullable Op op, BitSet live, Heap heap) {
    Code code = procedure.code;
    int end = code.argumentSlot(0);
    for (int slot = Code.FIRST_VARIABLE; slot < end; slot++) {
      if (heap.variable(slot) != Value.ABSENT
          && !live.get(slot)
          && !(procedure.isEntry() && isWatched(code, op, slot))) {
        heap.setVariable(slot, Value.ABSENT);
      }
    }
  }

  private boolean isWatched(Code code, @Nullable Op op, int slot) {
    String name = code.variableAt(slot).name();
    if (observer.kept.get(slot)) {
      // Of two variables with one name, a formula means the one that was set last.
      return op == null
          || op.target == Op.NONE
          || op.target == slot
          || !code.variableAt(op.target).name().equals(name);
    }
    if (!observer.dropsLate || name.isEmpty() || op == null) {
      return false;
    }
    boolean liveSomewhere = op.otherwise != Op.NONE && isLiveAfter(code, op, slot);
    return liveSomewhere || (op.target != slot && !op.reads.get(slot));
  }

  private static boolean isLiveAfter(Code code, Op op, int slot) {
    return code.ops.get(op.next).live.get(slot) || code.ops.get(op.otherwise).live.get(slot);
  }

  /** At the end of a function. */
  void dropLocals(Procedure procedure, Heap heap) {
    Code code = procedure.code;
    boolean keepsArguments = procedure.isEntry() && machine.job.callerKeepsArguments();
    int end = !procedure.isEntry() ? code.slotCount() : machine.markSlot();
    for (int slot = Code.FIRST_VARIABLE; slot < end; slot++) {
      if (!keepsArguments || code.isVariable(slot)) {
        heap.setVariable(slot, Value.ABSENT);
      }
    }
  }

  void fold(boolean inEntry, boolean isFinal, Heap heap) {
    if (!concrete) {
      machine.folder.generalise(
          heap, pins(inEntry, isFinal, heap), inEntry ? observer.nodesRead(heap) : new int[0]);
    }
  }

  private IntPredicate pins(boolean inEntry, boolean isFinal, Heap heap) {
    boolean admissible = options.admissible() && !(isFinal && options.postProcesses());
    if (inEntry) {
      return slot ->
          slot > machine.markSlot()
              ? pointsToMark(heap, heap.variable(slot))
              : admissible || observer.pinned.get(slot);
    }
    // A callee cannot tell which of its cutpoints is the marked object.
    return admissible || observer.marking == Observer.Marking.NEIGHBOURS ? Codec.ALL : Codec.NONE;
  }

  /** A field between two marked nodes is never folded. */
  private boolean pointsToMark(Heap heap, int node) {
    for (int field = 0; field < heap.width; field++) {
      int target = heap.field(node, field);
      for (int slot = machine.markSlot(); slot < heap.variableCount(); slot++) {
        if (Value.isNode(target) && target == heap.variable(slot)) {
          return true;
        }
      }
    }
    return false;
  }
}
