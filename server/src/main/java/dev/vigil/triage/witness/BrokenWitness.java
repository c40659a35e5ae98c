package dev.vigil.triage.witness;

import java.io.IOException;

/** A file holds no violation witness that can be read. The message gives the cause. */
final class BrokenWitness extends IOException {
  private static final long serialVersionUID = 1;

  BrokenWitness(String cause) {
    super(cause);
  }

  BrokenWitness(int line, String cause) {
    super("line " + line + ": " + cause);
  }
}
