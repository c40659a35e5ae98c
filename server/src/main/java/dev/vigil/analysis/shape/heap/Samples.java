package dev.vigil.analysis.shape.heap;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;

/** The concrete heaps that some abstract ones stand for, the smallest first. */
public final class Samples {
  private static final int MAX_FORMS = 20_000;

  private record Partial(Form form, int size, int age) {}

  private final Codec codec;
  private final int maxNodes;
  private final Set<Form> seen = new HashSet<>();
  private final PriorityQueue<Partial> queue =
      new PriorityQueue<>(Comparator.comparingInt(Partial::size).thenComparingInt(Partial::age));

  public Samples(Grammar grammar, List<Heap> heaps, int maxNodes) {
    this.codec = new Codec(grammar, Codec.ALL);
    this.maxNodes = maxNodes;
    heaps.forEach(this::offer);
  }

  public Optional<Heap> next() {
    while (!queue.isEmpty()) {
      Heap heap = codec.decode(queue.remove().form);
      if (heap.edges.isEmpty()) {
        return Optional.of(heap);
      }
      Edge edge = heap.edges.getFirst();
      List<Rule> direct = edge.label.rules.stream().filter(Samples::startsWithFields).toList();
      for (Rule rule : direct.isEmpty() ? edge.label.rules : direct) {
        Heap result = Unfolder.replaced(heap, edge, rule.index, rule.body);
        if (result != null) {
          offer(result);
        }
      }
    }
    return Optional.empty();
  }

  /** The other rules mostly derive the same heaps over again. */
  private static boolean startsWithFields(Rule rule) {
    for (int i = 0; i < rule.label.rank(); i++) {
      if (rule.label.owns[i]) {
        return Value.isNode(rule.body.variable(i)) && rule.hasFields[rule.body.variable(i)];
      }
    }
    return true;
  }

  private void offer(Heap heap) {
    Form form = codec.encode(heap);
    if (codec.size() <= maxNodes && seen.size() < MAX_FORMS && seen.add(form)) {
      queue.add(new Partial(form, codec.size(), seen.size()));
    }
  }
}
