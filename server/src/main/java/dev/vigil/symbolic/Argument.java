package dev.vigil.symbolic;

import dev.vigil.ir.Type;
import dev.vigil.smt.Term;
import java.util.List;
import java.util.function.Supplier;

/**
 * What a call passes.
 *
 * @param name how messages quote it
 * @param members the arrays in structs that it was taken from
 */
record Argument(Term value, Type type, Supplier<String> name, List<Members.Member> members) {}
