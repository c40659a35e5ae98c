/** What the analyses have in common. */
@NullMarked
package dev.vigil.analysis;

import org.jspecify.annotations.NullMarked;
