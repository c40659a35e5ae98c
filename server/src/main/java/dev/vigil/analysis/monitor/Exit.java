package dev.vigil.analysis.monitor;

import dev.vigil.ir.Span;
import dev.vigil.ir.Type;
import dev.vigil.smt.Ranges;
import dev.vigil.smt.Term;
import org.jspecify.annotations.Nullable;

/** A state in which the function returns, or lets an exception out. */
record Exit(State state, Span span, @Nullable Term result, Type.@Nullable Instance thrown) {
  Ranges resultRange() {
    return result == null ? Ranges.ALL : state.facts.rangeOf(result);
  }

  boolean isFailure(Type resultType) {
    return thrown != null || (result != null && Results.isFailure(resultType, resultRange()));
  }
}
