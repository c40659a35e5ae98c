package dev.vigil.triage;

import static dev.vigil.report.Analysis.INVARIANTS;
import static dev.vigil.report.Analysis.MONITORS;
import static dev.vigil.report.Analysis.SAFETY;
import static dev.vigil.report.Analysis.SHAPE;

import dev.vigil.report.Analysis;
import dev.vigil.report.Finding;
import dev.vigil.report.Review.Judgement;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import dev.vigil.source.SourceText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Applies the comments of the files that findings pass through, and notes which were of use. */
final class Suppressions {
  private record Use(Suppression comment, String rule) {}

  private final Function<String, Optional<SourceText>> texts;
  private final Map<String, List<Suppression>> byFile = new HashMap<>();
  private final Set<Use> uses = new HashSet<>();

  Suppressions(Function<String, Optional<SourceText>> texts) {
    this.texts = texts;
  }

  List<Judgement> of(Finding finding) {
    List<Location> places = new ArrayList<>(List.of(finding.location()));
    finding.trace().forEach(step -> places.add(step.location()));
    List<Judgement> judgements = new ArrayList<>();
    for (Location place : places) {
      for (Suppression comment : in(place.file())) {
        if (comment.suppresses(finding.rule(), place)) {
          uses.add(new Use(comment, finding.rule()));
          Judgement judgement =
              new Judgement(Judgement.Kind.SUPPRESSED, comment.reason(), comment.location());
          if (!judgements.contains(judgement)) {
            judgements.add(judgement);
          }
        }
      }
    }
    return judgements;
  }

  /**
   * The comments of a file that are ill-formed or idle. Ask once every finding has been seen.
   *
   * @param finished the analyses that have been through the whole file
   */
  List<Problem> faults(String file, Set<Analysis> finished) {
    List<Problem> faults = new ArrayList<>();
    for (Suppression comment : in(file)) {
      if (comment.reason().isEmpty()) {
        faults.add(
            new Problem(
                comment.location(),
                "this comment suppresses nothing; write 'vigil-ignore RULE: REASON'"));
        continue;
      }
      for (String rule : comment.rules()) {
        if (!uses.contains(new Use(comment, rule)) && finished.containsAll(finders(rule))) {
          faults.add(
              new Problem(
                  comment.location(),
                  "this comment suppresses nothing: no '"
                      + rule
                      + "' path in the files analysed has a step on line "
                      + (comment.line() == 0 ? comment.location().line() : comment.line())));
        }
      }
    }
    return faults;
  }

  private List<Suppression> in(String file) {
    List<Suppression> comments = byFile.get(file);
    if (comments == null) {
      Optional<SourceText> text = texts.apply(file);
      comments = text.isPresent() ? Suppression.in(text.get()) : List.of();
      byFile.put(file, comments);
    }
    return comments;
  }

  private static Set<Analysis> finders(String rule) {
    return switch (rule) {
      case "use-after-free", "double-free", "memory-leak" -> Set.of(MONITORS, SAFETY);
      case "invalid-free",
          "out-of-bounds",
          "uninitialized-read",
          "invalid-access",
          "division-by-zero",
          "signed-overflow",
          "invalid-shift",
          "invalid-cast",
          "precondition-violation",
          "postcondition-violation" ->
          Set.of(SAFETY);
      case "assertion-failure" -> Set.of(SAFETY, INVARIANTS);
      case "null-dereference" -> Set.of(SAFETY, SHAPE);
      case "ltl-violation" -> Set.of(SHAPE);
      default -> Set.of(MONITORS);
    };
  }
}
