package dev.vigil.symbolic;

import dev.vigil.ir.Type;
import dev.vigil.smt.Term;
import java.util.function.UnaryOperator;

/**
 * What memory that an input points to must allow.
 *
 * @param length in bytes; for a string, the width of its elements
 * @param element what the code takes the memory for
 */
public record Demand(Kind kind, Term base, Term offset, Term length, Type element) {
  public enum Kind {
    READ,
    WRITE,
    STRING,
    FREE,
    CALL
  }

  public Demand map(UnaryOperator<Term> f) {
    return new Demand(kind, f.apply(base), f.apply(offset), f.apply(length), element);
  }
}
