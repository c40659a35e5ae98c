/** Decides what {@code symbolic} lists: proved, a precondition, or a bug. */
@NullMarked
package dev.vigil.analysis.safety;

import org.jspecify.annotations.NullMarked;
