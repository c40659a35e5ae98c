package dev.vigil.analysis.monitor;

import dev.vigil.ir.Function;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What analysing one function yields. It depends on the body and its {@link Inputs} alone.
 *
 * @param redeemed callees' claims that it bears out, by finishing what they left
 * @param counterparts the kinds of region that it finishes for its callers
 * @param cleared the unknown code after which it releases a lock
 * @param exemptions pairs of an effect and the key of a region that it was applied to
 * @param causes the steps that its summary links to
 * @param limits why parts of it were not analysed
 */
record FunctionResult(
    Summary summary,
    List<Draft> drafts,
    List<Handover> handovers,
    Set<Claim> redeemed,
    Set<Claim> counterparts,
    Set<Suspect> cleared,
    Set<List<String>> exemptions,
    Map<String, Cause> causes,
    List<Cause> limits) {

  Stream<Draft> allDrafts() {
    return Stream.concat(drafts.stream(), handovers.stream().flatMap(it -> it.drafts().stream()));
  }

  /** Callers take it for unknown code. */
  static FunctionResult failed(Function function, String reason) {
    return new FunctionResult(
        new Summary(
            List.of(), List.of(), List.of(Summary.SHARED_MEMORY), List.of(), List.of(), false),
        List.of(),
        List.of(),
        Set.of(),
        Set.of(),
        Set.of(),
        Set.of(),
        Map.of(),
        List.of(new Cause(function.nameSpan(), "not checked by the monitors: " + reason)));
  }

  /**
   * Returns that may leave a region unfinished on purpose; the rest of the file settles it.
   *
   * @param drafts what to report if they do not; empty where the purpose is plain
   * @param mayPair whether a counterpart in the file is enough to justify them
   * @param inherited the callee's claim that this one passes on
   */
  record Handover(Claim claim, List<Draft> drafts, boolean mayPair, @Nullable Claim inherited) {}
}
