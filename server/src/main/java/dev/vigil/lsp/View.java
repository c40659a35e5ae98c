package dev.vigil.lsp;

import dev.vigil.report.Conclusions;
import dev.vigil.report.FileResult;
import dev.vigil.source.Location;
import dev.vigil.source.SourceText;
import dev.vigil.workspace.engine.Event;
import org.eclipse.lsp4j.Range;

/**
 * An open document with what is known of its current text. Make one per request.
 *
 * @param analysed may be incomplete
 */
record View(Document document, Event.Analysed analysed, Translator translator) {
  SourceText text() {
    return document.text;
  }

  FileResult result() {
    return analysed.result();
  }

  Conclusions conclusions() {
    return analysed.result().conclusions();
  }

  /** Results about included text have no place in this document. */
  boolean holds(Location location) {
    return location.file().equals(document.file);
  }

  Range range(Location location) {
    return translator.range(location);
  }
}
