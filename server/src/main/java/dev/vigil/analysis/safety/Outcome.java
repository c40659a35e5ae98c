package dev.vigil.analysis.safety;

import dev.vigil.report.Verdict;
import dev.vigil.symbolic.Execution;
import dev.vigil.symbolic.Site;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one function. It holds no line number, so it survives edits elsewhere.
 *
 * @param reason why it is not safe without more ado, and {@code site} where; empty if it is
 * @param inherited the bugs that its callees have by themselves
 * @param checks where it throws or aborts because of its inputs
 */
record Outcome(
    Verdict.Kind kind,
    List<Requirement> requirements,
    List<String> assumptions,
    String reason,
    @Nullable Site site,
    List<Bug> bugs,
    List<Bug> inherited,
    Set<Site> checks,
    List<Execution.SkippedCall> skipped,
    boolean neverNull) {
  static Outcome unknown(String reason) {
    return new Outcome(
        Verdict.Kind.UNKNOWN,
        List.of(),
        List.of(),
        reason,
        null,
        List.of(),
        List.of(),
        Set.of(),
        List.of(),
        false);
  }
}
