package dev.vigil.analysis.shape.input;

import dev.vigil.source.Location;
import java.util.List;
import java.util.Map;

/**
 * A heap or the right side of a rule, as it is written. A node is its position in {@code types}.
 *
 * @param variables in the order of the text
 */
public record Graph(
    List<String> types,
    List<Integer> externals,
    Map<String, Integer> variables,
    List<Selector> selectors,
    List<Hyperedge> hyperedges,
    Location location) {
  public static final String NULL_TYPE = "NULL";
  public static final String INT_TYPE = "int";

  public record Selector(int origin, String label, int target) {}

  /**
   * Stands for every graph that its label derives.
   *
   * @param index empty unless the grammar is indexed
   */
  public record Hyperedge(
      String label, List<String> index, List<Integer> tentacles, Location location) {}

  public Graph withoutExternals() {
    return new Graph(types, List.of(), variables, selectors, hyperedges, location);
  }

  public static boolean isConstantType(String type) {
    return type.equals(NULL_TYPE) || type.equals(INT_TYPE) || type.matches("int_-?\\d{1,6}");
  }

  public static boolean isConstantName(String name) {
    return name.matches("null|true|false|-?\\d{1,6}");
  }
}
