package dev.vigil.analysis.shape.heap;

import java.util.ArrayList;
import java.util.List;

/** The label of an edge. After {@link Refinement}, several have the same name. */
public final class Nonterminal {
  public final int id;
  public final String name;

  /** The predefined grammar that it is part of, or empty. */
  public final String family;

  /** For each tentacle, whether the edge may hide fields of the node there. */
  final boolean[] owns;

  /** For each set of fields and then each tentacle, the tentacles that it reaches, as bits. */
  final List<Long> reaches;

  final List<Rule> rules = new ArrayList<>();

  Nonterminal(int id, String name, String family, boolean[] owns, List<Long> reaches) {
    this.id = id;
    this.name = name;
    this.family = family;
    this.owns = owns;
    this.reaches = reaches;
  }

  public int rank() {
    return owns.length;
  }

  public boolean owns(int tentacle) {
    return owns[tentacle];
  }

  /**
   * Whether it has rules for an index that is known in full, as a subtree has and a context not.
   */
  public boolean hasBaseCase() {
    return rules.stream().anyMatch(rule -> rule.index.isGround());
  }
}
