package dev.vigil.frontend.c;

import static dev.vigil.frontend.c.NativeMemory.longAt;

/**
 * A canonical {@code clang::QualType}: a pointer with the qualifiers in its low bits. It is read
 * straight from clang's memory as a {@link Node} is.
 */
record QualifiedType(long bits) {
  private static final long CONST = 1;
  private static final long VOLATILE = 4;
  private static final long QUALIFIERS = 7;
  private static final long POINTER = ~15L;

  /** Sees through typedefs, {@code typeof} and the like. */
  static QualifiedType canonical(long written) {
    return new QualifiedType(
        written == 0 ? 0 : longAt((written & POINTER) + 8) | (written & QUALIFIERS));
  }

  boolean isConst() {
    return (bits & CONST) != 0;
  }

  boolean isVolatile() {
    return (bits & VOLATILE) != 0;
  }

  /** The address of the type without any qualifier, or 0 if there is no type. */
  long unqualified() {
    return bits == 0 ? 0 : longAt(bits & POINTER);
  }

  /** The address of a variable-length array's length expression, or 0 for {@code [*]}. */
  long lengthExpression() {
    return longAt(unqualified() + 40);
  }
}
