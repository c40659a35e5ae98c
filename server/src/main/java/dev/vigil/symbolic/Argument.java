package dev.vigil.symbolic;

import dev.vigil.ir.Type;
import dev.vigil.smt.Term;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a call passes.
 *
 * @param name how messages quote it
 * @param room if it points into an array that is a member, the bytes left in that
 */
record Argument(Term value, Type type, Supplier<String> name, @Nullable Term room) {}
