/** Decides LTL formulas about the heap, and says what it found. */
@NullMarked
package dev.vigil.analysis.shape;

import org.jspecify.annotations.NullMarked;
