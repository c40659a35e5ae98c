package dev.vigil.symbolic;

import dev.vigil.ir.Span;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A step, in the calls that lead to it. It holds no line number, so it survives edits elsewhere.
 *
 * @param name the function's, as messages give it
 */
public record Site(String symbol, String name, Span span, @Nullable Site caller) {
  public int depth() {
    return caller == null ? 0 : caller.depth() + 1;
  }

  /** The step of the function under analysis that leads here. */
  public Site outermost() {
    return caller == null ? this : caller.outermost();
  }

  /** The same step as the function that the outermost one calls sees it. */
  public @Nullable Site withinCallee() {
    return caller == null ? null : new Site(symbol, name, span, caller.withinCallee());
  }

  /** Whether this step's call of its function is still going on at the other step. */
  public boolean encloses(Site other) {
    for (Site step = other; step != null; step = step.caller) {
      if (Objects.equals(caller, step.caller) && symbol.equals(step.symbol)) {
        return true;
      }
    }
    return false;
  }
}
