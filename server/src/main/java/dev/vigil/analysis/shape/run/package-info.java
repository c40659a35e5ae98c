/** Runs the IR on heaps, abstract or concrete, and gives the state space. */
@NullMarked
package dev.vigil.analysis.shape.run;

import org.jspecify.annotations.NullMarked;
