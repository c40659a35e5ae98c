package dev.vigil.spec;

import dev.vigil.ir.Program;

/** The three dialects of the one grammar. */
public enum Notation {
  /** Comments in C. */
  ACSL,
  /** Comments in Java. */
  JML,
  /** {@code .spec} files. */
  FILE;

  /** That of the program's comments. */
  public static Notation of(Program program) {
    return program.implicitException().isPresent() ? JML : ACSL;
  }
}
