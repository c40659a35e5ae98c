package dev.vigil.ir.flow;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ComponentsTest {
  @Test
  void nodesShareAComponentJustIfEachReachesTheOther() {
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      int size = 1 + random.nextInt(24);
      List<List<Integer>> graph =
          Stream.generate(() -> random.ints(random.nextInt(3), 0, size).boxed().toList())
              .limit(size)
              .toList();
      List<Integer> nodes = IntStream.range(0, size).boxed().toList();
      List<List<Integer>> components = Components.bottomUp(nodes, graph::get);
      int[] entries =
          Components.entries(
              size, node -> graph.get(node).size(), (node, edge) -> graph.get(node).get(edge));
      assertThat(components.stream().flatMap(List::stream)).hasSize(size);
      for (int i = 0; i < components.size(); i++) {
        int entry = components.get(i).getFirst();
        var reached = Reachable.from(List.of(entry), graph::get);
        assertThat(components.get(i))
            .allMatch(node -> entries[node] == entry)
            .hasSameElementsAs(
                reached.stream()
                    .filter(node -> Reachable.from(List.of(node), graph::get).contains(entry))
                    .toList());
        assertThat(components.subList(i + 1, components.size()))
            .noneMatch(later -> reached.contains(later.getFirst()));
      }
    }
  }

  @Test
  void aLongPathNeedsNoStack() {
    int size = 2_000_000;
    assertThat(IntStream.of(Components.entries(size, _ -> 1, (node, _) -> (node + 1) % size)).max())
        .hasValue(0);
  }
}
