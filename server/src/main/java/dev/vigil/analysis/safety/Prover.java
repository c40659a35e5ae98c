package dev.vigil.analysis.safety;

import dev.vigil.smt.Decider;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.symbolic.Bounds;
import dev.vigil.symbolic.Execution;
import dev.vigil.symbolic.Guard;
import dev.vigil.symbolic.Logic;
import dev.vigil.symbolic.Loop;
import dev.vigil.symbolic.Unknown;
import dev.vigil.symbolic.Unknowns;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * Proves conditions at points of a run, from the part of what is known there that bears on them.
 */
final class Prover {
  private static final int ROUNDS = 4;
  private static final int MAX_HYPOTHESES = 120;

  final Oracle oracle;
  private final Execution execution;
  private final Unknowns unknowns;
  private final Invariants invariants;

  Prover(Execution execution, Oracle oracle) {
    this.execution = execution;
    this.unknowns = execution.unknowns;
    this.oracle = oracle;
    this.invariants = new Invariants(execution, this);
  }

  /** Establishes the invariants that the goal may need, if it does not follow without them. */
  boolean proves(Guard guard, int serial, Term goal) {
    if (new Bounds(guard).proves(goal)) {
      return true;
    }
    if (!execution.loops.isEmpty()
        && (goal.isConstant()
            || unknowns.has(
                goal, source -> source.isApproximate() || source == Unknown.Source.CURSOR))
        && invariants.establishFor(goal, guard)
        && new Bounds(guard).proves(goal)) {
      return true;
    }
    return follows(guard, serial, goal);
  }

  /** Uses the invariants as they stand. */
  boolean follows(Guard guard, int serial, Term goal) {
    return new Bounds(guard).proves(goal) || solve(guard, serial, Logic.not(goal)).isImpossible();
  }

  /** A model of what bears on the condition, which need not be one of the whole path. */
  Decider.Answer solve(Guard guard, int serial, Term condition) {
    List<Term> query =
        condition.equals(Term.TRUE) ? known(guard, serial) : relevant(guard, serial, condition);
    query.add(condition);
    return oracle.solve(query);
  }

  boolean isEstablished(Loop loop, Term candidate) {
    var _ = invariants.establishFor(candidate, loop.head());
    return candidate.equals(Term.TRUE)
        || loop.head().literals().containsAll(Logic.conjuncts(candidate));
  }

  /** All that holds at a point: the guard, and what the paths that were merged into it had met. */
  List<Term> known(Guard guard, int serial) {
    List<Term> known = new ArrayList<>();
    for (Guard link = guard; link != null; link = link.parent()) {
      known.addAll(link.literals());
    }
    Bounds bounds = new Bounds(guard);
    for (Guard fact : earlierFacts(guard, serial)) {
      addLemma(fact, guard, bounds, known);
    }
    return known;
  }

  List<Term> relevant(Guard guard, int serial, Term goal) {
    Set<Term> wanted = new HashSet<>(unknowns.in(goal));
    List<Term> onPath = new ArrayList<>();
    for (Guard link = guard; link != null; link = link.parent()) {
      onPath.addAll(link.literals());
    }
    List<Guard> facts = earlierFacts(guard, serial);
    List<Term> chosen = new ArrayList<>();
    Bounds bounds = new Bounds(guard);
    for (int round = 0, before = -1;
        round < ROUNDS && before < chosen.size() && chosen.size() < MAX_HYPOTHESES;
        round++) {
      before = chosen.size();
      for (Iterator<Term> literals = onPath.iterator(); literals.hasNext(); ) {
        Term literal = literals.next();
        if (touches(literal, wanted)) {
          chosen.add(literal);
          literals.remove();
        }
      }
      facts.removeIf(
          fact -> {
            boolean bears = chosen.size() < MAX_HYPOTHESES && touches(fact.literals(), wanted);
            if (bears) {
              addLemma(fact, guard, bounds, chosen);
            }
            return bears;
          });
      chosen
          .subList(before, chosen.size())
          .forEach(hypothesis -> wanted.addAll(unknowns.in(hypothesis)));
    }
    return chosen;
  }

  /** Those that are not on the guard's own chain, the latest first. */
  private List<Guard> earlierFacts(Guard guard, int serial) {
    Set<Guard> chain = new HashSet<>();
    for (Guard link = guard; link != null; link = link.parent()) {
      chain.add(link);
    }
    List<Guard> facts = new ArrayList<>();
    for (Guard fact : execution.facts.reversed()) {
      if (fact.serial() < serial && !chain.contains(fact)) {
        facts.add(fact);
      }
    }
    return facts;
  }

  private static void addLemma(Guard fact, Guard guard, Bounds bounds, List<Term> hypotheses) {
    Term premise = Logic.all(fact.branchesSince(fact.commonWith(guard)));
    if (!fact.literals().isEmpty() && !bounds.refutes(premise)) {
      hypotheses.add(Logic.implies(premise, Logic.all(fact.literals())));
    }
  }

  private boolean touches(List<Term> terms, Set<Term> wanted) {
    for (int i = 0; i < terms.size(); i++) {
      if (touches(terms.get(i), wanted)) {
        return true;
      }
    }
    return false;
  }

  private boolean touches(Term term, Set<Term> wanted) {
    for (Term unknown : unknowns.in(term)) {
      if (wanted.contains(unknown) && !Logic.isObject(unknown)) {
        return true;
      }
      if (unknown.op() == Op.APPLY
          && unknown.name().startsWith(Unknowns.INSTANCE_OF)
          && wanted.contains(unknown.left())) {
        return true;
      }
    }
    return false;
  }
}
