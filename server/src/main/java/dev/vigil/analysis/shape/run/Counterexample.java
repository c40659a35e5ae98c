package dev.vigil.analysis.shape.run;

import dev.vigil.analysis.shape.ltl.Product;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A path that fails a formula, or leads to a fault. It is real if its space is concrete.
 *
 * @param loopStart the position that follows the last one for ever, or -1
 * @param fault what the last state's step does wrong; null for a formula
 */
public record Counterexample(
    Space space, List<State> states, int loopStart, Space.@Nullable Fault fault) {
  public static Counterexample of(Space space, Space.Fault fault) {
    return new Counterexample(space, fault.state().history(), -1, fault);
  }

  /** A path that ends is cut at its first final state. */
  public static Counterexample of(Space space, Product.Lasso lasso) {
    List<State> states = lasso.states().stream().map(space::state).toList();
    State last = states.getLast();
    if (lasso.states().getLast() != last.id) {
      int call = lasso.states().lastIndexOf(last.id);
      return new Counterexample(space, states.subList(0, call + 1), call, null);
    }
    return last.exit == null
        ? new Counterexample(space, states, lasso.loopStart(), null)
        : new Counterexample(space, states.subList(0, states.indexOf(last) + 1), -1, null);
  }

  public boolean isConfirmed() {
    return space.concrete;
  }
}
