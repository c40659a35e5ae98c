package dev.vigil.source;

import java.util.concurrent.CancellationException;

/** Tells long work that the text it reads is out of date. */
@FunctionalInterface
public interface Cancellation {
  Cancellation NEVER = () -> false;

  boolean requested();

  default void check() {
    if (requested()) {
      throw new CancellationException();
    }
  }
}
