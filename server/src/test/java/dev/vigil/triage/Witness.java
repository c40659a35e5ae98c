package dev.vigil.triage;

import java.util.Map;

/** Writes GraphML witnesses from a short notation. */
final class Witness {
  private static final Map<String, String> KEYS =
      Map.of(
          "call", "enterFunction",
          "ret", "returnFrom",
          "code", "sourcecode",
          "thread", "threadId",
          "line", "startline");

  private Witness() {}

  /** Each edge is data separated by {@code |}, each a key, a blank and a value. */
  static String of(String... edges) {
    return with("", edges);
  }

  /**
   * @param graphData written as an edge is
   */
  static String with(String graphData, String... edges) {
    StringBuilder xml =
        new StringBuilder("<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\"><graph>\n");
    xml.append(data("witness-type violation_witness")).append(data(graphData)).append('\n');
    for (int i = 0; i < edges.length; i++) {
      xml.append(
          "<edge source=\"n%d\" target=\"n%d\">%s</edge>\n".formatted(i, i + 1, data(edges[i])));
    }
    return xml + "</graph></graphml>\n";
  }

  /** A call of each function, with a note inside it. */
  static String visiting(String... functions) {
    StringBuilder edges = new StringBuilder("call main");
    for (String function : functions) {
      edges.append("\ncall %s\ncode step();|note used\nret %s".formatted(function, function));
    }
    return of((edges + "\ncode fail();|warning bad").split("\n", -1));
  }

  private static String data(String edge) {
    StringBuilder xml = new StringBuilder();
    for (String datum : edge.isEmpty() ? new String[0] : edge.split("\\|", -1)) {
      String[] parts = datum.split(" ", 2);
      String value = parts[1].replace("&", "&amp;").replace("<", "&lt;");
      xml.append(
          "<data key=\"%s\">%s</data>".formatted(KEYS.getOrDefault(parts[0], parts[0]), value));
    }
    return xml.toString();
  }
}
