/** Settings, grammars, heaps and contracts as users write them, with everything by name. */
@NullMarked
package dev.vigil.analysis.shape.input;

import org.jspecify.annotations.NullMarked;
