/** Code in the user's own words, for messages. */
@NullMarked
package dev.vigil.ir.label;

import org.jspecify.annotations.NullMarked;
