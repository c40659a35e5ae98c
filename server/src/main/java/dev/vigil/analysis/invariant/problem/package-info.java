/** Invariant problems as Code2Inv, SyGuS and Horn-clause files state them. */
@NullMarked
package dev.vigil.analysis.invariant.problem;

import org.jspecify.annotations.NullMarked;
