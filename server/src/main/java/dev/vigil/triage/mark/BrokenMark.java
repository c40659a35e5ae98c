package dev.vigil.triage.mark;

import dev.vigil.source.Problem;
import java.io.IOException;

/** A mark cannot be read, and so applies to nothing. */
public final class BrokenMark extends IOException {
  private static final long serialVersionUID = 1;

  private final transient Problem problem;

  BrokenMark(Problem problem) {
    super(problem.location().file() + ":" + problem.location().line() + ": " + problem.message());
    this.problem = problem;
  }

  public Problem problem() {
    return problem;
  }
}
