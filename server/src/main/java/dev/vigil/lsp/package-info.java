/** The language server: a thin adapter over the engine, and the only part that knows LSP. */
@NullMarked
package dev.vigil.lsp;

import org.jspecify.annotations.NullMarked;
