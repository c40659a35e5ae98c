package dev.vigil.analysis.shape.input;

import dev.vigil.source.Location;
import java.util.List;

/**
 * Some of the rules of a nonterminal.
 *
 * @param reductions the tentacles that are said never to gain a field; empty if nothing is said
 * @param index what an edge's index must be for these rules; empty unless the grammar is indexed
 * @param family the predefined grammar that it is part of; empty for a user's
 */
public record Definition(
    String nonterminal,
    int rank,
    List<Boolean> reductions,
    List<String> index,
    List<Graph> rules,
    String family,
    Location location) {
  /** The last symbol of an index, where it stands for the rest of the edge's index. */
  public static final String INDEX_VARIABLE = "()";

  Definition withRules(List<Graph> others) {
    return new Definition(nonterminal, rank, reductions, index, others, family, location);
  }
}
