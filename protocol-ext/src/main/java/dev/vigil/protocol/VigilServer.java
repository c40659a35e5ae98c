package dev.vigil.protocol;

import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.eclipse.lsp4j.services.LanguageServer;
import org.jspecify.annotations.Nullable;

/** The requests that Vigil answers beyond the standard ones. */
public interface VigilServer extends LanguageServer {
  /** The path to a finding; null if there is no such finding in the document's current text. */
  @JsonRequest("vigil/trace")
  CompletableFuture<@Nullable Trace> trace(TraceParams params);

  /** Null if the document is not open. */
  @JsonRequest("vigil/fileStatus")
  CompletableFuture<@Nullable FileStatus> fileStatus(FileStatusParams params);

  /**
   * Waits until the document is analysed in full; null if it is not open, or is closed meanwhile.
   */
  @JsonRequest("vigil/results")
  CompletableFuture<@Nullable Results> results(ResultsParams params);

  /** For the function at a position; null if it has no state space, or the text changes. */
  @JsonRequest("vigil/explore")
  CompletableFuture<@Nullable Explorer> explore(TextDocumentPositionParams params);
}
