/** File identity, text and positions. Knows nothing of any language. */
@NullMarked
package dev.vigil.source;

import org.jspecify.annotations.NullMarked;
