package dev.vigil.smt;

import dev.vigil.smt.Term.Op;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tries one likely assignment on a list of conditions. Most real paths are satisfied by it, which
 * spares loading and calling Z3; a failed guess proves nothing.
 */
public final class Guess {
  private Guess() {}

  public static boolean satisfies(List<Term> conditions) {
    Map<Term, Term> definitions = new HashMap<>();
    Facts facts = Facts.NONE;
    for (Term original : conditions) {
      Term condition = Terms.substitute(original, part -> definitions.getOrDefault(part, part));
      if (condition.op() == Op.EQUAL && define(condition, definitions)) {
        continue;
      }
      facts = facts.assume(condition);
      if (facts == null) {
        return false;
      }
    }
    Facts known = facts;
    Map<Term, Term> values = new HashMap<>();
    for (Term condition : conditions) {
      Term defined = Terms.substitute(condition, part -> definitions.getOrDefault(part, part));
      Term value =
          Terms.substitute(
              defined, part -> values.computeIfAbsent(part, _ -> pick(part, known, values.size())));
      if (!value.equals(Term.TRUE)) {
        return false;
      }
    }
    return true;
  }

  /** Takes an equation between unknowns as the definition of the newer one. */
  private static boolean define(Term equation, Map<Term, Term> definitions) {
    Term left = equation.left();
    Term right = equation.right();
    boolean leftIsNewer =
        left.op() == Op.SYMBOL && (right.op() != Op.SYMBOL || left.value() > right.value());
    Term defined = leftIsNewer ? left : right;
    if (defined.op() != Op.SYMBOL) {
      return false;
    }
    definitions.put(defined, leftIsNewer ? right : left);
    return true;
  }

  private static Term pick(Term unknown, Facts facts, int ordinal) {
    Ranges ranges = facts.rangeOf(unknown);
    // Unknowns differ unless something says otherwise.
    long value = Term.constant((ordinal + 1L) << 16, unknown.bits()).value();
    if (!ranges.contains(value) && !ranges.isEmpty()) {
      Ranges natural = ranges.minus(Ranges.NEGATIVE);
      value = natural.isEmpty() ? ranges.max() : natural.min();
    }
    for (Facts.Fact fact : facts.all()) {
      Term term = fact.term();
      if (term.op() == Op.AND && term.right().isConstant() && term.left().equals(unknown)) {
        long mask = term.right().value();
        value =
            fact.ranges().contains(0)
                ? value & ~mask
                : value | (fact.ranges().isSingle() ? fact.ranges().min() : mask);
      }
    }
    return Term.constant(value, unknown.bits());
  }
}
