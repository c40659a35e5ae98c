package dev.vigil.ir;

/** How a call finds its function. */
public sealed interface Callee {
  record Direct(Signature signature) implements Callee {}

  /** Chosen by the class of the first argument, among {@link Program#targets}. */
  record Virtual(Signature signature) implements Callee {}

  record Indirect(Expr pointer) implements Callee {}
}
