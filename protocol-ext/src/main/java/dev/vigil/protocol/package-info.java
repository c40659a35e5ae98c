/** Vigil's extensions to the Language Server Protocol. */
@NullMarked
package dev.vigil.protocol;

import org.jspecify.annotations.NullMarked;
