package dev.vigil.ir;

import java.util.function.Supplier;

/**
 * The storage of a global, which starts out zeroed.
 *
 * @param readOnly whether nothing but the initialiser may write it
 * @param initializer code without parameters that stores the initial value; lowered on demand, as
 *     tables are large
 */
public record GlobalDefinition(
    Place.Global global, Type type, boolean readOnly, Supplier<Body> initializer) {}
