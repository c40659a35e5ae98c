package dev.vigil.ir;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step of a block. A {@link Call} or a {@link Check} may throw, which leaves the block for its
 * handler.
 */
public sealed interface Instruction extends Serializable {
  Span span();

  record Assign(Variable target, Expr value, Span span) implements Instruction {}

  /** Reads a scalar or a whole aggregate. A volatile or atomic read may give any value. */
  record Load(Variable target, Place place, boolean isVolatile, Span span) implements Instruction {}

  record Store(Place place, Expr value, Span span) implements Instruction {}

  /** A call that never returns is followed by {@link Terminator.Unreachable}. */
  record Call(@Nullable Variable target, Callee callee, List<Expr> arguments, Span span)
      implements Instruction {}

  /** Makes {@code target} point to a new {@code type}, or to {@code count} of them. */
  record Allocate(Variable target, Type type, @Nullable Expr count, Storage storage, Span span)
      implements Instruction {}

  /** Starts the life of a local that has no initialiser: its value is indeterminate. */
  record Declare(Variable variable, Span span) implements Instruction {}

  /** Ends the life of a local in memory, or of the variable-length array that it points to. */
  record Expire(Variable variable, Span span) implements Instruction {}

  /** Executions in which the condition is false do not exist. */
  record Assume(Expr condition, Span span) implements Instruction {}

  /** A test that the language makes at run time. If it is false, a new {@code thrown} is thrown. */
  record Check(CheckKind kind, Expr condition, Type.Instance thrown, Span span)
      implements Instruction {}

  /** Takes the exception in flight. Stands first in each handler. */
  record Catch(Variable target, Span span) implements Instruction {}

  /**
   * Inline assembly, or a built-in whose result is not modelled: reads the inputs and gives any
   * value to the outputs and, if it says so, to memory. It does nothing else.
   */
  record Havoc(List<Variable> outputs, List<Expr> inputs, boolean clobbersMemory, Span span)
      implements Instruction {}

  /**
   * What a front end could not lower. It may change anything reachable, and nothing after it is
   * certain.
   */
  record Opaque(@Nullable Variable target, String reason, Span span) implements Instruction {}

  /**
   * Does nothing, but says that the next instructions of this block form operands of these lengths,
   * which the language lets run in any order.
   */
  record Unsequenced(List<Integer> lengths, Span span) implements Instruction {}

  enum Storage {
    /** Unwritten, and gone when the function returns. */
    STACK,
    /** Zeroed and garbage-collected. */
    MANAGED
  }

  enum CheckKind {
    NOT_NULL,
    IN_BOUNDS,
    NONZERO_DIVISOR,
    CAST,
    ARRAY_SIZE,
    ASSERTION
  }
}
