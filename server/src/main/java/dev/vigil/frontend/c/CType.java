package dev.vigil.frontend.c;

import dev.vigil.ir.Type;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An IR type with what else lowering must know of the C type.
 *
 * @param inner what a pointer points to, or the element of an array, vector or complex number
 */
record CType(Type ir, Form form, QualifiedType clang, @Nullable CType inner) {
  enum Form {
    PLAIN,
    ATOMIC,
    STRUCT,
    UNION,
    VARIABLE_ARRAY,
    /** A vector or a complex number: its elements are modelled, its arithmetic is not. */
    TUPLE
  }

  CType element() {
    return Objects.requireNonNull(inner, () -> ir + " has no element");
  }

  /** Whether only the running program knows the size. */
  boolean hasVariableSize() {
    return form == Form.VARIABLE_ARRAY || (ir instanceof Type.Array && element().hasVariableSize());
  }
}
