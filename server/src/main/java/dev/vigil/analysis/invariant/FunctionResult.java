package dev.vigil.analysis.invariant;

import dev.vigil.analysis.invariant.code.Flow;
import dev.vigil.report.Assertion;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that is known of one function, with no trace of where it stands in its file. */
record FunctionResult(List<Loop> loops, List<Outcome> outcomes, LoopFacts facts) {
  static final FunctionResult NONE = new FunctionResult(List.of(), List.of(), LoopFacts.NONE);

  /**
   * @param block the one at its head
   * @param spec the invariant as a contract would state it
   */
  record Loop(
      int block, String text, String spec, List<String> variables, List<String> assumptions) {}

  /**
   * @param fault null unless the function itself is to blame for a violation
   */
  record Outcome(
      Flow.Goal goal,
      Assertion.Status status,
      List<String> assumptions,
      String reason,
      @Nullable Fault fault) {
    static Outcome unknown(Flow.Goal goal, String reason) {
      return new Outcome(goal, Assertion.Status.UNKNOWN, List.of(), reason, null);
    }
  }

  /**
   * @param inputs each such as "n = 3"
   */
  record Fault(List<String> inputs, List<Visit> visits) {}

  /** The values at the head of a loop, on the way to a fault. */
  record Visit(int block, String values) {}
}
