package dev.vigil.analysis.monitor;

import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.spec.Contract;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that the analysis of a function reads besides its body.
 *
 * @param constants the values of read-only globals, by symbol
 * @param startsThread whether it begins with every monitor in its thread-start state
 * @param encapsulated see {@link dev.vigil.ir.Program#isEncapsulated}
 * @param implicitException what any call may throw without declaring it
 */
record Inputs(
    Map<Site, Target> targets,
    Map<String, Long> constants,
    boolean startsThread,
    boolean encapsulated,
    Type.@Nullable Instance implicitException) {
  Target targetOf(@Nullable Signature signature, boolean virtual, int argumentCount) {
    return signature == null
        ? Target.UNKNOWN
        : targets.getOrDefault(Site.of(signature, virtual, argumentCount), Target.UNKNOWN);
  }

  /** What makes two calls of one function differ in what they run. */
  record Site(String symbol, List<String> specNames, boolean virtual, int argumentCount) {
    static Site of(Signature signature, boolean virtual, int argumentCount) {
      return new Site(signature.symbol(), signature.specNames(), virtual, argumentCount);
    }
  }

  /**
   * What a call runs.
   *
   * @param bodies the summaries of the functions that it may run; empty if they are not all known
   * @param nearby whether they are in the caller's file, whose author knows what they throw
   * @param contract stands in for the bodies, or adds to them if there are any
   * @param additions contracts that monitors bring, which only add effects
   */
  record Target(
      List<Summary> bodies, boolean nearby, @Nullable Contract contract, List<Contract> additions) {
    static final Target UNKNOWN = new Target(List.of(), false, null, List.of());

    boolean isSummarized() {
      return !bodies.isEmpty() && bodies.stream().allMatch(Summary::complete);
    }

    /** Whether it may change the state of some region. */
    boolean hasEffects() {
      return contract != null
          || !additions.isEmpty()
          || bodies.stream().anyMatch(Summary::changesRegions);
    }

    boolean runsUnknownCode() {
      if (bodies.isEmpty()) {
        return contract == null || contract.assigns() == null;
      }
      return bodies.stream()
          .anyMatch(summary -> summary.clobbered().contains(Summary.SHARED_MEMORY));
    }
  }
}
