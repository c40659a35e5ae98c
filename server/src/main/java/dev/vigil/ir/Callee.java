package dev.vigil.ir;

import java.io.Serializable;

/** How a call finds its function. */
public sealed interface Callee extends Serializable {
  /** One that the call itself names. */
  sealed interface Named extends Callee {
    Signature signature();
  }

  record Direct(Signature signature) implements Named {}

  /** Chosen by the class of the first argument, among {@link Program#targets}. */
  record Virtual(Signature signature) implements Named {}

  record Indirect(Expr pointer) implements Callee {}
}
