/** The typed control-flow graph that every front end produces and every analysis reads. */
@NullMarked
package dev.vigil.ir;

import org.jspecify.annotations.NullMarked;
