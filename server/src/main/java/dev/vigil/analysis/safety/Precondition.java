package dev.vigil.analysis.safety;

import dev.vigil.smt.Term;
import dev.vigil.symbolic.Demand;
import dev.vigil.symbolic.Logic;
import dev.vigil.symbolic.Obligation;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the inputs must meet for one obligation to hold.
 *
 * @param premises it is needed only where they all hold
 * @param holds without a demand, the condition itself
 * @param bound the unknowns in it that stand for every value
 * @param exact whether the obligation is sure to fail where it is not met
 */
record Precondition(
    Obligation source,
    List<Term> premises,
    Term holds,
    @Nullable Demand demand,
    List<Term> bound,
    boolean exact) {
  Term formula() {
    return Logic.implies(Logic.all(premises), holds);
  }

  /** All the terms of its conclusion. */
  List<Term> conclusion() {
    return demand == null
        ? List.of(holds)
        : List.of(demand.base(), demand.offset(), demand.length());
  }

  Stream<Term> terms() {
    return Stream.concat(premises.stream(), conclusion().stream());
  }

  Precondition withPremises(List<Term> others, boolean stillExact) {
    return new Precondition(source, others, holds, demand, bound, exact && stillExact);
  }

  Precondition map(UnaryOperator<Term> f) {
    return new Precondition(
        source,
        premises.stream().map(f).toList(),
        f.apply(holds),
        demand == null ? null : demand.map(f),
        bound,
        exact);
  }

  Precondition withConclusion(Term condition, @Nullable Demand memory) {
    return new Precondition(source, premises, condition, memory, bound, exact);
  }
}
