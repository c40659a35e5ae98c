/** What the front ends have in common. */
@NullMarked
package dev.vigil.frontend;

import org.jspecify.annotations.NullMarked;
