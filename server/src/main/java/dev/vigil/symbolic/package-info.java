/**
 * Runs a function on unknown inputs, merging its paths, and lists what must hold for it to be safe.
 */
@NullMarked
package dev.vigil.symbolic;

import org.jspecify.annotations.NullMarked;
