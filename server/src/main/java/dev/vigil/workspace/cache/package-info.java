/** Keeps values on disk under digests of what they were made from. Knows nothing of analyses. */
@NullMarked
package dev.vigil.workspace.cache;

import org.jspecify.annotations.NullMarked;
