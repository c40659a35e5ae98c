/** Facts about control flow that every analysis needs: order, loops and liveness. */
@NullMarked
package dev.vigil.ir.flow;

import org.jspecify.annotations.NullMarked;
