package dev.vigil.analysis.safety;

import dev.vigil.analysis.Budget;
import dev.vigil.ir.Type;
import dev.vigil.smt.Decider;
import dev.vigil.smt.Decider.Answer;
import dev.vigil.smt.Interval;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import dev.vigil.source.Cancellation;
import dev.vigil.symbolic.Bounds;
import dev.vigil.symbolic.Logic;
import dev.vigil.symbolic.Statics;
import dev.vigil.symbolic.Unknowns;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells whether conditions about one run can hold together, within that run's budget. */
final class Oracle {
  /** One query may use this share of the solver's budget for a function. */
  private static final int SHARE = 50;

  private static final int MAX_DISTINCT = 8;

  private final Unknowns unknowns;
  private final Statics statics;
  private final Decider decider;
  private final Budget budget;
  private final Cancellation cancellation;
  private final Map<List<Term>, Answer> answers = new HashMap<>();
  private long spent;

  Oracle(
      Unknowns unknowns,
      Statics statics,
      Decider decider,
      Budget budget,
      Cancellation cancellation) {
    this.unknowns = unknowns;
    this.statics = statics;
    this.decider = decider;
    this.budget = budget;
    this.cancellation = cancellation;
  }

  /** For the oracles of one function's runs. */
  static Decider decider(Budget budget) {
    return new Decider(Math.max(1, budget.solverUnits() / SHARE));
  }

  Answer solve(List<Term> conditions) {
    cancellation.check();
    Answer known = answers.get(conditions);
    if (known == null) {
      known = find(conditions);
      answers.put(List.copyOf(conditions), known);
    }
    return known;
  }

  private Answer find(List<Term> conditions) {
    Set<Term> literals = new LinkedHashSet<>();
    conditions.forEach(condition -> literals.addAll(Logic.conjuncts(condition)));
    Set<Term> open = new LinkedHashSet<>();
    for (Term literal : literals) {
      if (literal.equals(Term.FALSE)
          || (literal.op() == Op.NOT && literals.contains(literal.left()))) {
        return Answer.IMPOSSIBLE;
      }
      open.addAll(unknowns.in(literal));
    }
    List<Term> all = new ArrayList<>(literals);
    addAxioms(open, all);
    long before = decider.unitsSpent();
    Answer answer = decider.decide(all, spent <= budget.solverUnits() / 20);
    spent += decider.unitsSpent() - before;
    return answer;
  }

  /** Whether it has done as much as a question is worth that changes no verdict. */
  boolean isTired() {
    return spent > budget.solverUnits() / 200;
  }

  /** Objects lie away from the ends of the address space, and classes have supertypes. */
  private void addAxioms(Set<Term> open, List<Term> conditions) {
    List<Term> tests = new ArrayList<>();
    List<Term> objects = new ArrayList<>();
    for (Term unknown : open) {
      if (Logic.isObject(unknown)) {
        objects.add(unknown);
        Interval addresses =
            unknown.bits() == Long.SIZE ? Bounds.ADDRESSES : new Interval(1 << 16, 1 << 30);
        conditions.add(
            Terms.apply(Op.SIGNED_LESS, Term.constant(addresses.low(), unknown.bits()), unknown));
        conditions.add(
            Terms.apply(Op.SIGNED_LESS, unknown, Term.constant(addresses.high(), unknown.bits())));
      } else if (statics.testedBy(unknown) != null) {
        tests.add(unknown);
      }
    }
    addDistinctness(objects, conditions);
    for (Term narrow : tests) {
      for (Term wide : tests) {
        if (!narrow.equals(wide)
            && narrow.left().equals(wide.left())
            && statics.testedBy(narrow) instanceof Type.Instance sub
            && statics.testedBy(wide) instanceof Type.Instance sup
            && sub.isA(sup)) {
          conditions.add(Logic.implies(narrow, wide));
        }
      }
    }
  }

  /**
   * Java cannot order references, so its constants, of which an enum has many, may have any order.
   */
  private void addDistinctness(List<Term> objects, List<Term> conditions) {
    List<Term> others = new ArrayList<>();
    Term last = null;
    for (Term object : objects) {
      if (statics.itemAt(object) instanceof Statics.Referent) {
        if (last != null && last.bits() == object.bits()) {
          conditions.add(Terms.apply(Op.SIGNED_LESS, last, object));
        }
        last = object;
      } else if (others.size() < MAX_DISTINCT) {
        others.stream()
            .filter(other -> other.bits() == object.bits())
            .forEach(
                other ->
                    conditions.add(
                        Logic.or(
                            Terms.apply(Op.SIGNED_LESS, other, object),
                            Terms.apply(Op.SIGNED_LESS, object, other))));
        others.add(object);
      }
    }
  }
}
