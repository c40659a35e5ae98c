package dev.vigil.analysis.shape.run;

import dev.vigil.analysis.shape.heap.Value;
import dev.vigil.ir.Type;
import java.util.List;

/**
 * What a run takes a number for that comes from outside: unknown in an abstract run, and each of a
 * few in a concrete one.
 */
public final class Inputs {
  private final List<Long> numbers;
  private boolean used;

  /**
   * @param numbers none for an abstract run
   */
  public Inputs(List<Long> numbers) {
    this.numbers = numbers;
  }

  /** Whether a run has needed a number. */
  public boolean wereUsed() {
    return used;
  }

  boolean concrete() {
    return !numbers.isEmpty();
  }

  int[] of(Type.Int type) {
    used = true;
    return concrete()
        ? numbers.stream()
            .filter(number -> type.normalize(number) == number && (number >= 0 || type.signed()))
            .mapToInt(Value::number)
            .toArray()
        : new int[] {Value.UNKNOWN};
  }
}
