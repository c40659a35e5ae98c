package dev.vigil.lsp;

import dev.vigil.protocol.FileStatus;
import dev.vigil.report.FileResult;
import dev.vigil.source.SourceText;
import dev.vigil.workspace.engine.Event;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.jspecify.annotations.Nullable;

/** A document that the editor has open. */
final class Document {
  private record Waiter(Predicate<Document> condition, CompletableFuture<Boolean> done) {}

  private final List<Waiter> waiters = new ArrayList<>();

  /** As the client spells it. */
  final String uri;

  final String file;
  int version;
  SourceText text;

  /** For this very text; null until it has been analysed. */
  Event.@Nullable Analysed analysed;

  /** The latest result as the engine gave it, which may be for older text. */
  Event.@Nullable Analysed unreviewed;

  /** The findings that comments and marks have taken out of {@link #analysed}. */
  List<FileResult.Rated> hidden = List.of();

  /** What the client was last given for this text; null if it is bound to ask. */
  @Nullable List<CodeLens> lenses;

  @Nullable List<InlayHint> hints;

  /** What was last published for this text. */
  @Nullable List<Diagnostic> diagnostics;

  /** Those of the latest result, which stay on show while newer text is analysed. */
  List<Remark> remarks = List.of();

  /** What the client was last told. */
  @Nullable FileStatus status;

  Document(String uri, String file, int version, String text) {
    this.uri = uri;
    this.file = file;
    this.version = version;
    this.text = new SourceText(Path.of(file), text);
  }

  void change(int newVersion, List<TextDocumentContentChangeEvent> changes, Encoding encoding) {
    for (TextDocumentContentChangeEvent change : changes) {
      String changed = change.getText();
      if (change.getRange() != null) {
        int start = encoding.offset(text, change.getRange().getStart());
        int end = Math.max(start, encoding.offset(text, change.getRange().getEnd()));
        changed = text.text().substring(0, start) + changed + text.text().substring(end);
      }
      text = new SourceText(Path.of(file), changed);
    }
    version = newVersion;
    analysed = null;
    lenses = null;
    hints = null;
    diagnostics = null;
  }

  Optional<FileResult> result() {
    return Optional.ofNullable(analysed).map(Event.Analysed::result);
  }

  /** Those of this very text, shown or hidden. */
  List<FileResult.Rated> findings() {
    return result().stream()
        .flatMap(result -> Stream.concat(result.findings().stream(), hidden.stream()))
        .sorted(Comparator.comparing(rated -> rated.finding().location()))
        .toList();
  }

  boolean isComplete() {
    return analysed != null && analysed.complete() && !isAnalysing();
  }

  /** Completes once the condition holds, or the document is closed. */
  CompletableFuture<Boolean> when(Predicate<Document> condition) {
    Waiter waiter = new Waiter(condition, new CompletableFuture<>());
    waiters.add(waiter);
    wake();
    return waiter.done();
  }

  void wake() {
    for (Waiter waiter : List.copyOf(waiters)) {
      if (waiter.condition().test(this)) {
        waiter.done().complete(true);
      }
    }
    waiters.removeIf(waiter -> waiter.done().isDone());
  }

  void close() {
    List.copyOf(waiters).forEach(waiter -> waiter.done().complete(false));
  }

  boolean isAnalysing() {
    return status != null && status.state().equals(FileStatus.ANALYSING);
  }
}
