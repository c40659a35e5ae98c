package dev.vigil.analysis.invariant;

import static dev.vigil.smt.integer.Logic.and;

import dev.vigil.analysis.invariant.engine.Search;
import dev.vigil.analysis.invariant.grammar.Grammar;
import dev.vigil.analysis.invariant.grammar.Vocabulary;
import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.IntegerSolver;
import dev.vigil.smt.integer.Valuation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Says as much of a loop's invariant as the user's grammar can. */
final class GrammarWording {
  private static final int MAX_CONSTANTS = 9;
  private static final int MAX_VARIABLES = 8;
  private static final int MAX_TRIED = 60;

  private GrammarWording() {}

  /**
   * @param preferred facts to say if the grammar can, before any others that follow from the known
   */
  static Wording.Said say(
      Grammar grammar,
      Wording wording,
      List<Formula> preferred,
      Search search,
      int loop,
      IntegerSolver solver) {
    List<Formula> variables =
        Stream.concat(wording.subjects().stream(), wording.named().stream().sorted())
            .distinct()
            .limit(MAX_VARIABLES)
            .toList();
    List<String> constants =
        Stream.concat(
                preferred.stream()
                    .flatMap(fact -> fact.nodes().stream())
                    .map(node -> node.offset().abs()),
                search.constants().stream().sorted(Comparator.comparing(BigInteger::abs)))
            .distinct()
            .limit(MAX_CONSTANTS)
            .map(BigInteger::toString)
            .toList();
    Vocabulary vocabulary = new Vocabulary(grammar, variables, constants, true);
    List<Valuation> samples =
        search.samples(loop).stream().map(state -> state.in(search.system())).toList();
    Stream<Formula> plausible =
        vocabulary.literals().stream()
            .filter(literal -> samples.stream().allMatch(sample -> sample.holds(literal)))
            .filter(literal -> !Collections.disjoint(literal.variables(), wording.subjects()))
            .limit(MAX_TRIED);
    List<Formula> said = new ArrayList<>();
    for (Formula fact : Stream.concat(preferred.stream(), plausible).toList()) {
      List<Formula> more = new ArrayList<>(said);
      more.add(fact);
      if (vocabulary.say(and(more)).isPresent()
          && !solver.proves(said, fact)
          && solver.proves(search.knowledge().at(loop), fact)) {
        said.add(fact);
      }
    }
    Wording.Said plain = wording.say(said);
    String text = vocabulary.say(and(said)).orElse("");
    return new Wording.Said(said, text, vocabulary.isInfix() ? text : plain.spec());
  }
}
