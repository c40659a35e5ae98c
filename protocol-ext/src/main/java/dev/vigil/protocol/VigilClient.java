package dev.vigil.protocol;

import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.services.LanguageClient;

/** The notifications that Vigil sends beyond the standard ones. */
public interface VigilClient extends LanguageClient {
  /** The member of a client's experimental capabilities that asks for {@link #status}. */
  String STATUS_CAPABILITY = "vigilStatus";

  /** The member that says that a client has the two commands below, which lenses then run. */
  String COMMANDS_CAPABILITY = "vigilCommands";

  /** Shows the hover at a {@code TextDocumentPositionParams}. */
  String EXPLAIN_COMMAND = "vigil.explain";

  /** Shows the explorer for a {@code TextDocumentPositionParams}. */
  String EXPLORE_COMMAND = "vigil.explore";

  @JsonNotification("vigil/status")
  void status(FileStatus status);
}
