/** The graph algorithms that every analysis needs: order, loops, reachability and liveness. */
@NullMarked
package dev.vigil.ir.flow;

import org.jspecify.annotations.NullMarked;
