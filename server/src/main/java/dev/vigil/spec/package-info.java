/** Function contracts: the model, the notation that states them, and their look-up by name. */
@NullMarked
package dev.vigil.spec;

import org.jspecify.annotations.NullMarked;
