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
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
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
   * Reads SARIF logs.
   *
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
    Pairing pairing = new Pairing(new ArrayList<>(results), findings);
    // Ids number the like findings of a function, so a new one above an old one takes its id.
    pairing.pair(
        old -> file(old.finding()) + old.pathHash(), it -> file(it) + Fingerprints.ofPath(it));
    pairing.pair(
        old -> file(old.finding()) + old.endHash(), it -> file(it) + Fingerprints.ofEnd(it));
    pairing.pair(old -> old.finding().id(), it -> Fingerprints.of(it, root));
    // Code has moved to another file only if it is known to be gone from its old one.
    pairing
        .earlier()
        .removeIf(
            old ->
                !analysed.contains(file(old.finding())) && new File(file(old.finding())).exists());
    pairing.pair(Result::pathHash, Fingerprints::ofPath);

    Set<Finding> fresh = new HashSet<>(pairing.later());
    return today.stream()
        .map(
            result ->
                result.withFindings(
                    result.findings().stream().map(rated -> marked(rated, fresh)).toList()))
        .toList();
  }

  private static String file(Finding finding) {
    return finding.location().file();
  }

  private static Rated marked(Rated rated, Set<Finding> fresh) {
    Review review = rated.review();
    boolean known = !review.isDismissed() && !fresh.contains(rated.finding());
    return rated.reviewed(new Review(review.duplicates(), review.judgements(), known));
  }

  /** The findings of both runs that have no partner yet. */
  private record Pairing(List<Result> earlier, List<Finding> later) {
    /** Takes out those with equal keys, one for one. */
    void pair(Function<Result, String> earlierKey, Function<Finding, String> laterKey) {
      Map<String, Deque<Finding>> waiting = new HashMap<>();
      for (Finding finding : later) {
        waiting.computeIfAbsent(laterKey.apply(finding), _ -> new ArrayDeque<>()).add(finding);
      }
      Set<Finding> paired = new HashSet<>();
      earlier.removeIf(
          old -> {
            Deque<Finding> partners = waiting.get(earlierKey.apply(old));
            return partners != null && !partners.isEmpty() && paired.add(partners.remove());
          });
      later.removeIf(paired::contains);
    }
  }
}
