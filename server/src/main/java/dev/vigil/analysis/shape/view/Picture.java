package dev.vigil.analysis.shape.view;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A heap by name. A value is a node's id, an address such as {@code &#1.next}, or a constant.
 *
 * @param faded the variables that are dead, and the nodes that are unreachable, but still shown
 * @param marked the id of the marked node, or empty
 */
record Picture(
    Map<String, String> variables,
    List<Node> nodes,
    List<Fold> edges,
    Set<String> faded,
    String marked) {
  static final String NULL = "null";
  static final String FREED = "freed";
  static final String UNWRITTEN = "unset";
  static final String UNKNOWN = "?";

  /**
   * @param id such as {@code #1} for an object that keeps it from step to step; else it starts with
   *     an at sign
   */
  record Node(String id, String type, Map<String, String> fields) {}

  /**
   * @param index empty if it has none
   */
  record Fold(String label, String index, List<String> ends) {}

  static boolean isNode(String value) {
    return value.startsWith("#") || value.startsWith("@");
  }

  Optional<Node> node(String id) {
    return nodes.stream().filter(node -> node.id.equals(id)).findFirst();
  }

  /** How a sentence refers to a value. */
  String name(String value) {
    if (!value.startsWith("@")) {
      return value;
    }
    return variables.entrySet().stream()
        .filter(variable -> variable.getValue().equals(value))
        .map(variable -> variable.getKey().replace(Painter.AS_PASSED, ""))
        .findFirst()
        .orElse("an object");
  }
}
