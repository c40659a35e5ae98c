package dev.vigil.analysis.monitor;

import dev.vigil.analysis.monitor.ResultCache.Analyzed;
import dev.vigil.ir.Function;
import dev.vigil.ir.Linkage;
import dev.vigil.report.Finding;
import dev.vigil.report.FindingIds;
import dev.vigil.source.Location;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives one file's drafts their places in today's text, and identities that do not depend on them.
 */
final class Findings {
  private final Map<String, Analyzed> analyzed;
  private final FindingIds ids = new FindingIds();
  private final List<Finding> findings = new ArrayList<>();

  Findings(Map<String, Analyzed> analyzed) {
    this.analyzed = analyzed;
  }

  void add(Function function, List<Draft> drafts) {
    List<Draft> ordered = new ArrayList<>(drafts);
    ordered.sort(Comparator.comparing(draft -> function.origin().locate(draft.span())));
    Set<List<Object>> said = new HashSet<>();
    for (Draft draft : ordered) {
      Monitor.Filter filter = draft.monitor().filter;
      if (!said.add(List.of(draft.span(), draft.message()))
          || (filter.skipsStatic() && function.linkage() == Linkage.INTERNAL)
          || filter.skippedFunctions().matcher(function.name()).find()) {
        continue;
      }
      Location location = function.origin().locate(draft.span());
      List<Finding.Step> trace = new ArrayList<>();
      draft.trace().forEach(cause -> addSteps(function, cause, trace));
      findings.add(
          new Finding(
              ids.next(
                  function.origin().file(),
                  function.name(),
                  draft.fault().rule(),
                  draft.label().text()),
              draft.fault().rule(),
              location,
              function.name(),
              draft.message(),
              List.copyOf(trace),
              List.of(),
              !draft.isInevitable()));
    }
  }

  List<Finding> toList() {
    return List.copyOf(findings);
  }

  /** Follows a call into its callees. Recursion can lead back to a step, which ends it. */
  private void addSteps(Function start, Cause first, List<Finding.Step> trace) {
    Set<Cause.Link> followed = new HashSet<>();
    Function function = start;
    Cause cause = first;
    ResultCache.Callees callees = analyzed::get;
    while (function != null && cause != null) {
      trace.add(
          new Finding.Step(function.origin().locate(cause.span()), cause.text(), followed.size()));
      Cause.Link link = cause.inner();
      if (link == null || !followed.add(link)) {
        return;
      }
      Analyzed callee = callees.get(link.function());
      callees = callee == null ? callees : callee.callees();
      function = callee == null ? null : callee.function();
      cause = callee == null ? null : callee.result().causes().get(link.subject());
    }
  }
}
