package dev.vigil.ir.flow;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Tarjan's strongly connected components, of a graph that is discovered while it is walked: callees
 * are lowered only once something calls them, so there is no whole graph to hand to a library.
 */
public final class Components<T> {
  private static final int FINISHED = Integer.MAX_VALUE;

  private final Function<T, List<T>> successors;
  private final Map<T, Integer> depths = new HashMap<>();
  private final List<T> stack = new ArrayList<>();
  private final List<List<T>> found = new ArrayList<>();

  private Components(Function<T, List<T>> successors) {
    this.successors = successors;
  }

  /** The components that the roots reach, each after all that it leads to, and led by its entry. */
  public static <T> List<List<T>> bottomUp(List<T> roots, Function<T, List<T>> successors) {
    Components<T> search = new Components<>(successors);
    roots.forEach(search::visit);
    return search.found;
  }

  private int visit(T node) {
    Integer known = depths.get(node);
    if (known != null) {
      return known;
    }
    int depth = stack.size();
    depths.put(node, depth);
    stack.add(node);
    int lowest = depth;
    for (T next : successors.apply(node)) {
      lowest = Math.min(lowest, visit(next));
    }
    if (lowest < depth) {
      return lowest;
    }
    List<T> members = stack.subList(depth, stack.size());
    found.add(List.copyOf(members));
    members.forEach(member -> depths.put(member, FINISHED));
    members.clear();
    return FINISHED;
  }
}
