package dev.vigil.protocol;

import org.eclipse.lsp4j.TextDocumentIdentifier;

/**
 * Asks for the status of an open document.
 *
 * @param settled answer only when every edit sent so far, and every change on disk, is analysed
 */
public record FileStatusParams(TextDocumentIdentifier textDocument, boolean settled) {}
