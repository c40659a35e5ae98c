package dev.vigil.lsp;

import dev.vigil.protocol.FileStatus;
import dev.vigil.protocol.Trace;
import dev.vigil.protocol.TraceParams;
import dev.vigil.protocol.VigilClient;
import dev.vigil.report.Exploration;
import dev.vigil.report.FileResult;
import dev.vigil.report.Finding;
import dev.vigil.source.Location;
import dev.vigil.source.SourceText;
import dev.vigil.workspace.engine.CachePlace;
import dev.vigil.workspace.engine.EditorDriver;
import dev.vigil.workspace.engine.Engine;
import dev.vigil.workspace.engine.ProjectDriver;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/**
 * The editor's documents and folders between initialisation and shutdown. Confined to one thread.
 */
final class Session {
  final EditorDriver driver;
  final ProjectCheck project;
  private final Abilities abilities;
  private final Encoding encoding;
  private final Actions actions;
  private final MarkWatch marks;
  private final Map<String, Document> documents = new LinkedHashMap<>();
  private final Set<String> folders = new LinkedHashSet<>();
  private final Publisher publisher;
  private final Optional<CachePlace> cache;

  Session(
      VigilClient client,
      Abilities abilities,
      Supplier<Engine> engines,
      Optional<CachePlace> cache,
      Executor thread) {
    this.abilities = abilities;
    this.cache = cache;
    this.encoding = abilities.encoding();
    Reviews reviews = new Reviews(documents);
    this.publisher = new Publisher(client, abilities, documents, reviews, thread);
    this.marks = new MarkWatch(client, reviews, publisher, thread);
    this.actions = new Actions(client, abilities, documents, new TriageActions(folders, marks));
    this.driver = new EditorDriver(engines, thread, publisher);
    this.project =
        new ProjectCheck(() -> new ProjectDriver(engines, cache), folders, publisher, thread);
  }

  void changeFolders(List<String> addedUris, List<String> removedUris) {
    removedUris.forEach(uri -> Uris.file(uri).ifPresent(folders::remove));
    addedUris.forEach(uri -> Uris.file(uri).ifPresent(folders::add));
    driver.folders(List.copyOf(folders), cache);
    project.changedOnDisk();
  }

  void open(TextDocumentItem item) {
    Uris.file(item.getUri())
        .ifPresent(
            file -> {
              Document opened =
                  new Document(item.getUri(), file, item.getVersion(), item.getText());
              Optional.ofNullable(documents.put(file, opened)).ifPresent(Document::close);
              driver.edit(file, item.getText());
            });
  }

  void change(DidChangeTextDocumentParams params) {
    document(params.getTextDocument().getUri())
        .ifPresent(
            document -> {
              document.change(
                  params.getTextDocument().getVersion(), params.getContentChanges(), encoding);
              driver.edit(document.file, document.text.text());
              document.wake();
            });
  }

  void close(String uri) {
    document(uri)
        .ifPresent(
            document -> {
              documents.remove(document.file);
              driver.closeDocument(document.file);
              publisher.closed(document);
              document.close();
            });
  }

  /** Ends all waiting too, since every request must get an answer. */
  void end() {
    marks.stop();
    project.close();
    driver.close();
    documents.values().forEach(Document::close);
  }

  Optional<String> text(String uri) {
    return document(uri).map(document -> document.text.text());
  }

  Optional<FileStatus> status(String uri) {
    marks.look();
    return document(uri).map(document -> document.status);
  }

  /** Completes at once for a document that is not open. */
  CompletableFuture<Boolean> when(String uri, Predicate<Document> condition) {
    return document(uri)
        .map(document -> document.when(condition))
        .orElseGet(() -> CompletableFuture.completedFuture(false));
  }

  Optional<View> view(String uri) {
    return document(uri)
        .flatMap(
            document ->
                Optional.ofNullable(document.analysed)
                    .map(it -> new View(document, it, new Translator(documents, encoding))));
  }

  List<CodeLens> lenses(View view) {
    List<CodeLens> lenses = Lenses.of(view, abilities.commands());
    view.document().lenses = lenses;
    return lenses;
  }

  List<InlayHint> hints(View view, Range range) {
    List<InlayHint> hints = Lenses.hints(view);
    view.document().hints = hints;
    return hints.stream()
        .filter(hint -> range.getStart().getLine() <= hint.getPosition().getLine())
        .filter(hint -> hint.getPosition().getLine() <= range.getEnd().getLine())
        .toList();
  }

  Optional<Hover> hover(View view, Position position) {
    return Hovers.at(view, encoding.offset(view.text(), position), abilities.markdown());
  }

  List<Either<Command, CodeAction>> actions(View view, CodeActionParams params) {
    SourceText text = view.text();
    Location selection =
        text.location(
            encoding.offset(text, params.getRange().getStart()),
            encoding.offset(text, params.getRange().getEnd()));
    return actions.offer(view, selection, params.getContext().getOnly());
  }

  CompletableFuture<?> apply(Actions.Choice choice) {
    CompletableFuture<?> done = actions.apply(view(choice.uri()), choice);
    driver.changedOnDisk();
    project.changedOnDisk();
    return done;
  }

  /** State spaces are large, so the text is analysed once more with one, and then without. */
  CompletableFuture<Optional<Exploration>> explore(TextDocumentPositionParams params) {
    Document document = document(params.getTextDocument().getUri()).orElse(null);
    if (document == null) {
      return CompletableFuture.completedFuture(Optional.empty());
    }
    SourceText text = document.text;
    int version = document.version;
    driver.explore(
        document.file, text.text(), text.lineAt(encoding.offset(text, params.getPosition())));
    return document
        .when(it -> it.version != version || it.isComplete() || exploration(it).isPresent())
        .thenApply(
            isOpen -> {
              if (!isOpen || document.version != version) {
                return Optional.empty();
              }
              Optional<Exploration> found = exploration(document);
              document.analysed = null;
              driver.edit(document.file, text.text());
              return found;
            });
  }

  private static Optional<Exploration> exploration(Document document) {
    return document.result().flatMap(it -> it.conclusions().explorations().stream().findFirst());
  }

  Optional<Trace> trace(TraceParams params) {
    return document(params.textDocument().getUri())
        .flatMap(document -> finding(document, params))
        .map(new Translator(documents, encoding)::trace);
  }

  private Optional<Finding> finding(Document document, TraceParams params) {
    Stream<Finding> findings =
        document.result().stream()
            .flatMap(result -> result.findings().stream())
            .map(FileResult.Rated::finding);
    Position position = params.position();
    if (params.id() != null || position == null) {
      return findings.filter(finding -> finding.id().equals(params.id())).findFirst();
    }
    int offset = encoding.offset(document.text, position);
    Location cursor = document.text.location(offset, offset);
    return findings
        .filter(finding -> isOnLine(Translator.place(document, finding), cursor.line()))
        .min(
            Comparator.comparing(
                finding -> !contains(document, Translator.place(document, finding), offset)));
  }

  private static boolean isOnLine(Location range, int line) {
    return range.line() <= line && line <= range.endLine();
  }

  private static boolean contains(Document document, Location range, int offset) {
    return document.text.offset(range.line(), range.column()) <= offset
        && offset <= document.text.offset(range.endLine(), range.endColumn());
  }

  private Optional<Document> document(String uri) {
    return Uris.file(uri).map(documents::get);
  }
}
