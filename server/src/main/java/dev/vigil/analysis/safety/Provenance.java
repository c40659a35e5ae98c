package dev.vigil.analysis.safety;

import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import dev.vigil.symbolic.Execution;
import dev.vigil.symbolic.Logic;
import dev.vigil.symbolic.Unknown;
import dev.vigil.symbolic.Unknowns;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Tells on which paths a value comes from the function itself, or from a spec. */
final class Provenance {
  private final Execution execution;
  private final Unknowns unknowns;
  private final IdentityHashMap<Term, Term> chances = new IdentityHashMap<>();
  private final IdentityHashMap<Term, Term> culprits = new IdentityHashMap<>();
  private final IdentityHashMap<Term, Term> deliberateCulprits = new IdentityHashMap<>();

  Provenance(Execution execution) {
    this.execution = execution;
    this.unknowns = execution.unknowns;
  }

  boolean isChance(Term unknown) {
    return unknowns.sourceOf(unknown) == Unknown.Source.PRODUCED;
  }

  /** When a value comes from a precise spec, which no rule of the program's can hold back. */
  Term byChance(Term value) {
    if (value.isConstant() || value.op().isUninterpreted()) {
      return Terms.truth(!value.isConstant() && isChance(value));
    }
    Term known = chances.get(value);
    if (known == null) {
      if (value.op() != Op.SELECT) {
        known = value.operands().stream().map(this::byChance).reduce(Term.FALSE, Logic::or);
      } else if (value.left().op().isUninterpreted() && isChance(value.left())) {
        known = Term.TRUE;
      } else {
        known =
            Logic.select(value.left(), byChance(value.right()), byChance(Logic.otherwise(value)));
      }
      chances.put(value, known);
    }
    return known;
  }

  /**
   * When the value is not made from inputs.
   *
   * @param deliberately whether a value that memory or a callee chooses counts only if the function
   *     set it on that very path, and is not a default that was left over
   */
  Term culprit(Term value, boolean deliberately) {
    if (value.isConstant() || value.op().isUninterpreted()) {
      return Terms.truth(value.isConstant() || !unknowns.sourceOf(value).isInput());
    }
    Map<Term, Term> done = deliberately ? deliberateCulprits : culprits;
    Term known = done.get(value);
    if (known == null) {
      known =
          value.op() == Op.SELECT
              ? Logic.select(
                  value.left(),
                  arm(value, value.right(), deliberately),
                  arm(value, Logic.otherwise(value), deliberately))
              : Logic.all(
                  value.operands().stream()
                      .map(operand -> culprit(operand, deliberately))
                      .toList());
      done.put(value, known);
    }
    return known;
  }

  private Term arm(Term choice, Term arm, boolean deliberately) {
    boolean isLeftOver =
        deliberately
            && unknowns.has(choice.left(), Blame::isEnvironment)
            && !(execution.ownChoosers.contains(choice.left())
                && execution.setOnPath.getOrDefault(
                    List.of(choice.left(), arm), !arm.equals(Term.constant(0, arm.bits()))));
    return isLeftOver ? Term.FALSE : culprit(arm, deliberately);
  }
}
