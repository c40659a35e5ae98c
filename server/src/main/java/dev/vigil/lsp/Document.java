package dev.vigil.lsp;

import dev.vigil.protocol.FileStatus;
import dev.vigil.report.FileResult;
import dev.vigil.source.SourceText;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.jspecify.annotations.Nullable;

/** A document that the editor has open. */
final class Document {
  /** As the client spells it. */
  final String uri;

  final String file;
  int version;
  SourceText text;

  /** For this very text; null until it has been analysed. */
  @Nullable FileResult result;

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
    result = null;
  }

  boolean isAnalysing() {
    return status != null && status.state().equals(FileStatus.ANALYSING);
  }
}
