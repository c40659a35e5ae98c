package dev.vigil.analysis.invariant.grammar;

import dev.vigil.smt.integer.Allowance;
import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Formula.Op;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Proposes invariants from a grammar, each agreeing with what refuted those before it. */
final class Learner {
  private static final int MAX_CLAUSES = 4;
  private static final int MAX_BREADTH_FACTOR = 64;

  /** Judges candidates. */
  interface Teacher {
    /** If it is not an invariant, adds to the examples what shows that, where it can. */
    boolean accepts(String text, Formula meaning, Examples examples);
  }

  final Examples examples;

  private final Vocabulary vocabulary;
  private final List<Formula> literals;
  private final Allowance allowance;
  private final int conjuncts;
  private final int disjuncts;
  private final Set<Formula> tried = new HashSet<>();
  private @Nullable String candidate;

  Learner(Vocabulary vocabulary, List<Formula> variables, Allowance allowance) {
    this.vocabulary = vocabulary;
    this.literals = vocabulary.literals();
    this.allowance = allowance;
    this.examples = new Examples(variables, literals);
    this.conjuncts = Math.min(vocabulary.widest(Op.AND), MAX_CLAUSES);
    this.disjuncts = Math.min(vocabulary.widest(Op.OR), MAX_CLAUSES);
  }

  /** Empty if the examples contradict each other, or nothing that was tried agrees with them. */
  Optional<String> learn(Teacher teacher) {
    while (!examples.contradict() && propose()) {
      String text = Objects.requireNonNull(candidate);
      if (teacher.accepts(text, Objects.requireNonNull(vocabulary.meaning(text)), examples)) {
        return Optional.of(text);
      }
    }
    return Optional.empty();
  }

  private boolean propose() {
    ClauseSearch clauses =
        new ClauseSearch(examples, literals, false, disjuncts > 1, this::take, allowance);
    ClauseSearch cubes =
        disjuncts > 1 && vocabulary.hasDisjunctionOfConjunctions()
            ? new ClauseSearch(examples, literals, true, true, this::take, allowance)
            : null;
    for (int factor = 1; factor <= MAX_BREADTH_FACTOR; factor *= 4) {
      for (int count = 1; count <= Math.max(conjuncts, disjuncts); count++) {
        if ((count <= conjuncts && clauses.find(count, factor))
            || (cubes != null && count <= disjuncts && cubes.find(count, factor))) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean take(Formula formula) {
    if (formula.parts().isEmpty()
        && (tried.contains(formula) || vocabulary.say(formula).isEmpty())) {
      // Nothing needs excluding yet, but the grammar has no way to say so.
      return literals.stream().filter(this::agreesSoFar).anyMatch(this::offer);
    }
    return offer(formula);
  }

  private boolean agreesSoFar(Formula literal) {
    BitSet missing = (BitSet) examples.good.clone();
    missing.andNot(examples.truths.get(literals.indexOf(literal)));
    return missing.isEmpty();
  }

  private boolean offer(Formula formula) {
    candidate = tried.add(formula) ? vocabulary.say(formula).orElse(null) : null;
    return candidate != null;
  }
}
