package dev.vigil.analysis.safety;

import dev.vigil.ir.Type;
import dev.vigil.spec.SpecExpr;
import java.util.List;

/**
 * What makes a function fail. Whatever it does not mention may be zero, or for a pointer that is
 * followed, any new object.
 *
 * @param inputs arguments, globals and cells, each after the pointers that lead to it
 * @param replies what the calls that were not run give, in their order
 * @param isComplete false if the path also needs something that these cannot set up
 */
public record Counterexample(List<Input> inputs, List<Reply> replies, boolean isComplete) {
  /**
   * One value to set up.
   *
   * @param place a parameter, an lvalue, or the length of a managed array or string
   * @param value the bits; a pointer is null if they are zero, and otherwise to a new object
   */
  public record Input(SpecExpr place, Type type, long value) {}

  public record Reply(String callee, Type type, long value) {}
}
