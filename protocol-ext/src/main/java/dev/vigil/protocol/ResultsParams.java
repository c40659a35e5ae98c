package dev.vigil.protocol;

import org.eclipse.lsp4j.TextDocumentIdentifier;

/** Names an open document. */
public record ResultsParams(TextDocumentIdentifier textDocument) {}
