package dev.vigil.lsp;

import static dev.vigil.report.Report.count;
import static java.util.stream.Collectors.groupingBy;

import dev.vigil.protocol.FileStatus;
import dev.vigil.protocol.VigilClient;
import dev.vigil.report.FileResult;
import dev.vigil.report.FileResult.Outcome;
import dev.vigil.workspace.engine.EditorDriver;
import dev.vigil.workspace.engine.Event;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.PublishDiagnosticsParams;

/** Tells the client what the engine reports: diagnostics, status, progress and the log. */
final class Publisher implements EditorDriver.Listener {
  private final VigilClient client;
  private final Abilities abilities;
  private final Map<String, Document> documents;
  private final Reviews reviews;
  private final WorkProgress progress;

  /** What open documents have to say, about themselves and about what they depend on. */
  private Map<String, List<Remark>> remarksByFile = Map.of();

  /** What the last check of the project found in each file. An open one shows its own instead. */
  private final Map<String, List<FileResult.Rated>> savedFindings = new HashMap<>();

  private String projectActivity = "";
  private boolean linking;

  Publisher(
      VigilClient client,
      Abilities abilities,
      Map<String, Document> documents,
      Reviews reviews,
      Executor thread) {
    this.reviews = reviews;
    this.client = client;
    this.abilities = abilities;
    this.documents = documents;
    this.progress = new WorkProgress(client, thread);
  }

  @Override
  public void analysing(String file) {
    Document document = Objects.requireNonNull(documents.get(file));
    document.diagnostics = null;
    tell(document, Statuses.analysing(document));
  }

  @Override
  public void analysed(Event.Analysed raw) {
    Document document = Objects.requireNonNull(documents.get(raw.result().file()));
    reviews.review(document, raw);
    Event.Analysed analysed = Objects.requireNonNull(document.analysed);
    FileResult result = analysed.result();
    document.remarks = Remark.of(result);
    publishWithChangedRemarks(document.file);
    refresh(new View(document, analysed, new Translator(documents, abilities.encoding())));
    FileStatus status = Statuses.of(document, result, analysed.complete());
    tell(document, status);
    if (analysed.complete()) {
      client.logMessage(
          new MessageParams(
              MessageType.Log,
              document.file + " (version " + document.version + "): " + status.message()));
    }
    reviewAgain(other -> !other.equals(document) && Reviews.hasComments(other));
    document.wake();
  }

  /** For when marks, or the findings that a document's comments may be for, have changed. */
  void reviewAgain(Predicate<Document> concerned) {
    for (Document document : documents.values()) {
      if (document.analysed != null
          && concerned.test(document)
          && reviews.review(document, Objects.requireNonNull(document.unreviewed))) {
        FileResult result = document.result().orElseThrow();
        document.remarks = Remark.of(result);
        publishWithChangedRemarks(document.file);
        if (!document.isAnalysing()) {
          tell(document, Statuses.of(document, result, true));
        }
      }
    }
  }

  private void refresh(View view) {
    Document document = view.document();
    if (abilities.refreshesLenses()
        && document.lenses != null
        && !document.lenses.equals(Lenses.of(view, abilities.commands()))) {
      document.lenses = null;
      var _ = client.refreshCodeLenses();
    }
    if (abilities.refreshesHints()
        && document.hints != null
        && !document.hints.equals(Lenses.hints(view))) {
      document.hints = null;
      var _ = client.refreshInlayHints();
    }
  }

  @Override
  public void linking(boolean running) {
    linking = running;
    showProgress();
  }

  @Override
  public void log(String message) {
    client.logMessage(new MessageParams(MessageType.Warning, message));
  }

  /**
   * @param activity empty when it is over
   */
  void checkingProject(String activity) {
    projectActivity = activity;
    showProgress();
  }

  /**
   * @param isAll whether other files have no findings, rather than none so far
   */
  void listSaved(Map<String, List<FileResult.Rated>> findings, boolean isAll) {
    Set<String> files = new HashSet<>(findings.keySet());
    if (isAll) {
      files.addAll(savedFindings.keySet());
    }
    Translator translator = new Translator(documents, abilities.encoding());
    for (String file : files) {
      List<FileResult.Rated> now = findings.get(file);
      List<FileResult.Rated> before =
          now == null ? savedFindings.remove(file) : savedFindings.put(file, now);
      if (!Objects.equals(before, now) && !documents.containsKey(file)) {
        publish(file, translator);
      }
    }
  }

  /** Call once the document is no longer among the open ones. */
  void closed(Document document) {
    client.publishDiagnostics(new PublishDiagnosticsParams(document.uri, List.of()));
    if (!document.remarks.isEmpty()
        || remarksByFile.containsKey(document.file)
        || savedFindings.containsKey(document.file)) {
      publishWithChangedRemarks(document.file);
    }
    showProgress();
  }

  private void publishWithChangedRemarks(String file) {
    Map<String, List<Remark>> before = remarksByFile;
    remarksByFile =
        documents.values().stream()
            .flatMap(document -> document.remarks.stream())
            .distinct()
            .collect(groupingBy(Remark::file));
    Translator translator = new Translator(documents, abilities.encoding());
    publish(file, translator);
    Set<String> others = new HashSet<>(before.keySet());
    others.addAll(remarksByFile.keySet());
    others.remove(file);
    for (String other : others) {
      if (!Objects.equals(before.get(other), remarksByFile.get(other))) {
        publish(other, translator);
      }
    }
  }

  private void publish(String file, Translator translator) {
    List<Diagnostic> diagnostics = new ArrayList<>();
    List<Remark> remarks = remarksByFile.getOrDefault(file, List.of());
    Document document = documents.get(file);
    if (document == null) {
      savedFindings
          .getOrDefault(file, List.of())
          .forEach(rated -> diagnostics.add(translator.finding(file, rated)));
    } else {
      Event.Analysed analysed = document.analysed;
      if (analysed == null) {
        return;
      }
      FileResult result = analysed.result();
      diagnostics.addAll(translator.diagnostics(result));
      Event.Preferences preferences = analysed.preferences();
      if (abilities.verdictHints() || (preferences != null && preferences.verdictHints())) {
        diagnostics.addAll(translator.verdicts(new View(document, analysed, translator)));
      }
      if (result.outcome() == Outcome.ANALYSED) {
        // What other documents know of this one may be about older text.
        remarks = document.remarks.stream().filter(remark -> remark.file().equals(file)).toList();
      }
    }
    remarks.forEach(remark -> diagnostics.add(translator.remark(remark)));
    if (!abilities.paths()) {
      diagnostics.forEach(diagnostic -> diagnostic.setRelatedInformation(null));
    }
    if (document != null) {
      if (diagnostics.equals(document.diagnostics)) {
        return;
      }
      document.diagnostics = diagnostics;
    }
    client.publishDiagnostics(
        new PublishDiagnosticsParams(
            translator.uri(file), diagnostics, document == null ? null : document.version));
  }

  private void tell(Document document, FileStatus status) {
    if (abilities.status() && !status.equals(document.status)) {
      client.status(status);
    }
    document.status = status;
    showProgress();
  }

  private void showProgress() {
    if (abilities.progress()) {
      List<Document> busy = documents.values().stream().filter(Document::isAnalysing).toList();
      progress.update(
          switch (busy.size()) {
            case 0 -> linking ? "following calls into other files" : projectActivity;
            case 1 -> "analysing " + Inert.line(Statuses.name(busy.getFirst().file));
            default -> "analysing " + count(busy.size(), "file");
          });
    }
  }
}
