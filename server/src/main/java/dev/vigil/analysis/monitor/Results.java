package dev.vigil.analysis.monitor;

import dev.vigil.ir.Type;
import dev.vigil.smt.Ranges;

/** The conventions by which a return value tells failure from success. */
final class Results {
  /**
   * Addresses count as positive, apart from null and the error numbers that Linux keeps in
   * pointers.
   */
  static final Ranges VALID_POINTER = Ranges.between(1, Long.MAX_VALUE);

  private Results() {}

  /** A negative number, one known only not to be zero, false, or a pointer to nothing. */
  static boolean isFailure(Type type, Ranges result) {
    if (type.equals(Type.BOOL)) {
      return result.equals(Ranges.ZERO);
    }
    if (type instanceof Type.Pointer) {
      return !VALID_POINTER.overlaps(result);
    }
    return Type.isSigned(type) && !result.contains(0) && result.overlaps(Ranges.NEGATIVE);
  }

  /** Whether a caller's test of sign or zero tells the two apart. */
  static boolean areOfDifferentClasses(Ranges first, Ranges second) {
    return first.contains(0) != second.contains(0)
        || (Ranges.NEGATIVE.containsAll(first) != Ranges.NEGATIVE.containsAll(second)
            && !first.overlaps(second));
  }
}
