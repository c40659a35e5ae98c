package dev.vigil.triage.ci;

import dev.vigil.report.FileResult;
import dev.vigil.report.FileResult.Rated;
import dev.vigil.report.Finding;
import dev.vigil.report.Review;
import dev.vigil.source.IoErrors;
import dev.vigil.source.JsonFile;
import dev.vigil.source.Problem;
import dev.vigil.source.SourceText;
import dev.vigil.triage.ci.SarifLog.Result;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The findings and skipped files of earlier runs. Each excuses one of today's, and no more. */
public final class Baseline {
  private final SourceRoot root;
  private final List<Result> results = new ArrayList<>();
  private final Set<String> skipped = new HashSet<>();

  /**
   * @throws IOException naming the file and the cause
   */
  public Baseline(List<Path> logs, SourceRoot root) throws IOException {
    this.root = root;
    for (Path file : logs) {
      SarifLog log = read(file, root);
      results.addAll(log.results());
      skipped.addAll(log.skipped());
    }
  }

  private static SarifLog read(Path file, SourceRoot root) throws IOException {
    JsonFile json;
    try {
      json = JsonFile.parse(file, SourceText.read(file));
    } catch (IOException e) {
      throw new IOException(file + ": " + IoErrors.describe(e), e);
    }
    if (!json.problems().isEmpty()) {
      Problem first = json.problems().getFirst();
      throw new IOException(file + ":" + first.location().line() + ": " + first.message());
    }
    return SarifLog.of(json.root(), root)
        .orElseThrow(
            () ->
                new IOException(file + ": a baseline is what 'vigil check --format sarif' wrote"));
  }

  public boolean skips(String file) {
    return skipped.contains(file);
  }

  /** The results, with each finding that is not new marked as known. */
  public List<FileResult> compare(List<FileResult> today) {
    Set<Finding> unmatched = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Finding> findings = new ArrayList<>();
    Set<String> analysed = new HashSet<>();
    for (FileResult result : today) {
      result.findings().stream()
          .filter(rated -> !rated.review().isDismissed())
          .forEach(rated -> findings.add(rated.finding()));
      if (result.outcome() == FileResult.Outcome.ANALYSED) {
        analysed.add(result.file());
      }
    }
    unmatched.addAll(findings);

    // Ids number the like findings of a function, so a new one above an old one takes its id.
    List<Result> left =
        match(
            results,
            old -> old.finding().location().file() + old.pathHash(),
            findings,
            finding -> finding.location().file() + Fingerprints.ofPath(finding),
            unmatched);
    left =
        match(
            left,
            old -> old.finding().id(),
            findings,
            finding -> Fingerprints.of(finding, root),
            unmatched);
    // Code has moved to another file only if it is known to be gone from its old one.
    left.removeIf(
        old -> {
          String file = old.finding().location().file();
          return !analysed.contains(file) && new File(file).exists();
        });
    match(left, Result::pathHash, findings, Fingerprints::ofPath, unmatched);

    return today.stream()
        .map(
            result ->
                result.withFindings(
                    result.findings().stream().map(rated -> marked(rated, unmatched)).toList()))
        .toList();
  }

  private static Rated marked(Rated rated, Set<Finding> unmatched) {
    Review review = rated.review();
    boolean known = !review.isDismissed() && !unmatched.contains(rated.finding());
    return rated.reviewed(new Review(review.duplicates(), review.judgements(), known));
  }

  /** Pairs those with equal keys, one to one, and returns the old ones that are left. */
  private static List<Result> match(
      List<Result> old,
      Function<Result, String> oldKey,
      List<Finding> findings,
      Function<Finding, String> newKey,
      Set<Finding> unmatched) {
    Map<String, Deque<Finding>> waiting = new HashMap<>();
    for (Finding finding : findings) {
      if (unmatched.contains(finding)) {
        waiting.computeIfAbsent(newKey.apply(finding), _ -> new ArrayDeque<>()).add(finding);
      }
    }
    List<Result> left = new ArrayList<>();
    for (Result result : old) {
      Deque<Finding> partners = waiting.get(oldKey.apply(result));
      if (partners == null || partners.isEmpty()) {
        left.add(result);
      } else {
        unmatched.remove(partners.remove());
      }
    }
    return left;
  }
}
