package dev.vigil.analysis.monitor;

import dev.vigil.smt.Facts;
import dev.vigil.smt.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Finds a step, such as an unlock, that finishes what the function began on some paths, and on
 * others is reached without that. By beginning it, the author has shown that the caller has not.
 */
final class Mismatches {
  /**
   * @param callersChoice whether an argument chooses this path, so that the caller may know to have
   *     begun the region itself; otherwise an attempt to begin it has failed
   */
  record Mismatch(Reporter.Suspicion suspicion, boolean callersChoice) {}

  private record Unmatched(Reporter.Suspicion suspicion, Facts facts, boolean attempted) {}

  private final List<Unmatched> unmatched = new ArrayList<>();
  private final Map<List<Object>, List<Facts>> matched = new HashMap<>();

  void noteMatched(Instance instance, Cause step, Facts facts) {
    matched
        .computeIfAbsent(
            List.of(instance.monitor(), instance.region(), step.span()), _ -> new ArrayList<>())
        .add(facts);
  }

  void noteUnmatched(Reporter.Suspicion suspicion, State state) {
    unmatched.add(
        new Unmatched(suspicion, state.facts, state.attempted.contains(suspicion.region())));
  }

  /**
   * @param flags the arguments that may choose a path; not one called "locked", which says what it
   *     means
   */
  List<Mismatch> toList(Predicate<Term> flags) {
    List<Mismatch> found = new ArrayList<>();
    for (Unmatched each : unmatched) {
      Reporter.Suspicion suspicion = each.suspicion();
      List<Facts> others =
          matched.getOrDefault(
              List.of(suspicion.monitor(), suspicion.region(), suspicion.last().span()), List.of());
      boolean callersChoice =
          others.stream()
              .anyMatch(other -> each.facts().excludes(other, Regions::isOfArgumentsAlone));
      boolean byFlag = others.stream().allMatch(other -> each.facts().excludes(other, flags));
      if (!others.isEmpty() && (callersChoice ? byFlag : each.attempted())) {
        found.add(new Mismatch(suspicion, callersChoice));
      }
    }
    return found;
  }
}
