package dev.vigil.smt.integer;

import static dev.vigil.smt.integer.Integers.choice;
import static dev.vigil.smt.integer.Integers.modulo;
import static dev.vigil.smt.integer.Integers.quotient;
import static dev.vigil.smt.integer.Logic.and;
import static dev.vigil.smt.integer.Logic.atMostZero;
import static dev.vigil.smt.integer.Logic.isZero;
import static dev.vigil.smt.integer.Logic.not;
import static dev.vigil.smt.integer.Logic.or;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Replaces parts of formulas, all at once, and brings the results into normal form. */
public final class Substitution {
  private final Map<Formula, Formula> results;

  /** The keys may be any terms or conditions, not only variables. */
  public Substitution(Map<Formula, Formula> replacements) {
    results = new HashMap<>(replacements);
  }

  public static Substitution of(List<Formula> from, List<Formula> to) {
    Substitution substitution = new Substitution(Map.of());
    for (int i = 0; i < from.size(); i++) {
      substitution.results.put(from.get(i), to.get(i));
    }
    return substitution;
  }

  public List<Formula> apply(List<Formula> formulas) {
    List<Formula> applied = new ArrayList<>(formulas.size());
    for (int i = 0; i < formulas.size(); i++) {
      applied.add(apply(formulas.get(i)));
    }
    return applied;
  }

  public Formula apply(Formula formula) {
    Formula result = results.get(formula);
    if (result != null || formula.parts().isEmpty()) {
      return result == null ? formula : result;
    }
    List<Formula> parts = apply(formula.parts());
    result = parts.equals(formula.parts()) ? formula : rebuild(formula, parts);
    results.put(formula, result);
    return result;
  }

  private static Formula rebuild(Formula formula, List<Formula> parts) {
    return switch (formula.op()) {
      case VARIABLE -> formula;
      case PRODUCT -> parts.stream().reduce(Integers::times).orElseThrow();
      case QUOTIENT -> quotient(parts.get(0), parts.get(1));
      case MODULO -> modulo(parts.get(0), parts.get(1));
      case CHOICE -> choice(parts.get(0), parts.get(1), parts.get(2));
      case SUM -> {
        Sum sum = new Sum().add(formula.offset());
        for (int i = 0; i < parts.size(); i++) {
          sum.add(formula.factor(i), parts.get(i));
        }
        yield sum.build();
      }
      case AT_MOST_ZERO -> atMostZero(parts.getFirst());
      case IS_ZERO -> isZero(parts.getFirst());
      case NONZERO -> not(isZero(parts.getFirst()));
      case AND -> and(parts);
      case OR -> or(parts);
    };
  }
}
