/** Finds inductive invariants of transition systems, and runs that violate their goals. */
@NullMarked
package dev.vigil.analysis.invariant.engine;

import org.jspecify.annotations.NullMarked;
