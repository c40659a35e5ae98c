package dev.vigil.analysis.shape;

import dev.vigil.analysis.shape.heap.Heap;
import dev.vigil.analysis.shape.heap.Samples;
import dev.vigil.analysis.shape.ltl.Claim;
import dev.vigil.analysis.shape.ltl.Product;
import dev.vigil.analysis.shape.run.Counterexample;
import dev.vigil.analysis.shape.run.Generator;
import dev.vigil.analysis.shape.run.Inputs;
import dev.vigil.analysis.shape.run.Space;
import dev.vigil.analysis.shape.run.Starts;
import dev.vigil.source.Cancellation;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Confirms what an abstract space shows, by running the function on the concrete heaps that its
 * start heaps stand for. The smallest come first, so that the user gets the simplest input.
 */
final class Replay {
  private static final List<Long> FEW_NUMBERS = List.of(0L, 1L);
  private static final int MAX_NUMBERS = 12;

  /** One heap may take this share of the steps. */
  private static final int SHARE = 4;

  private final Space original;
  private final List<Claim> claims;
  private final List<Space.Fault> suspected;
  private final Cancellation cancellation;
  private final Map<Claim, Counterexample> violations = new HashMap<>();
  private final Map<Object, Counterexample> faults = new LinkedHashMap<>();

  Replay(
      Space original,
      List<Claim> claims,
      List<Space.Fault> suspected,
      int steps,
      Cancellation cancellation) {
    this.original = original;
    this.claims = claims;
    this.suspected = suspected;
    this.cancellation = cancellation;
    // Two numbers are enough for most tests, and keep the runs small.
    Inputs few = new Inputs(FEW_NUMBERS);
    search(few, steps);
    if (few.wereUsed()) {
      search(new Inputs(moreNumbers()), steps);
    }
  }

  Optional<Counterexample> violation(Claim claim) {
    return Optional.ofNullable(violations.get(claim));
  }

  List<Counterexample> faults() {
    return List.copyOf(faults.values());
  }

  /** Faults with the same key are one: a leak shows wherever the last pointer happens to go. */
  static Object key(Space.Fault fault) {
    return fault.isLeak() ? fault.rule() : List.of(fault.rule(), fault.op());
  }

  private void search(Inputs inputs, int steps) {
    Samples samples = null;
    for (int left = steps; left > 0 && !isDone(); ) {
      samples = samples == null ? Starts.samples(original.machine) : samples;
      Heap heap = samples.next().orElse(null);
      if (heap == null) {
        return;
      }
      Space space = Generator.concretely(original, heap, inputs, steps / SHARE, cancellation);
      left -= 1 + space.states.size();
      for (Space.Fault fault : suspected.isEmpty() ? suspected : space.faults()) {
        faults.putIfAbsent(key(fault), Counterexample.of(space, fault));
      }
      for (Claim claim : claims) {
        if (!violations.containsKey(claim)) {
          Product product =
              new Product(space.paths(Space.Hangs.UNPROVED), claim.formula(), cancellation);
          Optional.ofNullable(product.counterexample())
              .ifPresent(lasso -> violations.put(claim, Counterexample.of(space, lasso)));
        }
      }
    }
  }

  private boolean isDone() {
    return claims.stream().allMatch(violations::containsKey)
        && suspected.stream().map(Replay::key).allMatch(faults::containsKey);
  }

  /** Those on each side of what the code compares with. */
  private List<Long> moreNumbers() {
    Stream<Long> around =
        original.machine.model.thresholds.stream().flatMap(it -> Stream.of(it, it + 1, it - 1));
    return Stream.concat(Stream.of(0L, 1L, 2L, -1L), around).distinct().limit(MAX_NUMBERS).toList();
  }
}
