package dev.vigil.lsp;

import dev.vigil.report.Display;
import dev.vigil.report.FileResult;
import dev.vigil.report.FileResult.Rated;
import dev.vigil.report.Report;
import dev.vigil.report.Review.Judgement;
import dev.vigil.source.Location;
import dev.vigil.source.SavedTexts;
import dev.vigil.source.SourceText;
import dev.vigil.triage.Folding;
import dev.vigil.triage.Suppression;
import dev.vigil.triage.Triage;
import dev.vigil.triage.mark.MarkStore;
import dev.vigil.workspace.engine.Event;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Puts what the engine says of the open documents through {@link Triage}. That needs no analysis,
 * so a mark takes effect at once.
 */
final class Reviews {
  private static final int LISTED = 8;

  private final Map<String, Document> documents;
  private MarkStore marks = new MarkStore();

  Reviews(Map<String, Document> documents) {
    this.documents = documents;
  }

  /** Sets what the document shows and hides, and says whether either has changed. */
  boolean review(Document document, Event.Analysed raw) {
    SavedTexts saved = new SavedTexts();
    Triage triage = new Triage(marks, file -> text(file, saved));
    FileResult result = Folding.of(List.of(triage.judge(raw.result()))).getFirst();
    if (raw.complete() && hasComments(document)) {
      // A comment here may be for a path that starts in another document.
      for (Document other : documents.values()) {
        Optional.ofNullable(other.unreviewed).map(Event.Analysed::result).ifPresent(triage::judge);
      }
      result = triage.withIdleComments(result);
    }
    List<Rated> shown = new ArrayList<>();
    List<Rated> hidden = new ArrayList<>();
    for (Rated rated : result.findings()) {
      (rated.review().isShown() ? shown : hidden).add(rated);
    }
    result = result.withFindings(shown);
    boolean changed = document.analysed == null || !result.equals(document.analysed.result());
    document.unreviewed = raw;
    document.hidden = hidden;
    document.analysed =
        new Event.Analysed(
            result, raw.revision(), raw.complete(), raw.waiting(), raw.preferences());
    return changed;
  }

  static boolean hasComments(Document document) {
    return Suppression.mayBeIn(document.text);
  }

  /** Reads the marks again if any has changed on disk, and says whether one had. */
  boolean reloadMarks() {
    boolean stale = marks.isStale();
    if (stale) {
      marks = new MarkStore();
    }
    return stale;
  }

  /** Such as "2 findings in the open files: a.c:5, a.c:9". */
  String covered(Predicate<Judgement> byMark) {
    List<String> places = new ArrayList<>();
    for (Document document : documents.values()) {
      for (Rated rated : document.findings()) {
        if (rated.review().judgements().stream().anyMatch(byMark)) {
          Location at = rated.finding().location();
          places.add(Display.harmless(new File(at.file()).getName()) + ":" + at.line());
        }
      }
    }
    String listed = String.join(", ", places.subList(0, Math.min(places.size(), LISTED)));
    return Report.count(places.size(), "finding")
        + " in the open files"
        + (places.isEmpty() ? "" : ": " + listed + (places.size() > LISTED ? ", ..." : ""));
  }

  private Optional<SourceText> text(String file, SavedTexts saved) {
    Document open = documents.get(file);
    return open != null ? Optional.of(open.text) : saved.of(file);
  }
}
