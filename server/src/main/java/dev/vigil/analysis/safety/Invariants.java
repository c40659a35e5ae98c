package dev.vigil.analysis.safety;

import dev.vigil.smt.Decider;
import dev.vigil.smt.Model;
import dev.vigil.smt.Term;
import dev.vigil.symbolic.Bounds;
import dev.vigil.symbolic.Execution;
import dev.vigil.symbolic.Guard;
import dev.vigil.symbolic.Logic;
import dev.vigil.symbolic.Loop;
import dev.vigil.symbolic.Unknowns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Cuts the guesses of loops down to those that hold by induction, as far as proofs need them. */
final class Invariants {
  /** One loop's guesses. */
  private static final class Guesses {
    final Loop loop;
    final List<Loop.Candidate> untried;
    final List<Loop.Candidate> proved = new ArrayList<>();
    final List<Loop.Candidate> standing = new ArrayList<>();

    Guesses(Loop loop) {
      this.loop = loop;
      this.untried = new ArrayList<>(loop.candidates());
    }

    void publish() {
      List<Term> facts = new ArrayList<>(loop.given());
      Stream.concat(proved.stream(), standing.stream())
          .forEach(candidate -> facts.addAll(Logic.conjuncts(candidate.atHead())));
      loop.head().establish(facts);
    }
  }

  private interface Claim {
    Term of(Loop.Candidate candidate);
  }

  private final Unknowns unknowns;
  private final Prover prover;
  private final List<Guesses> loops;
  private final Set<Term> symbols = new HashSet<>();

  Invariants(Execution execution, Prover prover) {
    this.unknowns = execution.unknowns;
    this.prover = prover;
    this.loops =
        execution.loops.stream()
            .sorted(Comparator.comparingInt(loop -> loop.head().serial()))
            .map(Guesses::new)
            .toList();
    execution.loops.forEach(loop -> symbols.addAll(loop.symbols()));
  }

  /**
   * Tries the guesses about what these terms and the tests on them mention; false if none is left.
   */
  boolean establishFor(Term goal, Guard guard) {
    Set<Term> wanted = new HashSet<>();
    want(goal.isConstant() ? guard.path() : goal, wanted);
    for (Term branch : guard.branchesSince(null)) {
      if (branch.size() < 40 && !Collections.disjoint(unknowns.in(branch), wanted)) {
        want(branch, wanted);
      }
    }
    boolean any = false;
    while (select(wanted)) {
      any = true;
    }
    // Inner loops and the loops around them may rest on each other, so all are tried together.
    for (boolean changed = any; changed; ) {
      changed = false;
      for (Guesses guesses : loops) {
        changed |= prune(guesses);
      }
    }
    for (Guesses guesses : loops) {
      guesses.proved.addAll(guesses.standing);
      guesses.standing.clear();
    }
    return any;
  }

  private void want(Term term, Set<Term> wanted) {
    unknowns.in(term).stream().filter(symbols::contains).forEach(wanted::add);
  }

  /** Takes up the guesses about wanted unknowns and counters alone, and wants what they rest on. */
  private boolean select(Set<Term> wanted) {
    boolean any = false;
    for (Guesses guesses : loops) {
      List<Term> counters = guesses.loop.counters().stream().map(Loop.Counter::symbol).toList();
      for (Loop.Candidate candidate : List.copyOf(guesses.untried)) {
        List<Term> own =
            unknowns.in(candidate.atHead()).stream()
                .filter(guesses.loop.symbols()::contains)
                .toList();
        if (!Collections.disjoint(own, wanted)
            && own.stream()
                .allMatch(
                    symbol ->
                        wanted.contains(symbol)
                            || counters.contains(symbol)
                            || symbol.bits() == 1)) {
          guesses.untried.remove(candidate);
          guesses.standing.add(candidate);
          guesses.publish();
          Stream.of(candidate.atHead(), candidate.onEntry(), candidate.afterTurn())
              .forEach(term -> want(term, wanted));
          any = true;
        }
      }
    }
    return any;
  }

  private boolean prune(Guesses guesses) {
    Loop loop = guesses.loop;
    int before = guesses.standing.size();
    keepProved(guesses, loop.entry(), loop.head().serial(), Loop.Candidate::onEntry);
    if (loop.back() != null) {
      keepProved(guesses, loop.back(), loop.end(), Loop.Candidate::afterTurn);
    }
    return guesses.standing.size() < before;
  }

  /** One counterexample rules out every guess that it breaks. */
  private void keepProved(Guesses guesses, Guard guard, int serial, Claim claim) {
    while (!guesses.standing.isEmpty()) {
      Bounds bounds = new Bounds(guard);
      List<Loop.Candidate> open =
          guesses.standing.stream()
              .filter(candidate -> !bounds.proves(claim.of(candidate)))
              .toList();
      Decider.Answer answer =
          open.isEmpty()
              ? null
              : prover.solve(
                  guard, serial, Logic.not(Logic.all(open.stream().map(claim::of).toList())));
      if (answer == null || answer.isImpossible()) {
        return;
      }
      Model model = answer.model();
      List<Loop.Candidate> broken =
          open.stream()
              .filter(candidate -> model != null && !model.satisfies(claim.of(candidate)))
              .toList();
      guesses.standing.removeAll(broken.isEmpty() ? open : broken);
      guesses.publish();
    }
  }
}
