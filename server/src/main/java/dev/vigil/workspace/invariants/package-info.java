/** Reads the files of {@code vigil invariants}, and runs a user's Python checker. */
@NullMarked
package dev.vigil.workspace.invariants;

import org.jspecify.annotations.NullMarked;
