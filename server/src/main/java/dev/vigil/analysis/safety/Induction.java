package dev.vigil.analysis.safety;

import dev.vigil.smt.Rewriter;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import dev.vigil.symbolic.Execution;
import dev.vigil.symbolic.Logic;
import dev.vigil.symbolic.Loop;
import dev.vigil.symbolic.Obligation;
import dev.vigil.symbolic.Storage;
import dev.vigil.symbolic.Unknowns;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Moves an obligation out of a loop, if every turn keeps it true. */
final class Induction {
  private final Execution execution;
  private final Unknowns unknowns;
  private final Prover prover;

  Induction(Execution execution, Prover prover) {
    this.execution = execution;
    this.unknowns = execution.unknowns;
    this.prover = prover;
  }

  /** What then has to hold on entry to the loop; null if that would not be enough. */
  @Nullable Obligation onEntry(Obligation obligation) {
    Term holds = obligation.holds();
    Set<Term> all = unknowns.allWithin(holds);
    Loop loop =
        execution.loops.stream()
            .filter(some -> !Collections.disjoint(some.symbols(), all))
            .max(Comparator.comparingInt(some -> some.head().serial()))
            .orElse(null);
    if (loop == null
        || loop.back() == null
        || obligation.serial() > loop.end()
        || !obligation.guard().follows(loop.entry())) {
      return null;
    }
    Term first = in(loop.onEntry()).apply(holds);
    if (first.equals(Term.FALSE)
        || unknowns.isNewer(first, loop.head().serial())
        || !prover.proves(
            loop.back(),
            loop.end(),
            Logic.implies(Logic.and(first, holds), in(loop.afterTurn()).apply(holds)))) {
      return null;
    }
    return new Obligation(
        obligation.fault(),
        loop.entry(),
        Term.TRUE,
        first,
        List.of(first),
        null,
        obligation.site(),
        obligation.atCall(),
        loop.head().serial(),
        obligation.message());
  }

  /**
   * Leaves cells alone: one at a changing address stays newer than the loop, which rules it out.
   */
  private Rewriter in(Map<Term, Term> state) {
    return new Rewriter(
        (unknown, rewriter) ->
            unknown.name().equals(Unknowns.LENGTH) && unknown.op() == Op.APPLY
                ? lengthOf(rewriter.apply(unknown.left()), unknown)
                : state.getOrDefault(unknown, unknown));
  }

  private Term lengthOf(Term array, Term model) {
    if (array.op() == Op.SELECT && array.size() < 100) {
      return Logic.select(
          array.left(), lengthOf(array.right(), model), lengthOf(Logic.otherwise(array), model));
    }
    Storage object = execution.objects.get(array);
    Term size = object == null ? null : object.size();
    return size == null
        ? Terms.rebuild(model, List.of(array))
        : Terms.resize(size, model.bits(), false);
  }
}
