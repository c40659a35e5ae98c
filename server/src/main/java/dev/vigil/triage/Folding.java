package dev.vigil.triage;

import static java.util.Comparator.comparing;

import dev.vigil.report.FileResult;
import dev.vigil.report.FileResult.Rated;
import dev.vigil.report.Finding;
import dev.vigil.report.Review;
import dev.vigil.report.Review.Sighting;
import dev.vigil.triage.trace.Comparison;
import dev.vigil.triage.trace.Conversion;
import dev.vigil.triage.trace.Converter;
import dev.vigil.triage.trace.Filter;
import dev.vigil.triage.trace.FindingTrace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps one finding for each fault, however many paths, callers or includers lead to it. */
public final class Folding {
  private record Seen(String input, Rated rated) {}

  private Folding() {}

  /** Each finding stays with the first file, by name, that has it. */
  public static List<FileResult> of(List<FileResult> results) {
    List<Seen> all = new ArrayList<>();
    for (FileResult result : results) {
      for (Rated rated : result.findings()) {
        all.add(new Seen(result.file(), rated));
      }
    }
    if (all.size() < 2) {
      return results;
    }
    // The loudest sighting stands for the rest, so that folding never opens a gate.
    all.sort(comparing((Seen seen) -> seen.rated().severity()).thenComparing(Seen::input));
    Filter<Seen> filter =
        new Filter<>(
            Converter.of(Conversion.MODEL_FUNCTIONS, List.of()),
            Comparison.EQUAL,
            Comparison.IDENTICAL);
    for (Seen seen : all) {
      String standing = String.valueOf(seen.rated().review().isDismissed());
      FindingTrace.add(filter, seen, standing, seen.rated().finding());
    }
    Map<String, List<Rated>> kept = new HashMap<>();
    for (Filter.Group<Seen> group : filter.groups()) {
      kept.computeIfAbsent(group.kept().input(), _ -> new ArrayList<>()).add(folded(group));
    }
    for (List<Rated> findings : kept.values()) {
      findings.sort(comparing(rated -> rated.finding().location()));
    }
    return results.stream()
        .map(result -> result.withFindings(kept.getOrDefault(result.file(), List.of())))
        .toList();
  }

  private static Rated folded(Filter.Group<Seen> group) {
    List<Sighting> duplicates = new ArrayList<>();
    for (Seen seen : group.duplicates()) {
      Finding finding = seen.rated().finding();
      duplicates.add(new Sighting(seen.input(), finding.location(), finding.function()));
    }
    Rated first = group.kept().rated();
    return first.reviewed(new Review(duplicates, first.review().judgements(), false));
  }
}
