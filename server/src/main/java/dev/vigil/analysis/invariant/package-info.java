/** Loop invariants of C and Java functions, and the verdicts on their assertions. */
@NullMarked
package dev.vigil.analysis.invariant;

import org.jspecify.annotations.NullMarked;
