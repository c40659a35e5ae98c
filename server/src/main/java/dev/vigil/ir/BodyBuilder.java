package dev.vigil.ir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Collects a body block by block. Code emitted after a terminator lands in a block that nothing
 * reaches.
 */
public final class BodyBuilder {
  private static final class Draft {
    final List<Instruction> instructions = new ArrayList<>();

    @Nullable Terminator terminator;

    int handler = Block.NO_HANDLER;
  }

  private final List<Variable> variables = new ArrayList<>();
  private final List<Draft> drafts = new ArrayList<>();
  private int current;
  private int handler = Block.NO_HANDLER;

  public BodyBuilder() {
    drafts.add(new Draft());
  }

  /** Declares a variable. The parameters must come first. */
  public Variable variable(String name, Type type) {
    return variable(name, type, false);
  }

  public Variable variable(String name, Type type, boolean isConstant) {
    Variable variable = new Variable(variables.size(), name, type, isConstant);
    variables.add(variable);
    return variable;
  }

  /** A view of those declared so far. */
  public List<Variable> variables() {
    return Collections.unmodifiableList(variables);
  }

  public Variable temporary(Type type) {
    return variable("", type);
  }

  public int newBlock() {
    drafts.add(new Draft());
    return drafts.size() - 1;
  }

  /** Goes on in {@code block}, falling into it if the current block is still open. */
  public void enter(int block) {
    jump(block);
    current = block;
    drafts.get(block).handler = handler;
  }

  public boolean isOpen() {
    return drafts.get(current).terminator == null;
  }

  public void emit(Instruction instruction) {
    open().instructions.add(instruction);
  }

  /** The current block's own list, for inserting before what was emitted already. */
  public List<Instruction> instructions() {
    return drafts.get(current).instructions;
  }

  public void end(Terminator terminator) {
    open().terminator = terminator;
  }

  /** Ends the current block with a jump, unless it has ended already. */
  public void jump(int target) {
    if (isOpen()) {
      end(new Terminator.Jump(target));
    }
  }

  public int handler() {
    return handler;
  }

  /**
   * Sends what the following code throws to {@code block}, or with {@link Block#NO_HANDLER} to the
   * caller.
   */
  public void handleWith(int block) {
    handler = block;
    if (isOpen()) {
      enter(newBlock());
    }
  }

  public Body build(int parameterCount, Type result) {
    List<Block> blocks = new ArrayList<>(drafts.size());
    for (Draft draft : drafts) {
      Terminator terminator =
          draft.terminator == null ? new Terminator.Unreachable() : draft.terminator;
      blocks.add(new Block(List.copyOf(draft.instructions), terminator, draft.handler));
    }
    return new Body(parameterCount, List.copyOf(variables), result, List.copyOf(blocks));
  }

  private Draft open() {
    if (!isOpen()) {
      enter(newBlock());
    }
    return drafts.get(current);
  }
}
