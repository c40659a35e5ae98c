package dev.vigil.smt;

import java.util.Map;

/** Values for the unknowns; those that it does not mention are zero. */
public final class Model {
  private final Map<Term, Term> values;
  private final Rewriter evaluator;

  public Model(Map<Term, Term> values) {
    this.values = values;
    this.evaluator =
        new Rewriter(
            (unknown, _) -> values.getOrDefault(unknown, Term.constant(0, unknown.bits())));
  }

  public Map<Term, Term> values() {
    return values;
  }

  /** Not a constant if it divides by zero. */
  public Term valueOf(Term term) {
    return evaluator.apply(term);
  }

  public boolean satisfies(Term condition) {
    return valueOf(condition).equals(Term.TRUE);
  }
}
