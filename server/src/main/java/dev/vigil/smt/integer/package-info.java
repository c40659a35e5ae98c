/** Formulas over unbounded integers, kept as polynomials, and Z3 to decide them. */
@NullMarked
package dev.vigil.smt.integer;

import org.jspecify.annotations.NullMarked;
