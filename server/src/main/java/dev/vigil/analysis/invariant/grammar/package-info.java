/** Code2Inv's grammars, and the search for an invariant that one derives. */
@NullMarked
package dev.vigil.analysis.invariant.grammar;

import org.jspecify.annotations.NullMarked;
