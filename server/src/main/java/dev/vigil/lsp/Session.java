package dev.vigil.lsp;

import dev.vigil.protocol.FileStatus;
import dev.vigil.protocol.Trace;
import dev.vigil.protocol.TraceParams;
import dev.vigil.protocol.VigilClient;
import dev.vigil.report.FileResult;
import dev.vigil.report.Finding;
import dev.vigil.source.Location;
import dev.vigil.workspace.engine.EditorDriver;
import dev.vigil.workspace.engine.Engine;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextDocumentItem;

/**
 * The editor's documents and folders between initialisation and shutdown. Confined to one thread.
 */
final class Session {
  final EditorDriver driver;
  private final Encoding encoding;
  private final Map<String, Document> documents = new LinkedHashMap<>();
  private final Set<String> folders = new LinkedHashSet<>();
  private final Publisher publisher;

  Session(VigilClient client, Abilities abilities, Supplier<Engine> engines, Executor thread) {
    this.encoding = abilities.encoding();
    this.publisher = new Publisher(client, abilities, documents, thread);
    this.driver = new EditorDriver(engines, thread, publisher);
  }

  void changeFolders(List<String> addedUris, List<String> removedUris) {
    removedUris.forEach(uri -> Uris.file(uri).ifPresent(folders::remove));
    addedUris.forEach(uri -> Uris.file(uri).ifPresent(folders::add));
    driver.folders(List.copyOf(folders));
  }

  void open(TextDocumentItem item) {
    Uris.file(item.getUri())
        .ifPresent(
            file -> {
              documents.put(
                  file, new Document(item.getUri(), file, item.getVersion(), item.getText()));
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
            });
  }

  void close(String uri) {
    document(uri)
        .ifPresent(
            document -> {
              documents.remove(document.file);
              driver.closeDocument(document.file);
              publisher.closed(document);
            });
  }

  Optional<FileStatus> status(String uri) {
    return document(uri).map(document -> document.status);
  }

  Optional<Trace> trace(TraceParams params) {
    return document(params.textDocument().getUri())
        .flatMap(document -> finding(document, params))
        .map(new Translator(documents, encoding)::trace);
  }

  private Optional<Finding> finding(Document document, TraceParams params) {
    Stream<Finding> findings =
        Optional.ofNullable(document.result).stream()
            .flatMap(result -> result.findings().stream())
            .map(FileResult.Rated::finding);
    Position position = params.position();
    if (params.id() != null || position == null) {
      return findings.filter(finding -> finding.id().equals(params.id())).findFirst();
    }
    int offset = encoding.offset(document.text, position);
    Location cursor = document.text.location(offset, offset);
    return findings
        .filter(finding -> isOnLine(Translator.place(document.file, finding), cursor.line()))
        .min(
            Comparator.comparing(
                finding -> !contains(document, Translator.place(document.file, finding), offset)));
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
