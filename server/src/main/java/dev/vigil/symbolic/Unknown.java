package dev.vigil.symbolic;

import dev.vigil.ir.Type;
import dev.vigil.spec.SpecExpr;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a value that the run does not know comes from.
 *
 * @param label how a message names it
 * @param expression how a contract names it; null if only the label does
 * @param site where it arose, for the result of a call
 */
public record Unknown(
    Source source,
    Type type,
    Supplier<String> label,
    @Nullable SpecExpr expression,
    @Nullable Site site) {
  public enum Source {
    /** An argument of the function under analysis. */
    ARGUMENT,
    /** Memory, or what code that is not analysed returns or writes. */
    ENVIRONMENT,
    /** Whether a call that is not run throws. */
    THROWING,
    /** A node of a list, or another input that each turn of a loop reads anew. */
    CURSOR,
    /** Chosen by a precise spec, so that every value can happen. */
    PRODUCED,
    /** Whether an allocation succeeds. */
    ALLOCATION,
    /** Changes by a constant with each turn of a loop. */
    COUNTER,
    /** Stands for more values than can happen. */
    VAGUE,
    /** Where an object lies. */
    ADDRESS;

    public boolean isInput() {
      return this == ARGUMENT || this == ENVIRONMENT || this == THROWING || this == CURSOR;
    }

    /** Whether it stands for any turn of a loop, or is otherwise not exact. */
    public boolean isApproximate() {
      return this == COUNTER || this == VAGUE;
    }
  }
}
