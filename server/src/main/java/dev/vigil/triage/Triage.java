package dev.vigil.triage;

import dev.vigil.report.FileResult;
import dev.vigil.report.FileResult.Rated;
import dev.vigil.report.Finding;
import dev.vigil.report.Review;
import dev.vigil.report.Review.Judgement;
import dev.vigil.source.FileKind;
import dev.vigil.source.Problem;
import dev.vigil.source.SourceText;
import dev.vigil.triage.mark.Mark;
import dev.vigil.triage.mark.MarkStore;
import dev.vigil.triage.mark.Marks;
import dev.vigil.triage.trace.FindingTrace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Applies comments and marks to results, and folds the sightings of one fault into one finding. The
 * editor and the command line agree because both come through here. Make one for each set of
 * results.
 */
public final class Triage {
  private final MarkStore marks;
  private final Suppressions suppressions;

  /**
   * Reads marks and texts only as it needs them.
   *
   * @param texts of the files as they were analysed
   */
  public Triage(MarkStore marks, Function<String, Optional<SourceText>> texts) {
    this.marks = marks;
    this.suppressions = new Suppressions(texts);
  }

  /** The result with a review of each finding, and with the marks that cannot be read. */
  public FileResult judge(FileResult result) {
    if (result.outcome() != FileResult.Outcome.ANALYSED) {
      return result;
    }
    List<Problem> errors = new ArrayList<>(result.errors());
    errors.addAll(marks.in(List.of(folder(result.file()))).errors());
    List<Rated> judged = new ArrayList<>();
    for (Rated rated : result.findings()) {
      List<Judgement> judgements = suppressions.of(rated.finding());
      for (Mark mark : marksOn(rated.finding(), result.file())) {
        judgements.add(mark.judgement());
      }
      judged.add(rated.reviewed(new Review(List.of(), judgements, false)));
    }
    return result.withFindings(judged).withErrors(errors);
  }

  /** Adds the comments that suppress nothing to the problems. Judge every result first. */
  public FileResult withIdleComments(FileResult result) {
    if (result.outcome() != FileResult.Outcome.ANALYSED
        || !FileKind.of(Path.of(result.file())).isSource()) {
      return result;
    }
    for (Problem fault : suppressions.faults(result.file(), result.analyses()).reversed()) {
      result = result.withProblem(fault);
    }
    return result;
  }

  /** All of the above for a whole run, in which each fault then has one finding. */
  public List<FileResult> review(List<FileResult> results) {
    List<FileResult> judged = new ArrayList<>();
    for (FileResult result : results) {
      judged.add(judge(result));
    }
    List<FileResult> reviewed = new ArrayList<>();
    for (FileResult result : Folding.of(judged)) {
      reviewed.add(withIdleComments(result));
    }
    return reviewed;
  }

  private List<Mark> marksOn(Finding finding, String input) {
    Marks nearby = marks.in(List.of(folder(input), folder(finding.location().file()))).marks();
    return nearby.isEmpty() ? List.of() : nearby.covering(FindingTrace.of(finding));
  }

  public static Path folder(String file) {
    return Path.of(file).resolveSibling("");
  }
}
