/** The command line: a thin adapter over the engine. */
@NullMarked
package dev.vigil.cli;

import org.jspecify.annotations.NullMarked;
