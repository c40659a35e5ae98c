package dev.vigil.analysis.monitor;

import dev.vigil.ir.Span;
import org.jspecify.annotations.Nullable;

/**
 * A step of a trace. It names its function by symbol, so it stays valid when code moves.
 *
 * @param inner for a call, the step inside the callee that matters
 */
record Cause(String function, Span span, String text, @Nullable Cause inner) {}
