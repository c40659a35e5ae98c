package dev.vigil.analysis.shape.input;

import dev.vigil.source.Location;
import dev.vigil.source.Problem;

/** A mistake in a formula or file, after which it cannot be used. */
public final class BadInput extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Problem problem;

  public BadInput(Location location, String message) {
    this(new Problem(location, message));
  }

  public BadInput(Problem problem) {
    super(problem.message(), null, false, false);
    this.problem = problem;
  }

  public Problem problem() {
    return problem;
  }
}
