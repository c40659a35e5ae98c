package dev.vigil.analysis.invariant.engine;

import dev.vigil.smt.integer.Valuation;
import java.math.BigInteger;
import java.util.List;

/** Values for the variables of a loop, at its head. */
public record State(int loop, List<BigInteger> values) {
  static final State START = new State(Step.START, List.of());

  public Valuation in(TransitionSystem system) {
    return new Valuation(system.variables(loop), values);
  }
}
