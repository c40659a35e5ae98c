package dev.vigil.triage;

import dev.vigil.report.Finding;
import dev.vigil.triage.trace.FindingTrace;
import dev.vigil.triage.trace.Trace;
import org.jspecify.annotations.Nullable;

/**
 * A trace as users refer to it.
 *
 * @param name an absolute path; then {@code :LINE} in a source, or {@code #PART} in a file of
 *     several traces
 * @param finding if it is one of Vigil's own
 */
public record NamedTrace(String name, Trace trace, @Nullable Finding finding) {
  public static NamedTrace of(Finding finding) {
    return of(finding.location().file() + ":" + finding.location().line(), finding);
  }

  static NamedTrace of(String name, Finding finding) {
    return new NamedTrace(name, FindingTrace.of(finding), finding);
  }

  /** What to call a mark on it. */
  public String title() {
    return finding != null
        ? finding.rule() + "-" + finding.function()
        : name.replaceFirst(".*[/\\\\]", "").replaceFirst("(?i)\\.(graphml|ya?ml)(\\.gz)?", "");
  }

  /** A few words on a finding; nothing for a witness. */
  public String summary() {
    return finding == null ? "" : finding.rule() + " in " + finding.function();
  }
}
