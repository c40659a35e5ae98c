package dev.vigil.spec;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a function does, as its callers see it. A call takes any one of the behaviours.
 *
 * @param assigns pointers to all that it may write; null if that is all it can reach
 * @param mayThrow false if the exceptions that it declares do not happen
 */
public record Contract(
    @Nullable List<SpecExpr> assigns, boolean mayThrow, List<Behavior> behaviors) {
  /** One way that a call can go: when it may, what then holds, and its effects in order. */
  public record Behavior(List<SpecExpr> assumes, List<SpecExpr> ensures, List<Effect> effects) {}

  /** Something that monitors can listen to; it happens only if the guard holds. */
  public record Effect(String name, List<SpecExpr> arguments, @Nullable SpecExpr guard) {}
}
