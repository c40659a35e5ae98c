package dev.vigil.analysis.shape.run;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.spec.SpecExpr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an {@link Op} does: an instruction or terminator, as far as it matters to the heap. */
sealed interface Action {
  /** Gives a parameter its argument. */
  record Bind(int position) implements Action {}

  record Assign(Expr value) implements Action {}

  /** Gives the target a constant, without being a step. */
  record Reset(int value) implements Action {}

  record Load(Access access) implements Action {}

  record Store(Access access, Expr value) implements Action {}

  /** Makes a managed object. */
  record New(Type type) implements Action {}

  /** Makes a C block, which gets its type from the first cast. */
  record Allocate(boolean zeroed, boolean mayFail) implements Action {}

  record Free(Expr pointer) implements Action {}

  /** Fills a whole object with zeros. */
  record Clear(Expr pointer, Type type) implements Action {}

  /**
   * A call that is followed.
   *
   * @param callees the symbols of what it may run
   */
  record Call(Signature signature, boolean isVirtual, List<String> callees, List<Expr> arguments)
      implements Action {}

  /**
   * A call that is not followed.
   *
   * @param harmless for each argument, whether it is neither written to nor kept
   * @param isInput whether it may return any number
   * @param assumed what holds of the arguments if it returns
   */
  record Skip(
      String name,
      List<Expr> arguments,
      List<Boolean> harmless,
      boolean isInput,
      List<SpecExpr> assumed)
      implements Action {}

  record Check(Instruction.Check check) implements Action {}

  record Assume(Expr condition) implements Action {}

  record Branch(Expr condition) implements Action {}

  record Pass() implements Action {}

  record Leave(Exit exit, @Nullable Expr value) implements Action {}

  record Refuse(String reason) implements Action {}

  default boolean allocates() {
    return this instanceof New || this instanceof Allocate;
  }

  /** Whether it goes together with the step after it, so that formulas do not see it. */
  default boolean isSilent() {
    return this instanceof Check
        || this instanceof Pass
        || this instanceof Reset
        || this instanceof Assume;
  }
}
