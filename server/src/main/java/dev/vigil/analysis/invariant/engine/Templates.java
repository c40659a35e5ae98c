package dev.vigil.analysis.invariant.engine;

import static dev.vigil.smt.integer.Integers.degree;
import static dev.vigil.smt.integer.Integers.direction;
import static dev.vigil.smt.integer.Integers.minus;
import static dev.vigil.smt.integer.Integers.negative;
import static dev.vigil.smt.integer.Integers.number;
import static dev.vigil.smt.integer.Integers.plus;
import static dev.vigil.smt.integer.Integers.times;
import static dev.vigil.smt.integer.Logic.atMostZero;
import static dev.vigil.smt.integer.Logic.equal;
import static dev.vigil.smt.integer.Logic.isZero;
import static dev.vigil.smt.integer.Logic.not;
import static dev.vigil.smt.integer.Logic.or;

import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Formula.Op;
import dev.vigil.smt.integer.Interval;
import dev.vigil.smt.integer.Substitution;
import dev.vigil.smt.integer.Valuation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The guesses that are worth making about one loop, from the cheapest to the boldest. */
final class Templates {
  private static final int MAX_FOR_DIFFERENCES = 5;
  private static final int MAX_FOR_OCTAGONS = 12;
  private static final int MAX_FOR_PRODUCTS = 7;
  private static final int MAX_LITERALS = 5;
  private static final int MAX_FLAG_VALUES = 12;
  private static final int MAX_TESTS = 7;
  private static final int MAX_RATES = 8;
  private static final Interval SMALL_GAINS =
      new Interval(BigInteger.valueOf(-255), BigInteger.valueOf(255));

  private final TransitionSystem system;
  private final int loop;
  private final Hints hints;

  /** Such as {@code length - 3 * i}, where a turn adds at most three to the length. */
  private final Set<Formula> rates = new LinkedHashSet<>();

  private final NavigableSet<BigInteger> constants;

  Templates(TransitionSystem system, int loop, NavigableSet<BigInteger> constants) {
    this.system = system;
    this.loop = loop;
    this.hints = new Hints(system, loop);
    this.constants = constants;
    system.moves().stream()
        .filter(step -> step.repeats() && step.to() == loop)
        .forEach(this::compareRates);
  }

  private void compareRates(Step turn) {
    Map<Formula, List<BigInteger>> gains = new LinkedHashMap<>();
    for (int i = 0; i < turn.next().size(); i++) {
      Formula variable = hints.variables.get(i);
      Formula next = turn.next().get(i);
      Interval gain = new Substitution(Map.of(variable, number(0))).apply(next).range();
      if (!next.equals(variable)
          && next.variables().contains(variable)
          && SMALL_GAINS.containsAll(gain)) {
        gains.put(variable, Stream.of(gain.low(), gain.high()).distinct().toList());
      }
    }
    gains.forEach(
        (counter, step) ->
            gains.forEach(
                (other, extremes) -> {
                  if (step.size() == 1 && extremes.size() > 1 && rates.size() < MAX_RATES) {
                    extremes.forEach(
                        gain ->
                            rates.add(
                                direction(
                                    minus(times(step.getFirst(), other), times(gain, counter)))));
                  }
                }));
    rates.removeIf(Formula::isConstant);
  }

  Set<Formula> testedTerms() {
    return new HashSet<>(directions(hints.guards, _ -> true));
  }

  Cases whole(Template template) {
    return new Cases(system, loop, List.of(), template);
  }

  /** Equations, bounds and differences; and that a counter which has moved has passed its guard. */
  List<Cases> basic() {
    Set<Formula> terms = new LinkedHashSet<>(hints.variables);
    List<Formula> guarded = directions(hints.guards, term -> degree(term) == 1);
    terms.addAll(guarded);
    terms.addAll(rates);
    terms.addAll(directions(hints.others, term -> degree(term) == 1 && !hints.demands.isEmpty()));
    terms.addAll(directions(hints.initial.values(), term -> degree(term) == 1));
    if (hints.variables.size() <= MAX_FOR_DIFFERENCES) {
      terms.addAll(pairs(false));
    }
    List<Cases> cases = new ArrayList<>();
    cases.add(whole(new Template(true, terms, hints.changed, hints.demands, constants, 0)));
    hints.initial.forEach(
        (counter, unmoved) -> {
          List<Formula> limits =
              guarded.stream()
                  .filter(term -> !term.isVariable() && term.monomials().contains(counter))
                  .toList();
          if (hints.changed.contains(counter) && !limits.isEmpty()) {
            Template template = new Template(false, limits, Set.of(), List.of(), constants, 0);
            cases.add(new Cases(system, loop, List.of(unmoved), template).onlyIn(not(unmoved)));
          }
        });
    return cases;
  }

  /** Octagons and congruences, and every term and clause that the program mentions. */
  Template rich(int patience) {
    Set<Formula> terms = new LinkedHashSet<>(hints.variables);
    Set<Formula> strided = new HashSet<>(hints.changed);
    terms.addAll(rates);
    terms.addAll(directions(comparisons(), _ -> true));
    for (Formula node : system.nodes()) {
      if (node.op() == Op.MODULO && node.part(1).isConstant() && !Wrapping.isWord(node.part(1))) {
        Formula dividend = direction(Wrapping.unwrapped(node.part(0)));
        if (hints.isInScope(dividend) && Hints.isSmall(dividend)) {
          terms.add(dividend);
          strided.add(dividend);
          strided.addAll(hints.variables.size() <= MAX_FOR_DIFFERENCES ? pairs(true) : List.of());
        }
      }
    }
    if (hints.variables.size() <= MAX_FOR_OCTAGONS) {
      terms.addAll(pairs(true));
    }
    return new Template(true, terms, strided, clauses(), constants, patience);
  }

  /** Sums of three variables, doubled ones, and what the goals' terms were a step earlier. */
  Template wide() {
    Template rich = rich(2);
    Set<Formula> terms = new LinkedHashSet<>(rich.terms());
    terms.addAll(directions(earlier(comparisons()), _ -> true));
    if (hints.variables.size() <= MAX_FOR_PRODUCTS) {
      for (Formula pair : pairs(true)) {
        for (Formula variable : hints.variables) {
          terms.add(direction(plus(pair, variable)));
          terms.add(direction(minus(pair, variable)));
        }
      }
    }
    return new Template(true, terms, rich.strided(), rich.guesses(), constants, 1);
  }

  /** That a product is at least or at most a variable, where the states come close to it. */
  List<Formula> productBounds(List<State> states) {
    List<Formula> variables = hints.variables;
    List<Valuation> valuations = states.stream().map(state -> state.in(system)).toList();
    Set<Formula> bounds = new LinkedHashSet<>();
    for (int i = 0; i < variables.size() && variables.size() <= MAX_FOR_PRODUCTS; i++) {
      for (Formula factor : variables.subList(i, variables.size())) {
        for (Formula variable : variables) {
          Formula gap = minus(times(variables.get(i), factor), variable);
          for (Formula term : List.of(gap, negative(gap), minus(gap, variable))) {
            if (!variable.equals(factor)
                && !variable.equals(variables.get(i))
                && valuations.stream().allMatch(state -> state.value(term).signum() <= 0)
                && valuations.stream().anyMatch(state -> state.value(term).bitLength() <= 1)) {
              bounds.add(atMostZero(term));
            }
          }
        }
      }
    }
    return List.copyOf(bounds);
  }

  private List<Formula> comparisons() {
    return Stream.of(hints.guards, hints.others, hints.initial.values())
        .flatMap(Collection::stream)
        .toList();
  }

  /** What must hold before a turn for the comparisons to hold after it. */
  private List<Formula> earlier(List<Formula> comparisons) {
    return system.moves().stream()
        .filter(step -> step.repeats() && step.to() == loop)
        .limit(8)
        .flatMap(step -> Substitution.of(hints.variables, step.next()).apply(comparisons).stream())
        .filter(one -> one.isComparison() && hints.isInScope(one) && Hints.isSmall(one))
        .distinct()
        .toList();
  }

  private static List<Formula> directions(Collection<Formula> tests, Predicate<Formula> wanted) {
    return tests.stream().map(test -> direction(test.part(0))).filter(wanted).distinct().toList();
  }

  private List<Formula> pairs(boolean withSums) {
    List<Formula> pairs = new ArrayList<>();
    List<Formula> variables = hints.variables.stream().filter(one -> !one.isBit()).toList();
    for (int i = 0; i < variables.size(); i++) {
      for (Formula other : variables.subList(i + 1, variables.size())) {
        pairs.add(direction(minus(variables.get(i), other)));
        if (withSums) {
          pairs.add(plus(variables.get(i), other));
        }
      }
    }
    return pairs;
  }

  /** The goals, and each with some of its ways to hold left out. */
  Set<Formula> clauses() {
    Set<Formula> clauses = new LinkedHashSet<>(hints.demands);
    for (Formula demand : hints.demands) {
      List<Formula> ways = demand.disjuncts();
      for (int mask = 1; ways.size() <= MAX_LITERALS && mask < 1 << ways.size(); mask++) {
        clauses.add(or(BitSet.valueOf(new long[] {mask}).stream().mapToObj(ways::get).toList()));
      }
    }
    return clauses;
  }

  /** Ways to divide the states, each by the outcomes of a few tests. */
  List<List<Formula>> splits(List<State> states) {
    Set<List<Formula>> splits = new LinkedHashSet<>();
    hints.guards.forEach(guard -> splits.add(tests(guard)));
    for (int i = 0; i < hints.variables.size(); i++) {
      Formula variable = hints.variables.get(i);
      int index = i;
      List<BigInteger> values =
          states.stream().map(state -> state.values().get(index)).distinct().sorted().toList();
      if (values.size() > 1 && values.size() <= MAX_FLAG_VALUES) {
        splits.add(values.stream().map(value -> equal(variable, number(value))).toList());
      }
    }
    hints.initial.forEach(
        (variable, unmoved) ->
            splits.add(hints.changed.contains(variable) ? tests(unmoved) : List.of()));
    hints.others.forEach(other -> splits.add(tests(other)));
    hints.variables.forEach(variable -> splits.add(tests(isZero(variable))));
    return splits.stream().filter(tests -> !tests.isEmpty()).toList();
  }

  /** The tests of the guards, and then others, to be taken all at once. */
  List<Formula> combinedSplit() {
    return comparisons().stream()
        .map(test -> test.compareTo(not(test)) < 0 ? test : not(test))
        .distinct()
        .limit(MAX_TESTS)
        .toList();
  }

  /** An equation divides the states in three, as each case must be convex. */
  private static List<Formula> tests(Formula comparison) {
    if (!comparison.isComparison()) {
      return List.of();
    }
    Formula term = comparison.part(0);
    if (comparison.op() == Op.AT_MOST_ZERO) {
      return List.of(term.factor(0).signum() > 0 ? comparison : not(comparison));
    }
    return Stream.of(atMostZero(term), atMostZero(plus(term, 1)))
        .filter(Formula::isComparison)
        .toList();
  }

  /** Whether a turn adds one variable to another, so that an invariant may have products. */
  boolean accumulates() {
    for (Step step : system.moves()) {
      for (int i = 0; step.repeats() && step.to() == loop && i < step.next().size(); i++) {
        Formula gain = minus(Wrapping.unwrapped(step.next().get(i)), hints.variables.get(i));
        if (!gain.isConstant()
            && hints.variables.containsAll(gain.monomials())
            && !gain.monomials().contains(hints.variables.get(i))) {
          return true;
        }
      }
    }
    return false;
  }
}
