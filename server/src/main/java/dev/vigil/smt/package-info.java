/** Bit-vector terms, cheap reasoning about their ranges, and Z3 for what that leaves open. */
@NullMarked
package dev.vigil.smt;

import org.jspecify.annotations.NullMarked;
