/** Runs a bug's inputs on the interpreter, and writes them down as a test. */
@NullMarked
package dev.vigil.analysis.replay;

import org.jspecify.annotations.NullMarked;
