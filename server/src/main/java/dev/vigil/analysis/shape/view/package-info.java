/** Puts heaps, paths and state spaces into words and JSON. */
@NullMarked
package dev.vigil.analysis.shape.view;

import org.jspecify.annotations.NullMarked;
