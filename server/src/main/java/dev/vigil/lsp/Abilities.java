package dev.vigil.lsp;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.vigil.protocol.VigilClient;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.GeneralClientCapabilities;
import org.eclipse.lsp4j.WindowClientCapabilities;
import org.jspecify.annotations.Nullable;

/** What the client said that it can do. */
record Abilities(Encoding encoding, boolean progress, boolean status) {
  static Abilities of(@Nullable ClientCapabilities announced) {
    Optional<ClientCapabilities> client = Optional.ofNullable(announced);
    return new Abilities(
        Encoding.choose(
            client
                .map(ClientCapabilities::getGeneral)
                .map(GeneralClientCapabilities::getPositionEncodings)
                .orElse(List.of())),
        client
            .map(ClientCapabilities::getWindow)
            .map(WindowClientCapabilities::getWorkDoneProgress)
            .orElse(false),
        client.map(ClientCapabilities::getExperimental).orElse(null) instanceof JsonObject members
            && new JsonPrimitive(true).equals(members.get(VigilClient.STATUS_CAPABILITY)));
  }
}
