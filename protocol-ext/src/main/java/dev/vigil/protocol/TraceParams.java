package dev.vigil.protocol;

import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.jspecify.annotations.Nullable;

/**
 * Names a finding by its id, or else by a position on its line.
 *
 * @param id a diagnostic's {@code data.id}
 */
public record TraceParams(
    TextDocumentIdentifier textDocument, @Nullable String id, @Nullable Position position) {}
