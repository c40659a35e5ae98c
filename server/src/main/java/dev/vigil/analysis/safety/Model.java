package dev.vigil.analysis.safety;

import dev.vigil.smt.Rewriter;
import dev.vigil.smt.Term;
import java.util.Map;

/** Values for the unknowns; those that it does not mention are zero. */
final class Model {
  private final Map<Term, Term> values;
  private final Rewriter evaluator;

  Model(Map<Term, Term> values) {
    this.values = values;
    this.evaluator =
        new Rewriter(
            (unknown, _) -> values.getOrDefault(unknown, Term.constant(0, unknown.bits())));
  }

  Map<Term, Term> values() {
    return values;
  }

  /** Not a constant if it divides by zero. */
  Term valueOf(Term term) {
    return evaluator.apply(term);
  }

  boolean satisfies(Term condition) {
    return valueOf(condition).equals(Term.TRUE);
  }
}
