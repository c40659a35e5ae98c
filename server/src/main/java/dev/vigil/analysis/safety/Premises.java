package dev.vigil.analysis.safety;

import dev.vigil.smt.Rewriter;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import dev.vigil.symbolic.Demand;
import dev.vigil.symbolic.Logic;
import dev.vigil.symbolic.Obligation;
import dev.vigil.symbolic.Unknown;
import dev.vigil.symbolic.Unknowns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Chooses what to keep of the path to an obligation. Leaving a part out only asks for more. */
final class Premises {
  private static final int MAX_PREMISES = 4;
  private static final int MAX_SIZE = 30;

  private final Unknowns unknowns;

  Premises(Unknowns unknowns) {
    this.unknowns = unknowns;
  }

  /** With the whole path; null if inputs have no say in it. */
  @Nullable Precondition of(Obligation obligation, Term granted) {
    Map<Term, Term> successes = new HashMap<>();
    Logic.conjuncts(granted).forEach(allocation -> successes.put(allocation, Term.TRUE));
    UnaryOperator<Term> assuming =
        successes.isEmpty() ? term -> term : Rewriter.of(successes)::apply;
    List<Term> choosers = Logic.conjuncts(assuming.apply(obligation.when()));
    List<Term> premises = new ArrayList<>();
    for (Term branch : obligation.guard().branchesSince(null)) {
      premises.addAll(Logic.conjuncts(choosers.isEmpty() ? branch : given(choosers, branch)));
    }
    premises.addAll(choosers);
    Term holds = assuming.apply(obligation.holds());
    Demand demand = obligation.demand();
    if (demand == null
        && !unknowns.has(holds, source -> source.isInput() || source == Unknown.Source.COUNTER)) {
      // Inputs can only keep away from it, and only if nothing but they lead there.
      if (unknowns.has(obligation.condition(), Unknown.Source::isApproximate)) {
        return null;
      }
      Term last =
          premises.reversed().stream()
              .filter(premise -> unknowns.has(premise, Unknown.Source::isInput))
              .findFirst()
              .orElse(null);
      if (last == null) {
        return null;
      }
      premises.remove(last);
      boolean exact = holds.equals(Term.FALSE);
      return new Precondition(obligation, premises, Logic.not(last), null, List.of(), exact);
    }
    return new Precondition(
        obligation, premises, holds, demand == null ? null : demand.map(assuming), List.of(), true);
  }

  /** The term with the choices made that these conditions make. */
  private static Term given(List<Term> conditions, Term term) {
    if (term.size() > MAX_SIZE * 4
        || !term.usesAny(Term.maskOf(Op.SELECT))
        || term.op().isUninterpreted()) {
      return term;
    }
    if (term.op() == Op.SELECT
        && (conditions.contains(term.left()) || conditions.contains(Logic.not(term.left())))) {
      return given(
          conditions, conditions.contains(term.left()) ? term.right() : Logic.otherwise(term));
    }
    return Terms.rebuild(
        term, term.operands().stream().map(operand -> given(conditions, operand)).toList());
  }

  /** Null if the conclusion itself is about what the run knows only roughly. */
  @Nullable Precondition withoutApproximations(Precondition precondition) {
    if (unknowns.has(precondition.holds(), Unknown.Source::isApproximate)) {
      return null;
    }
    List<Term> kept =
        precondition.premises().stream()
            .filter(premise -> !unknowns.has(premise, Unknown.Source::isApproximate))
            .distinct()
            .toList();
    Precondition rest =
        precondition.withPremises(kept, kept.size() == Set.copyOf(precondition.premises()).size());
    return rest.holds().equals(Term.FALSE) ? null : rest;
  }

  /** Keeps the premises that a reader needs: those about the same values, then the latest. */
  Precondition trim(Precondition precondition) {
    Set<Term> subjects = new HashSet<>(precondition.bound());
    precondition.conclusion().forEach(term -> subjects.addAll(unknowns.in(term)));
    List<Term> premises = precondition.premises();
    Set<Term> kept = new HashSet<>();
    for (Term premise : premises) {
      boolean isBound = !Collections.disjoint(unknowns.in(premise), precondition.bound());
      if (isBound
          || (premise.size() <= MAX_SIZE
              && !Collections.disjoint(unknowns.in(premise), subjects))) {
        kept.add(premise);
      }
    }
    for (Term premise : premises.reversed()) {
      if (kept.size() < MAX_PREMISES && premise.size() <= MAX_SIZE && isOnEntry(premise)) {
        kept.add(premise);
      }
    }
    boolean exact =
        premises.stream()
            .allMatch(
                premise ->
                    kept.contains(premise) || !unknowns.has(premise, Unknown.Source::isInput));
    return precondition.withPremises(premises.stream().filter(kept::contains).toList(), exact);
  }

  /** Whether a caller can tell its value before the call. */
  boolean isOnEntry(Term term) {
    return isOnEntry(unknowns, term);
  }

  static boolean isOnEntry(Unknowns unknowns, Term term) {
    return !unknowns.anyWithin(
        term,
        unknown ->
            switch (unknown.op()) {
              case INPUT, GLOBAL -> false;
              case CELL -> unknown.value() != 0;
              case APPLY -> unknown.name().startsWith(Unknowns.INEXACT);
              default -> true;
            });
  }
}
