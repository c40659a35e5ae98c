package dev.vigil.ir.flow;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;

/** What some nodes of any graph lead to. */
public final class Reachable {
  private Reachable() {}

  /** The roots and all that they lead to, nearest first. */
  public static <T> Set<T> from(Collection<T> roots, Function<T, Collection<T>> successors) {
    return addTo(new LinkedHashSet<>(), roots, successors);
  }

  /** The same without going through the nodes found already, to which the others are added. */
  public static <T> Set<T> addTo(
      Set<T> found, Collection<T> roots, Function<T, Collection<T>> successors) {
    for (Deque<T> waiting = new ArrayDeque<>(roots); !waiting.isEmpty(); ) {
      T node = waiting.remove();
      if (found.add(node)) {
        waiting.addAll(successors.apply(node));
      }
    }
    return found;
  }
}
