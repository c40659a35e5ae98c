package dev.vigil.analysis.safety;

import dev.vigil.smt.Term;
import dev.vigil.symbolic.Bounds;
import dev.vigil.symbolic.Execution;
import dev.vigil.symbolic.Guard;
import dev.vigil.symbolic.Logic;
import dev.vigil.symbolic.Loop;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Cuts the guesses of loops down to the largest set that holds by induction, when a proof needs
 * them.
 */
final class Invariants {
  private final Execution execution;
  private final Prover prover;
  private final Set<Loop> settled = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<Term, Loop> owners = new HashMap<>();

  Invariants(Execution execution, Prover prover) {
    this.execution = execution;
    this.prover = prover;
    execution.loops.forEach(loop -> loop.symbols().forEach(symbol -> owners.put(symbol, loop)));
  }

  /** Whether anything was left to establish. */
  boolean establishFor(Guard guard, int serial, Term goal) {
    if (settled.size() == execution.loops.size()) {
      return false;
    }
    List<Term> terms =
        goal.equals(Term.FALSE)
            ? prover.known(guard, serial)
            : prover.relevant(guard, serial, goal);
    terms.add(goal);
    Set<Loop> loops = Collections.newSetFromMap(new IdentityHashMap<>());
    terms.forEach(term -> addOwners(term, loops));
    return establish(loops);
  }

  boolean establish(Set<Loop> wanted) {
    Set<Loop> needed = Collections.newSetFromMap(new IdentityHashMap<>());
    needed.addAll(wanted);
    needed.removeAll(settled);
    for (int known = 0; known < needed.size(); ) {
      known = needed.size();
      for (Loop loop : List.copyOf(needed)) {
        for (Loop.Candidate candidate : loop.candidates()) {
          addOwners(candidate.onEntry(), needed);
          addOwners(candidate.afterTurn(), needed);
        }
      }
    }
    // Inner loops and the loops around them may rest on each other, so all are tried together.
    IdentityHashMap<Loop, List<Loop.Candidate>> standing = new IdentityHashMap<>();
    List<Loop> loops =
        execution.loops.stream()
            .filter(needed::contains)
            .sorted(Comparator.comparingInt(loop -> loop.head().serial()))
            .toList();
    for (Loop loop : loops) {
      standing.put(loop, new ArrayList<>(loop.candidates()));
      publish(loop, loop.candidates());
    }
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Loop loop : loops) {
        changed |= prune(loop, Objects.requireNonNull(standing.get(loop)));
      }
    }
    settled.addAll(loops);
    return !loops.isEmpty();
  }

  private void addOwners(Term term, Set<Loop> loops) {
    for (Term unknown : execution.unknowns.in(term)) {
      Loop owner = owners.get(unknown);
      if (owner != null && !settled.contains(owner)) {
        loops.add(owner);
      }
    }
  }

  private boolean prune(Loop loop, List<Loop.Candidate> standing) {
    int before = standing.size();
    keepProved(loop, standing, loop.entry(), loop.head().serial(), Loop.Candidate::onEntry);
    if (loop.back() != null) {
      keepProved(loop, standing, loop.back(), loop.end(), Loop.Candidate::afterTurn);
    }
    return standing.size() < before;
  }

  /** One counterexample rules out every guess that it breaks. */
  private void keepProved(
      Loop loop,
      List<Loop.Candidate> standing,
      Guard guard,
      int serial,
      java.util.function.Function<Loop.Candidate, Term> claim) {
    while (true) {
      Bounds bounds = new Bounds(guard);
      List<Loop.Candidate> open =
          standing.stream().filter(candidate -> !bounds.proves(claim.apply(candidate))).toList();
      Oracle.Answer answer =
          open.isEmpty()
              ? null
              : prover.solve(
                  guard, serial, Logic.not(Logic.all(open.stream().map(claim).toList())));
      if (answer == null || answer.isImpossible()) {
        return;
      }
      Model model = answer.model();
      if (model == null
          || !standing.removeIf(
              candidate -> open.contains(candidate) && !model.satisfies(claim.apply(candidate)))) {
        standing.removeAll(open);
      }
      publish(loop, standing);
    }
  }

  private static void publish(Loop loop, List<Loop.Candidate> standing) {
    List<Term> facts = new ArrayList<>(loop.given());
    standing.forEach(candidate -> facts.addAll(Logic.conjuncts(candidate.atHead())));
    loop.head().establish(facts);
  }
}
