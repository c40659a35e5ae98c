package dev.vigil.analysis.safety;

import dev.vigil.analysis.Budget;
import dev.vigil.ir.Type;
import dev.vigil.smt.Rewriter;
import dev.vigil.smt.Solver;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import dev.vigil.source.Cancellation;
import dev.vigil.symbolic.Bounds;
import dev.vigil.symbolic.Interval;
import dev.vigil.symbolic.Logic;
import dev.vigil.symbolic.Statics;
import dev.vigil.symbolic.Unknowns;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells whether conditions can hold together: by trying likely values first, and then by Z3. */
final class Oracle implements AutoCloseable {
  private static final int MAX_GUESSED_UNKNOWNS = 16;
  private static final int UNITS_PER_QUERY = 1000;
  private static final int MAX_GATES = 40_000;
  private static final int MAX_LINEAR_GATES = 600_000;
  private static final int SMALL = 1000;

  /** One query may use this share of the solver's budget for a function. */
  private static final int SHARE = 50;

  /**
   * @param model null unless they can hold
   * @param isCertain false if the solver gave up
   */
  record Answer(@Nullable Model model, boolean isCertain) {
    static final Answer UNKNOWN = new Answer(null, false);

    boolean isImpossible() {
      return model == null && isCertain;
    }
  }

  private final Unknowns unknowns;
  private final Statics statics;
  private final Budget budget;
  private final Cancellation cancellation;
  private @Nullable Solver solver;
  private final Map<List<Term>, Answer> answers = new HashMap<>();
  private int queries;
  private long counted;
  private long spent;

  Oracle(Unknowns unknowns, Statics statics, Budget budget, Cancellation cancellation) {
    this.unknowns = unknowns;
    this.statics = statics;
    this.budget = budget;
    this.cancellation = cancellation;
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
        return new Answer(null, true);
      }
      open.addAll(unknowns.in(literal));
    }
    List<Term> all = new ArrayList<>(literals);
    addAxioms(open, all);
    for (int attempt = 0;
        attempt < (solver == null ? 3 : 1) && open.size() <= MAX_GUESSED_UNKNOWNS;
        attempt++) {
      Model guess = guess(all, open, attempt);
      if (all.stream().allMatch(guess::satisfies)) {
        return new Answer(guess, true);
      }
    }
    return ask(all, open);
  }

  /** Whether it has done as much as a question is worth that changes no verdict. */
  boolean isTired() {
    return spent > budget.solverUnits() / 200;
  }

  @Override
  public void close() {
    if (solver != null) {
      solver.close();
    }
  }

  private Answer ask(List<Term> conditions, Set<Term> open) {
    long gates = gatesOf(conditions);
    Answer linear = gates > MAX_LINEAR_GATES ? Answer.UNKNOWN : ask(conditions, open, gates, true);
    Model model = linear.model();
    if (model == null ? linear.isCertain() : conditions.stream().allMatch(model::satisfies)) {
      return linear;
    }
    return model == null || gates > MAX_GATES
        ? Answer.UNKNOWN
        : ask(conditions, open, gates, false);
  }

  private Answer ask(List<Term> conditions, Set<Term> open, long gates, boolean linearly) {
    if (spent > budget.solverUnits() / 20) {
      return Answer.UNKNOWN;
    }
    if (solver == null) {
      solver = new Solver(Math.max(1, budget.solverUnits() / SHARE));
    }
    Solver.Answer answer = linearly ? solver.checkLinearly(conditions) : solver.check(conditions);
    // Asking what a small query took costs about as much as the query.
    counted = gates < SMALL && answer != Solver.Answer.UNKNOWN ? counted : solver.unitsSpent();
    spent = counted + (long) UNITS_PER_QUERY * ++queries;
    if (answer != Solver.Answer.SATISFIABLE) {
      return new Answer(null, answer == Solver.Answer.UNSATISFIABLE);
    }
    Map<Term, Term> values = new LinkedHashMap<>();
    for (Term unknown : open) {
      values.put(unknown, solver.valueOf(unknown));
    }
    return new Answer(new Model(values), true);
  }

  /** Z3 builds its circuits before it starts to count its work. */
  private static long gatesOf(List<Term> conditions) {
    Set<Term> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Term> work = new ArrayDeque<>(conditions);
    long gates = 0;
    while (!work.isEmpty() && gates <= MAX_LINEAR_GATES) {
      Term term = work.pop();
      if (!term.op().isUninterpreted() && !term.isConstant() && seen.add(term)) {
        work.addAll(term.operands());
        long width = term.left().bits();
        gates +=
            switch (term.op()) {
              case MULTIPLY ->
                  width
                      * (term.right().isConstant()
                          ? Long.bitCount(Math.abs(term.right().value()))
                          : width / 2);
              case PRODUCT_FITS,
                  SIGNED_DIVIDE,
                  UNSIGNED_DIVIDE,
                  SIGNED_REMAINDER,
                  UNSIGNED_REMAINDER ->
                  2 * width * width;
              default -> Math.max(width, term.bits());
            };
      }
    }
    return gates;
  }

  /** Objects lie away from the ends of the address space, and classes have supertypes. */
  private void addAxioms(Set<Term> open, List<Term> conditions) {
    List<Term> tests = new ArrayList<>();
    for (Term unknown : open) {
      if (Logic.isObject(unknown)) {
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

  /** Fixes one unknown after another, each to a value that those before it allow. */
  private static Model guess(List<Term> conditions, Set<Term> open, int attempt) {
    Map<Term, Term> values = new LinkedHashMap<>();
    List<Term> known = new ArrayList<>(conditions);
    for (Term unknown : attempt == 2 ? new ArrayList<>(open).reversed() : open) {
      Bounds bounds = new Bounds(known);
      Interval range = bounds.range(unknown);
      long plain =
          range.isEmpty() ? 0 : Math.clamp(attempt == 1 ? 1 : 0, range.low(), range.high());
      Term chosen = Term.constant(plain, unknown.bits());
      for (long value :
          new long[] {plain, plain + 1 + values.size(), range.high(), range.low(), -1}) {
        Term candidate = Term.constant(value, unknown.bits());
        Rewriter trial =
            new Rewriter(
                (part, _) -> part.equals(unknown) ? candidate : values.getOrDefault(part, part));
        if (known.stream()
            .noneMatch(
                condition -> condition.size() < 200 && trial.apply(condition).equals(Term.FALSE))) {
          chosen = candidate;
          break;
        }
      }
      values.put(unknown, chosen);
      Rewriter fixed = new Rewriter((part, _) -> values.getOrDefault(part, part));
      known =
          known.stream()
              .flatMap(
                  condition ->
                      Logic.conjuncts(condition.size() < 200 ? fixed.apply(condition) : Term.TRUE)
                          .stream())
              .toList();
    }
    return new Model(values);
  }
}
