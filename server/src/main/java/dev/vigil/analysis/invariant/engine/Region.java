package dev.vigil.analysis.invariant.engine;

import static dev.vigil.smt.integer.Logic.isZero;

import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Interval;
import dev.vigil.smt.integer.Valuation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The strongest facts of a template that hold in all the states seen so far, of which are some. */
final class Region {
  private final @Nullable AffineHull hull;
  private final List<Extent> extents = new ArrayList<>();
  private final List<Formula> guesses;
  private @Nullable List<Formula> facts;

  Region(List<Formula> variables, Template template, Valuation first) {
    hull = template.equations() ? new AffineHull(variables, first.values(variables)) : null;
    for (Formula term : template.terms()) {
      extents.add(new Extent(term, template, first.value(term)));
    }
    guesses = new ArrayList<>(template.guesses());
  }

  /** Whether anything had to be weakened. */
  boolean include(List<State> states, List<Valuation> valuations, Extent.Growth growth) {
    boolean weakened = false;
    for (int i = 0; i < states.size(); i++) {
      Valuation valuation = valuations.get(i);
      weakened |= hull != null && hull.include(states.get(i).values());
      weakened |= guesses.removeIf(guess -> !valuation.holds(guess));
    }
    for (Extent extent : extents) {
      weakened |= extent.include(valuations, growth);
    }
    facts = weakened ? null : facts;
    return weakened;
  }

  List<Formula> facts() {
    if (facts == null) {
      facts = new ArrayList<>(guesses);
      if (hull != null) {
        for (Formula zero : hull.zeros()) {
          facts.add(isZero(zero));
        }
      }
      Map<Formula, Interval> bounds = new HashMap<>();
      for (Extent extent : extents) {
        if (hull == null || !extent.isConstant() || !isAffine(extent.term)) {
          facts.addAll(extent.facts(implied(extent.term, bounds)));
        }
        bounds.put(extent.term, extent.interval());
      }
    }
    return facts;
  }

  private static boolean isAffine(Formula term) {
    return term.monomials().stream().allMatch(Formula::isVariable);
  }

  /** What the bounds of its parts say of a term. */
  private static Interval implied(Formula term, Map<Formula, Interval> bounds) {
    Interval sum = Interval.of(BigInteger.ZERO);
    for (int i = 0; i < term.monomials().size(); i++) {
      Formula part = term.monomials().get(i);
      Interval known = bounds.getOrDefault(part, Interval.ALL).intersect(part.range());
      sum = sum.plus(known.times(term.factor(i)));
    }
    return sum;
  }
}
