/** Works out how each C file is compiled. Reads build files, and never runs anything. */
@NullMarked
package dev.vigil.workspace.c;

import org.jspecify.annotations.NullMarked;
