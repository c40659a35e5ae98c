package dev.vigil.analysis.shape.run;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Function;
import dev.vigil.ir.Variable;
import dev.vigil.ir.label.Label;
import dev.vigil.ir.label.Labels;
import dev.vigil.source.Location;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function as a list of ops, and the slots of its heaps: three that all have, the variables, each
 * argument as it was passed, and the length of each array argument.
 */
public final class Code {
  public static final int RESULT = 0;

  /** Points to a node whose fields are the global variables. */
  public static final int GLOBALS = 1;

  /** Set once an object has become unreachable, if a formula asks. */
  static final int LOST = 2;

  public static final int FIRST_VARIABLE = 3;

  public final Function function;

  /** The first ones bind the parameters, one each. */
  final List<Op> ops = new ArrayList<>();

  /** The variables that live in a node of their own, to which their slot points. */
  final List<Variable> cells = new ArrayList<>();

  final BitSet cellSlots = new BitSet();

  /** Whether it and its callees leave the heap as they find it. */
  boolean readsOnly = true;

  /** Whether it or its callees make nodes. */
  boolean allocates;

  /** Whether a caller, near or far, has a handler around the call. */
  boolean mayBeCaught;

  private @Nullable Labels labels;

  Code(Function function) {
    this.function = function;
  }

  public static int slotOf(Variable variable) {
    return FIRST_VARIABLE + variable.index();
  }

  public List<Variable> variables() {
    return function.body().variables();
  }

  public int parameterCount() {
    return function.body().parameterCount();
  }

  public boolean isVariable(int slot) {
    return slot >= FIRST_VARIABLE && slot < argumentSlot(0);
  }

  public boolean isCell(int slot) {
    return cellSlots.get(slot);
  }

  public Variable variableAt(int slot) {
    return variables().get(slot - FIRST_VARIABLE);
  }

  public int argumentSlot(int position) {
    return FIRST_VARIABLE + variables().size() + position;
  }

  public int lengthSlot(int position) {
    return argumentSlot(parameterCount()) + position;
  }

  /** Cutpoints, or the entry's ghosts and marks, follow. */
  public int slotCount() {
    return lengthSlot(parameterCount());
  }

  /** The op that a state at this position is about to take as its step. */
  public Op stepAt(int position) {
    Op op = ops.get(position);
    while (op.action.isSilent() && !ops.get(op.next).startsLoop) {
      op = ops.get(op.next);
    }
    return op;
  }

  /** Whether a branch at one position leads to the other when its condition holds. */
  public boolean isTaken(int from, int to) {
    return stepAt(from).next == to;
  }

  public Location locate(Op op) {
    return function.origin().locate(op.span);
  }

  public int lastLine() {
    return ops.stream().mapToInt(op -> locate(op).endLine()).max().orElseThrow();
  }

  /** In the user's words, such as "'cur.next'". */
  String describe(Expr expr) {
    String text = Label.plainly(labels().of(expr).text());
    return text.isEmpty() ? "a pointer" : "'" + text + "'";
  }

  /** What an op tests, in the user's words; empty if it is no branch. */
  public String condition(Op op, boolean holds) {
    return op.action instanceof Action.Branch(Expr condition)
        ? Label.plainly(labels().condition(condition, holds))
        : "";
  }

  private Labels labels() {
    if (labels == null) {
      labels = new Labels(function.body());
    }
    return labels;
  }
}
