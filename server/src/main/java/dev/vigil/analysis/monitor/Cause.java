package dev.vigil.analysis.monitor;

import dev.vigil.ir.Span;
import org.jspecify.annotations.Nullable;

/**
 * A step of a trace, in the function whose result holds it.
 *
 * @param inner for a call, the step inside the callee that matters
 */
record Cause(Span span, String text, @Nullable Link inner) {
  private static final Span NOWHERE = new Span(0, 0, 0, 0);

  /**
   * Names a step of a function without saying where it is.
   *
   * @param subject its key in {@link FunctionResult#causes}
   */
  record Link(String function, String subject) {}

  Cause(Span span, String text) {
    this(span, text, null);
  }

  /** What stands for a step in a summary. */
  static Cause behind(Link link) {
    return new Cause(NOWHERE, "", link);
  }
}
