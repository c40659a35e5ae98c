package dev.vigil.ir;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a block ends. Blocks are named by their index in {@link Body#blocks()}. */
public sealed interface Terminator extends Serializable {
  record Jump(int target) implements Terminator {}

  /** The condition is a {@link Type#BOOL}. Switches and computed jumps are chains of branches. */
  record Branch(Expr condition, int ifTrue, int ifFalse, Span span) implements Terminator {}

  /** Falling off the end of a function is a return at its closing brace. */
  record Return(@Nullable Expr value, Span span) implements Terminator {}

  /** Goes to the block's handler, or leaves the function if it has none. */
  record Throw(Expr exception, Span span) implements Terminator {}

  record Unreachable() implements Terminator {}

  default List<Integer> targets() {
    return switch (this) {
      case Jump jump -> List.of(jump.target());
      case Branch branch -> List.of(branch.ifTrue(), branch.ifFalse());
      case Return _, Throw _, Unreachable _ -> List.of();
    };
  }
}
