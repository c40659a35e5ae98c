package dev.vigil.frontend.c;

import dev.vigil.ir.BlockTidier;
import dev.vigil.ir.Body;
import dev.vigil.ir.BodyBuilder;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Span;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Emits code and knows whether it can be reached, so that dead code need not be lowered. A jump
 * over nothing but dead code makes no block, so a folded condition leaves straight-line code.
 */
final class Flow {
  /** Somewhere to jump to. It becomes a block only when that is needed. */
  static final class Label {
    private int block = -1;
  }

  /** A point in the code emitted so far. */
  record Mark(List<Instruction> block, int size) {}

  private final BodyBuilder builder = new BodyBuilder();
  private @Nullable Label pendingJump;

  Variable variable(String name, Type type) {
    return builder.variable(name, type);
  }

  Variable constant(String name, Type type) {
    return builder.variable(name, type, true);
  }

  List<Variable> variables() {
    return builder.variables();
  }

  Variable temporary(Type type) {
    return builder.temporary(type);
  }

  /** The variable that the caller wants the value in, if that fits, or else a new one. */
  Variable target(Type type, @Nullable Variable wanted) {
    return wanted != null && Values.same(wanted.type(), type) ? wanted : temporary(type);
  }

  boolean isReachable() {
    return pendingJump == null && builder.isOpen();
  }

  @SuppressWarnings("ReferenceEquality")
  boolean isReached(Label label) {
    return label.block >= 0 || label == pendingJump;
  }

  void emit(Instruction instruction) {
    if (isReachable()) {
      builder.emit(instruction);
    }
  }

  void end(Terminator terminator) {
    if (isReachable()) {
      builder.end(terminator);
    }
  }

  void jump(Label label) {
    if (isReachable()) {
      pendingJump = label;
    }
  }

  void branch(Expr truth, Label ifTrue, Label ifFalse, Supplier<Span> span) {
    if (truth instanceof Expr.Constant constant) {
      jump(constant.value() != 0 ? ifTrue : ifFalse);
    } else if (isReachable()) {
      builder.end(new Terminator.Branch(truth, block(ifTrue), block(ifFalse), span.get()));
    }
  }

  /** Goes on at a label to which all jumps have been made. */
  @SuppressWarnings("ReferenceEquality")
  void join(Label label) {
    if (label == pendingJump) {
      pendingJump = null;
    }
    if (label.block >= 0) {
      enter(label);
    }
  }

  /** Goes on at a label to which more jumps may come. */
  void enter(Label label) {
    settle();
    builder.enter(block(label));
  }

  Mark mark() {
    List<Instruction> block = builder.instructions();
    return new Mark(block, block.size());
  }

  /**
   * Says that the operands that start at these marks, the last of which ends here, may run in any
   * order, if they are straight-line code and the order can matter.
   */
  @SuppressWarnings("ReferenceEquality")
  void unsequenced(List<Mark> starts, Supplier<Span> span) {
    List<Instruction> block = builder.instructions();
    if (starts.size() < 2
        || starts.getFirst().block() != block
        || block.size() - starts.getFirst().size() < 2) {
      return;
    }
    List<Integer> lengths = new ArrayList<>();
    int calling = 0;
    int active = 0;
    for (int i = 0; i < starts.size(); i++) {
      int from = starts.get(i).size();
      int to = i + 1 < starts.size() ? starts.get(i + 1).size() : block.size();
      boolean calls = false;
      boolean accesses = false;
      for (int at = from; at < to; at++) {
        Instruction instruction = block.get(at);
        calls |= instruction instanceof Instruction.Call;
        accesses |=
            instruction instanceof Instruction.Load || instruction instanceof Instruction.Store;
      }
      calling += calls ? 1 : 0;
      active += calls || accesses ? 1 : 0;
      if (to > from) {
        lengths.add(to - from);
      }
    }
    if (calling > 0 && active > 1) {
      block.add(
          starts.getFirst().size(), new Instruction.Unsequenced(List.copyOf(lengths), span.get()));
    }
  }

  Body build(int parameterCount, Type result) {
    settle();
    return BlockTidier.tidy(builder.build(parameterCount, result));
  }

  private void settle() {
    if (pendingJump != null) {
      builder.jump(block(pendingJump));
      pendingJump = null;
    }
  }

  private int block(Label label) {
    if (label.block < 0) {
      label.block = builder.newBlock();
    }
    return label.block;
  }
}
