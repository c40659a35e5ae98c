package dev.vigil.analysis.safety;

import dev.vigil.smt.Bits;
import dev.vigil.smt.Rewriter;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.symbolic.Logic;
import dev.vigil.symbolic.Unknown;
import dev.vigil.symbolic.Unknowns;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the cells and replies in a query agree wherever nothing is known to have changed them. */
final class Settling {
  private static final int MAX_CONGRUENCES = 24;

  private final Unknowns unknowns;
  private final Map<List<Object>, Term> replies = new HashMap<>();

  Settling(Unknowns unknowns) {
    this.unknowns = unknowns;
  }

  @Nullable Term settled(Term unknown, Rewriter rewriter) {
    if (unknown.op() == Op.CELL) {
      Term earlier = unknowns.earlierValue(unknown);
      return earlier != null && !Bits.mayBeUndefined(earlier)
          ? rewriter.apply(earlier)
          : unknowns.rewriteCell(unknown, rewriter);
    }
    List<Term> arguments = unknowns.argumentsOf(unknown);
    Unknown result = unknowns.describe(unknown);
    if (arguments == null || result == null) {
      return null;
    }
    List<Object> call =
        List.of(
            result.label().get(), unknown.bits(), arguments.stream().map(rewriter::apply).toList());
    return replies.computeIfAbsent(call, _ -> unknown);
  }

  /** The solver takes cells for unrelated unknowns, but equal addresses hold equal values. */
  void addCongruences(List<Term> query) {
    Set<Term> cells = new LinkedHashSet<>();
    query.forEach(
        term ->
            unknowns.in(term).stream()
                .filter(unknown -> unknown.op() == Op.CELL)
                .forEach(cells::add));
    List<Term> all = List.copyOf(cells);
    int added = 0;
    for (int i = 0; i < all.size(); i++) {
      for (Term other : all.subList(0, i)) {
        Term cell = all.get(i);
        if (added < MAX_CONGRUENCES
            && cell.bits() == other.bits()
            && cell.value() == other.value()
            && cell.left().base().equals(other.left().base())) {
          Term same = Logic.isZero(Logic.minus(cell.left(), other.left()));
          added +=
              !same.equals(Term.FALSE) && query.add(Logic.implies(same, Logic.equal(cell, other)))
                  ? 1
                  : 0;
        }
      }
    }
  }
}
