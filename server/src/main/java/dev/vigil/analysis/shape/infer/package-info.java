/** Works out grammars and start heaps from the types in a program, and from its comments. */
@NullMarked
package dev.vigil.analysis.shape.infer;

import org.jspecify.annotations.NullMarked;
