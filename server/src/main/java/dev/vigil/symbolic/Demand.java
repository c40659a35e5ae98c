package dev.vigil.symbolic;

import dev.vigil.ir.Type;
import dev.vigil.smt.Term;
import java.util.function.UnaryOperator;

/**
 * What memory that an input points to must allow.
 *
 * @param length in bytes; for a string, the width of its elements
 * @param element what the code takes the memory for
 * @param origin the offset at which it takes that to start
 */
public record Demand(Kind kind, Term base, Term offset, Term length, Type element, long origin) {
  public Demand(Kind kind, Term base, Term offset, Term length, Type element) {
    this(kind, base, offset, length, element, 0);
  }

  public enum Kind {
    READ,
    WRITE,
    STRING,
    FREE,
    CALL
  }

  public Demand map(UnaryOperator<Term> f) {
    return new Demand(kind, f.apply(base), f.apply(offset), f.apply(length), element, origin);
  }
}
