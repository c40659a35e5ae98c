/** Heaps as hypergraphs, and the grammars that fold and unfold them. Knows no program. */
@NullMarked
package dev.vigil.analysis.shape.heap;

import org.jspecify.annotations.NullMarked;
