package dev.vigil.spec;

import dev.vigil.ir.Expr.BinaryOp;

/** An expression in a contract. It has no types of its own: values take those of the call. */
public sealed interface SpecExpr {
  record Literal(long value) implements SpecExpr {}

  record Parameter(int position) implements SpecExpr {}

  /** {@code ...}: each argument from this position on. */
  record Rest(int position) implements SpecExpr {}

  record Result() implements SpecExpr {}

  /** {@code &name}: the address of a global, real or one that exists only in contracts. */
  record GlobalAddress(String name) implements SpecExpr {}

  /** {@code *pointer}, as it is after the call. */
  record Deref(SpecExpr pointer) implements SpecExpr {}

  /** {@code object.name}: the address of a part that exists only in contracts. */
  record Member(SpecExpr object, String name) implements SpecExpr {}

  /**
   * {@code value instanceof C}: whether it is declared as that class, or is the {@link Member} so
   * named.
   */
  record Declared(SpecExpr value, String className) implements SpecExpr {}

  record Not(SpecExpr operand) implements SpecExpr {}

  /** {@code &&} and {@code ||} are {@code AND} and {@code OR} of tests against zero. */
  record Binary(BinaryOp op, SpecExpr left, SpecExpr right) implements SpecExpr {}

  /** {@code \fresh(value)}: it names something that did not exist before the call. */
  record Fresh(SpecExpr value) implements SpecExpr {}
}
