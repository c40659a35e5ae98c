package dev.vigil.triage.ci;

import dev.vigil.report.FileResult;
import dev.vigil.report.FileResult.Rated;
import dev.vigil.report.Finding;
import dev.vigil.triage.trace.Digests;
import dev.vigil.triage.trace.FindingTrace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Identities of findings that hold no line, column or indentation. */
public final class Fingerprints {
  private static final int ID_LENGTH = 16;

  private Fingerprints() {}

  /** Differs between twins, even in files of one name. */
  static String of(Finding finding, SourceRoot root) {
    return Digests.of(root.uri(finding.location().file()) + "\n" + finding.id());
  }

  /** Of what happens on the way to the fault, whichever file it happens in. */
  static String ofPath(Finding finding) {
    return ofLastSteps(finding, Integer.MAX_VALUE);
  }

  /** Of the fault and the step before it, which an edit further up leaves alone. */
  static String ofEnd(Finding finding) {
    return ofLastSteps(finding, 2);
  }

  private static String ofLastSteps(Finding finding, int count) {
    FindingTrace.Core core = FindingTrace.core(finding);
    StringBuilder path = new StringBuilder(finding.rule()).append('\n').append(core.function());
    core.steps().reversed().stream()
        .limit(count)
        .forEach(step -> path.append('\n').append(step.message()));
    return Digests.of(path.toString().replace(" ", ""));
  }

  /** An id knows only its file's name, so twins in files of one name take their fingerprints. */
  public static List<FileResult> withDistinctIds(List<FileResult> results, SourceRoot root) {
    Map<String, Integer> uses = new HashMap<>();
    for (FileResult result : results) {
      for (Rated rated : result.findings()) {
        uses.put(rated.finding().id(), uses.getOrDefault(rated.finding().id(), 0) + 1);
      }
    }
    List<FileResult> distinct = new ArrayList<>();
    for (FileResult result : results) {
      List<Rated> findings = new ArrayList<>();
      for (Rated rated : result.findings()) {
        Finding finding = rated.finding();
        if (uses.getOrDefault(finding.id(), 0) > 1) {
          finding = finding.withId(of(finding, root).substring(0, ID_LENGTH));
        }
        findings.add(new Rated(finding, rated.severity(), rated.review()));
      }
      distinct.add(result.withFindings(findings));
    }
    return distinct;
  }
}
