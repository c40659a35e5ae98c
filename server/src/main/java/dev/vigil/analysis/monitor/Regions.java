package dev.vigil.analysis.monitor;

import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import java.util.function.Consumer;

/** What the shape of a term says about the memory that it names. */
final class Regions {
  private static final long PRIVATE =
      Term.maskOf(Op.SYMBOL)
          | Term.maskOf(Op.FRESH)
          | Term.maskOf(Op.LOCAL)
          | Term.maskOf(Op.APPLY);
  private static final long MEMORY = Term.maskOf(Op.CELL) | Term.maskOf(Op.GLOBAL);

  /** Longer routes come from walking lists, and would make summaries grow without end. */
  private static final int MAX_VISIBLE_SIZE = 16;

  private Regions() {}

  /** Whether a caller can work out the term from its arguments and its memory. */
  static boolean isVisible(Term term) {
    return !term.usesAny(PRIVATE) && term.size() <= MAX_VISIBLE_SIZE;
  }

  static boolean isOfArgumentsAlone(Term term) {
    return !term.usesAny(PRIVATE | MEMORY);
  }

  /** Whether the route to the address passes through the object. */
  static boolean passesThrough(Term address, Term object) {
    Term base = address.base();
    return base.equals(object) || (base.op() == Op.CELL && passesThrough(base.left(), object));
  }

  /** Where the route to the address starts. */
  static Term root(Term address) {
    Term base = address.base();
    return base.op() == Op.CELL ? root(base.left()) : base;
  }

  /** Visits the objects and handles that could be recovered from the value. */
  static void forEachCarried(Term value, Consumer<Term> visitor) {
    if (value.op().isUninterpreted() && value.op() != Op.MEMBER) {
      visitor.accept(value);
    } else if (value.bits() > 1) {
      for (Term operand : value.operands()) {
        forEachCarried(operand, visitor);
      }
    }
  }
}
