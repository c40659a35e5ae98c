package dev.vigil.protocol;

import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.services.LanguageClient;

/** The notifications that Vigil sends beyond the standard ones. */
public interface VigilClient extends LanguageClient {
  /** The member of a client's experimental capabilities that asks for {@link #status}. */
  String STATUS_CAPABILITY = "vigilStatus";

  @JsonNotification("vigil/status")
  void status(FileStatus status);
}
