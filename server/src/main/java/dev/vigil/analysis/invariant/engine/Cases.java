package dev.vigil.analysis.invariant.engine;

import static dev.vigil.smt.integer.Integers.direction;
import static dev.vigil.smt.integer.Integers.number;
import static dev.vigil.smt.integer.Logic.and;
import static dev.vigil.smt.integer.Logic.equal;
import static dev.vigil.smt.integer.Logic.implies;
import static dev.vigil.smt.integer.Logic.not;
import static dev.vigil.smt.integer.Logic.or;
import static dev.vigil.smt.integer.Logic.within;

import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Interval;
import dev.vigil.smt.integer.Valuation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A guess at one loop's invariant: a {@link Region} for each way in which some tests have come out.
 * With no tests it has one region. It starts as false, and only ever weakens.
 */
final class Cases {
  final int loop;

  private final List<Formula> variables;
  private final List<Formula> tests;
  private final Template template;
  private final Map<Formula, Region> regions = new LinkedHashMap<>();
  private @Nullable List<Formula> facts;
  private @Nullable Formula onlyCase;

  Cases(TransitionSystem system, int loop, List<Formula> tests, Template template) {
    this.loop = loop;
    this.variables = system.variables(loop);
    this.tests = tests;
    this.template = template;
  }

  /** Makes this say nothing of the other cases. */
  Cases onlyIn(Formula condition) {
    onlyCase = condition;
    return this;
  }

  /** Whether anything had to be weakened. The states are this loop's. */
  boolean include(List<State> states, List<Valuation> valuations, Extent.Growth growth) {
    Map<List<Formula>, List<Integer>> groups = new LinkedHashMap<>();
    for (int i = 0; i < states.size(); i++) {
      groups.computeIfAbsent(outcomes(tests, valuations.get(i)), _ -> new ArrayList<>()).add(i);
    }
    boolean weakened = false;
    for (Map.Entry<List<Formula>, List<Integer>> group : groups.entrySet()) {
      List<State> own = group.getValue().stream().map(states::get).toList();
      List<Valuation> values = group.getValue().stream().map(valuations::get).toList();
      Formula condition = condition(group.getKey());
      Region region = regions.get(condition);
      boolean isNew = region == null;
      if (region == null) {
        region = new Region(variables, template, values.getFirst());
        regions.put(condition, region);
      }
      weakened |= region.include(own, values, isNew ? Extent.Growth.SAMPLE : growth) || isNew;
    }
    facts = weakened ? null : facts;
    return weakened;
  }

  static List<Formula> outcomes(List<Formula> tests, Valuation valuation) {
    List<Formula> outcomes = new ArrayList<>(tests.size());
    for (Formula test : tests) {
      outcomes.add(valuation.holds(test) ? test : not(test));
    }
    return outcomes;
  }

  /** The conjunction, with what it says of each term said once. */
  static Formula condition(List<Formula> outcomes) {
    Map<Formula, Interval> bounds = new LinkedHashMap<>();
    List<Formula> parts = new ArrayList<>();
    for (Formula outcome : outcomes) {
      if (outcome.op() == Formula.Op.IS_ZERO || outcome.op() == Formula.Op.AT_MOST_ZERO) {
        Formula term = outcome.part(0);
        BigInteger edge = term.factor(0).signum() > 0 ? term.offset().negate() : term.offset();
        Interval allowed =
            outcome.op() == Formula.Op.IS_ZERO
                ? Interval.of(edge)
                : term.factor(0).signum() > 0 ? new Interval(null, edge) : new Interval(edge, null);
        bounds.merge(direction(term), allowed, Interval::intersect);
      } else {
        parts.add(outcome);
      }
    }
    bounds.forEach(
        (term, allowed) -> {
          BigInteger low = allowed.low();
          if (low != null && low.equals(allowed.high())) {
            parts.removeIf(
                part -> part.op() == Formula.Op.NONZERO && direction(part.part(0)).equals(term));
            parts.add(equal(term, number(low)));
          } else {
            parts.add(within(term, allowed));
          }
        });
    return and(parts);
  }

  /**
   * @param known what holds in all cases, and so need not be said of one
   */
  List<Formula> facts(Set<Formula> known) {
    if (facts == null) {
      List<Formula> all = new ArrayList<>(List.of(or(regions.keySet())));
      regions.forEach(
          (condition, region) -> {
            for (Formula fact : region.facts()) {
              if (!known.contains(fact)
                  && !condition.conjuncts().contains(fact)
                  && (onlyCase == null || onlyCase.equals(condition))) {
                all.add(implies(condition, fact));
              }
            }
          });
      all.removeIf(Formula::isTrue);
      facts = all;
    }
    return facts;
  }
}
