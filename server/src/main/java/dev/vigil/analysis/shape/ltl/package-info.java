/** LTL formulas and their model checker. Knows neither heaps nor programs. */
@NullMarked
package dev.vigil.analysis.shape.ltl;

import org.jspecify.annotations.NullMarked;
