package dev.vigil.smt;

import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import com.microsoft.z3.Model;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;

/** One way to say terms to Z3. The ways agree on the connectives, and differ on the numbers. */
abstract class Encoding {
  final Context z3;
  private final Map<Term, BoolExpr> conditions;

  /**
   * @param conditions empty; its idea of equality decides which terms are translated only once
   */
  Encoding(Context z3, Map<Term, BoolExpr> conditions) {
    this.z3 = z3;
    this.conditions = conditions;
  }

  /** What Z3 must be told for all of the conditions to hold. */
  List<BoolExpr> encode(List<Term> required) {
    return required.stream().map(this::condition).toList();
  }

  abstract BigInteger valueIn(Model model, Term term);

  /** A condition that is no constant, negation, conjunction or disjunction. */
  abstract BoolExpr atom(Term term);

  final BoolExpr condition(Term term) {
    BoolExpr known = conditions.get(term);
    if (known == null) {
      known =
          switch (term.op()) {
            case CONSTANT -> z3.mkBool(term.value() != 0);
            case NOT -> z3.mkNot(condition(term.left()));
            case AND -> z3.mkAnd(new BoolExpr[] {condition(term.left()), condition(term.right())});
            case OR -> z3.mkOr(new BoolExpr[] {condition(term.left()), condition(term.right())});
            default -> atom(term);
          };
      conditions.put(term, known);
    }
    return known;
  }
}
