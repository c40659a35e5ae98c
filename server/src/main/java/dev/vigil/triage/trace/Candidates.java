package dev.vigil.triage.trace;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * An index of the traces kept so far, which spares a new one from meeting them all. A strand can
 * match only a strand that has every one of its features, so its rarest feature names all its
 * possible partners.
 */
final class Candidates {
  private static final int RUN = 12;

  private final Comparison comparison;
  private final int threshold;
  private final Map<Integer, List<Integer>> holders = new HashMap<>();

  Candidates(Comparison comparison, int threshold) {
    this.comparison = comparison;
    this.threshold = threshold;
  }

  /** Numbers must ascend. */
  void add(Integer number, List<Strand> trace) {
    for (Strand strand : trace) {
      features(strand)
          .forEach(
              feature -> {
                List<Integer> list = holders.computeIfAbsent(feature, _ -> new ArrayList<>(1));
                if (list.isEmpty() || !list.getLast().equals(number)) {
                  list.add(number);
                }
              });
    }
  }

  /** In ascending order, the numbers of the traces to which this one may be equivalent. */
  List<Integer> of(List<Strand> trace) {
    int needed = 1;
    while (needed < trace.size() && !Comparison.isEnough(needed, trace.size(), needed, threshold)) {
      needed++;
    }
    // If so many strands must match, one of any so many others does.
    List<List<Integer>> rarest =
        trace.stream()
            .map(this::partners)
            .sorted(Comparator.comparingInt(List::size))
            .limit(trace.size() - needed + 1L)
            .toList();
    return rarest.size() == 1
        ? rarest.getFirst()
        : rarest.stream().flatMap(List::stream).sorted().distinct().toList();
  }

  private List<Integer> partners(Strand strand) {
    return features(strand)
        .mapToObj(feature -> holders.getOrDefault(feature, List.of()))
        .min(Comparator.comparingInt(List::size))
        .orElseThrow();
  }

  private IntStream features(Strand strand) {
    return switch (comparison) {
      case EQUAL, SKIP -> IntStream.of(strand.hashCode());
      case INCLUDE, INCLUDE_WITH_ERROR -> IntStream.concat(strand.runs(1), strand.runs(RUN));
      case PARTIAL_INCLUDE, PARTIAL_INCLUDE_ORDERED -> strand.runs(1);
    };
  }
}
