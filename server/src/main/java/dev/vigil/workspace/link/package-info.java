/** Makes the functions and globals of other C files visible from one, as a linker would. */
@NullMarked
package dev.vigil.workspace.link;

import org.jspecify.annotations.NullMarked;
