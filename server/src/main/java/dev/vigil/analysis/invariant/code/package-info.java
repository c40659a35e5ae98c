/** Turns a function of the IR into a transition system over its integers. */
@NullMarked
package dev.vigil.analysis.invariant.code;

import org.jspecify.annotations.NullMarked;
