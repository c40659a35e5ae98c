package dev.vigil.analysis.invariant.grammar;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What a grammar takes from Code2Inv's graph of a program. */
public record Graph(List<String> variables, List<String> constants) {
  /**
   * Collects the leaves.
   *
   * @param ssa whether each name ends in an underscore and the number of a copy
   */
  public static Graph of(JsonNode nodes, boolean ssa) {
    return new Graph(
        leaves(nodes, "Var")
            .map(
                name -> ssa && name.contains("_") ? name.substring(0, name.lastIndexOf('_')) : name)
            .distinct()
            .sorted()
            .toList(),
        leaves(nodes, "Const")
            .distinct()
            .sorted(
                Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
            .toList());
  }

  private static Stream<String> leaves(JsonNode nodes, String key) {
    return nodes.findValues(key).stream().filter(JsonNode::isValueNode).map(JsonNode::asText);
  }
}
