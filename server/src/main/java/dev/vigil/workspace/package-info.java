/** The only door to the analyses: finds files and settings, and runs what applies to them. */
@NullMarked
package dev.vigil.workspace;

import org.jspecify.annotations.NullMarked;
