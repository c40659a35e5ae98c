package dev.vigil.source;

import java.util.concurrent.CancellationException;

/** Tells long work that the text it reads is out of date. */
@FunctionalInterface
public interface Cancellation {
  Cancellation NEVER = () -> false;

  /** A clock has ended a step. Its work is lost, as a result would depend on the machine. */
  final class Overrun extends RuntimeException {
    private static final long serialVersionUID = 1;

    public final int seconds;

    public Overrun(int seconds) {
      super(null, null, false, false);
      this.seconds = seconds;
    }
  }

  boolean requested();

  default void check() {
    if (requested()) {
      throw new CancellationException();
    }
  }
}
