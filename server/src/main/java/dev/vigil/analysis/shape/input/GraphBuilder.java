package dev.vigil.analysis.shape.input;

import dev.vigil.source.Location;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects a graph. Node 0 is null. */
public final class GraphBuilder {
  public static final int NULL = 0;

  private final Location location;
  private final List<String> types = new ArrayList<>(List.of(Graph.NULL_TYPE));
  private final Map<String, Integer> variables = new LinkedHashMap<>();
  private final List<Graph.Selector> selectors = new ArrayList<>();
  private final List<Graph.Hyperedge> edges = new ArrayList<>();

  public GraphBuilder(Location location) {
    this.location = location;
  }

  public GraphBuilder copy() {
    GraphBuilder copy = new GraphBuilder(location);
    copy.types.addAll(types.subList(1, types.size()));
    copy.variables.putAll(variables);
    copy.selectors.addAll(selectors);
    copy.edges.addAll(edges);
    return copy;
  }

  public int node(String type) {
    types.add(type);
    return types.size() - 1;
  }

  public void variable(String name, int node) {
    variables.put(name, node);
  }

  /** False if the node has that field already. */
  public boolean field(int origin, String label, int target) {
    return selectors.stream().noneMatch(it -> it.origin() == origin && it.label().equals(label))
        && selectors.add(new Graph.Selector(origin, label, target));
  }

  public void edge(String label, List<Integer> tentacles) {
    edge(label, tentacles, location);
  }

  void edge(String label, List<Integer> tentacles, Location place) {
    edges.add(new Graph.Hyperedge(label, List.of(), tentacles, place));
  }

  public Graph build(List<Integer> externals) {
    return new Graph(
        List.copyOf(types),
        externals,
        new LinkedHashMap<>(variables),
        List.copyOf(selectors),
        List.copyOf(edges),
        location);
  }
}
