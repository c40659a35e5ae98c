package dev.vigil.analysis.shape.ltl;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;

/** Tarjan's algorithm on numbered nodes, without recursion, as a path may be very long. */
public final class StrongComponents {
  private StrongComponents() {}

  /**
   * For each node, the number of one member of its component.
   *
   * @param successor of a node, by position
   */
  public static int[] of(int size, IntUnaryOperator degree, IntBinaryOperator successor) {
    int[] components = new int[size];
    Arrays.fill(components, -1);
    int[] found = new int[size];
    int[] lowest = new int[size];
    int[] nextStep = new int[size];
    int[] path = new int[size];
    int[] stack = new int[size];
    int clock = 0;
    int stacked = 0;
    for (int root = 0; root < size; root++) {
      int depth = found[root] == 0 ? 0 : -1;
      path[0] = root;
      while (depth >= 0) {
        int node = path[depth];
        if (found[node] == 0) {
          found[node] = ++clock;
          lowest[node] = clock;
          stack[stacked++] = node;
        }
        if (nextStep[node] < degree.applyAsInt(node)) {
          int next = successor.applyAsInt(node, nextStep[node]);
          if (found[next] == 0) {
            path[++depth] = next;
          } else {
            lowest[node] =
                components[next] < 0 ? Math.min(lowest[node], lowest[next]) : lowest[node];
            nextStep[node]++;
          }
        } else {
          while (lowest[node] == found[node] && components[node] < 0) {
            components[stack[--stacked]] = node;
          }
          depth--;
        }
      }
    }
    return components;
  }
}
