package dev.vigil.analysis.shape.input;

import java.util.List;
import java.util.Map;

/** Gives node types, and the fields that leave them, the names that a program uses. */
public record Renaming(Map<String, String> types, Map<String, Map<String, String>> fieldsByType) {
  public Graph apply(Graph graph) {
    List<Graph.Selector> selectors =
        graph.selectors().stream()
            .map(
                selector ->
                    new Graph.Selector(
                        selector.origin(),
                        fieldsByType
                            .getOrDefault(graph.types().get(selector.origin()), Map.of())
                            .getOrDefault(selector.label(), selector.label()),
                        selector.target()))
            .toList();
    return new Graph(
        graph.types().stream().map(old -> types.getOrDefault(old, old).replace('$', '.')).toList(),
        graph.externals(),
        graph.variables(),
        selectors,
        graph.hyperedges(),
        graph.location());
  }

  public Definition apply(Definition definition) {
    return definition.withRules(definition.rules().stream().map(this::apply).toList());
  }

  public GivenContract apply(GivenContract contract) {
    return new GivenContract(
        contract.symbol(),
        apply(contract.precondition()),
        contract.postconditions().stream().map(this::apply).toList());
  }
}
