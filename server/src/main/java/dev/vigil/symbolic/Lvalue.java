package dev.vigil.symbolic;

import dev.vigil.ir.Place;
import dev.vigil.smt.Term;
import java.util.List;

/**
 * How the source reached some memory, which is how a contract names what was read there.
 *
 * @param pointer the value of the place's base
 * @param indices the value of each of its index steps
 */
public record Lvalue(Place place, Term pointer, List<Term> indices) {}
