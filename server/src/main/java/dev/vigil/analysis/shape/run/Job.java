package dev.vigil.analysis.shape.run;

import dev.vigil.analysis.shape.input.Definition;
import dev.vigil.analysis.shape.input.GivenContract;
import dev.vigil.analysis.shape.input.Graph;
import dev.vigil.analysis.shape.input.Options;
import dev.vigil.analysis.shape.input.Predefined;
import dev.vigil.spec.SpecExpr;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a function is analysed under.
 *
 * @param roaming parameters that may point to any node that their start node reaches
 * @param requires what else holds of the arguments
 * @param callerKeepsArguments whether the parameters are set from the first state on, and what they
 *     pointed to stays reachable; if not, they are bound a step at a time, as Attestor does
 */
public record Job(
    List<Definition> grammar,
    List<Shape> shapes,
    List<Graph> starts,
    List<String> roaming,
    List<SpecExpr> requires,
    List<GivenContract> contracts,
    Options options,
    boolean callerKeepsArguments) {
  /** The variable of a start heap that points to the node of the globals. */
  public static final String GLOBALS = "@globals";

  /**
   * A predefined grammar that is in use.
   *
   * @param type that of its nodes; empty if a formula about it speaks of the whole heap
   * @param fields what the program calls those of the grammar
   */
  public record Shape(Predefined kind, String nonterminal, String type, List<String> fields) {}

  /** The rules and every heap. */
  public List<Graph> graphs() {
    return Stream.of(
            grammar.stream().flatMap(definition -> definition.rules().stream()),
            starts.stream(),
            contracts.stream().map(GivenContract::precondition),
            contracts.stream().flatMap(contract -> contract.postconditions().stream()))
        .flatMap(graphs -> graphs)
        .toList();
  }
}
