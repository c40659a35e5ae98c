package dev.vigil.ir;

import java.io.Serializable;

/** How a call finds its function. */
public sealed interface Callee extends Serializable {
  record Direct(Signature signature) implements Callee {}

  /** Chosen by the class of the first argument, among {@link Program#targets}. */
  record Virtual(Signature signature) implements Callee {}

  record Indirect(Expr pointer) implements Callee {}
}
