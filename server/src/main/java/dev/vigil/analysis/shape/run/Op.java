package dev.vigil.analysis.shape.run;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Span;
import dev.vigil.ir.Variable;
import dev.vigil.ir.label.Labels;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** One action of a function, with its place in the flow. Other ops are named by position. */
public final class Op {
  static final int NONE = -1;

  public final Span span;
  final Action action;

  /** The slot that it sets, or {@link #NONE}. */
  public final int target;

  final BitSet reads = new BitSet();

  /** The slots that it or a later op reads before they are set. */
  final BitSet live = new BitSet();

  int next = NONE;

  /** Where a branch goes if its condition is false. */
  int otherwise = NONE;

  int handler = NONE;
  boolean startsLoop;

  /** Whether the program is about to end, so that a leak is of no interest. */
  boolean doomed = true;

  Op(Action action, int target, Span span) {
    this.action = action;
    this.target = target;
    this.span = span;
  }

  public boolean reads(int slot) {
    return reads.get(slot);
  }

  public boolean isLoad() {
    return action instanceof Action.Load;
  }

  /** The slot whose object it frees, or {@link #NONE}. */
  public int freedSlot() {
    return action instanceof Action.Free(Expr pointer)
            && Labels.uncast(pointer) instanceof Variable variable
        ? Code.slotOf(variable)
        : NONE;
  }

  List<Integer> successors() {
    return IntStream.of(next, otherwise, handler).filter(at -> at >= 0).boxed().toList();
  }
}
