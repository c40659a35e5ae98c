package dev.vigil.ir.interpreter;

import dev.vigil.ir.Instruction;
import dev.vigil.ir.Place;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Supplies what a program uses but does not define. */
@FunctionalInterface
public interface Host {

  /**
   * Runs a function that has no body.
   *
   * @param result the type that the caller expects, which is void if it ignores the result
   */
  @Nullable Value call(
      Interpreter interpreter, Signature function, List<Value> arguments, Type result);

  /** Asked before a body is run: whether {@link #call} is to stand in for it. */
  default boolean takesOver(Signature function, List<Value> arguments) {
    return false;
  }

  /** Told before the exception of a check is thrown. It may stop the run. */
  default void checkFails(Instruction.Check check) {}

  /** The first value of a global that has no definition, such as {@code System.out}. */
  default Value global(Interpreter interpreter, Place.Global global, Type type) {
    throw Stop.notModelled(global.name() + " has no definition");
  }
}
