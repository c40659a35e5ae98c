package dev.vigil.analysis.monitor;

import dev.vigil.ir.Type;
import dev.vigil.smt.Ranges;

/** The conventions by which a return value tells failure from success. */
final class Results {
  /** Null, and the error numbers that Linux returns in a pointer. */
  static final Ranges INVALID_POINTER = Ranges.between(-4095, 0);

  private Results() {}

  /** A negative number, one known only not to be zero, or a pointer to nothing. */
  static boolean isFailure(Type type, Ranges result) {
    if (type instanceof Type.Pointer) {
      return INVALID_POINTER.containsAll(result);
    }
    return Evaluator.isSigned(type) && !result.contains(0) && result.overlaps(Ranges.NEGATIVE);
  }

  /** Whether a caller's test of sign or zero tells the two apart. */
  static boolean areOfDifferentClasses(Ranges first, Ranges second) {
    return first.contains(0) != second.contains(0)
        || (Ranges.NEGATIVE.containsAll(first) != Ranges.NEGATIVE.containsAll(second)
            && !first.overlaps(second));
  }
}
