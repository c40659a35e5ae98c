package dev.vigil.lsp;

import dev.vigil.workspace.engine.CachePlace;
import java.util.Optional;
import dev.vigil.protocol.VigilClient;
import dev.vigil.workspace.engine.Engine;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.eclipse.lsp4j.jsonrpc.Launcher;

/** One editor on a pair of streams. */
public final class Connection {
  private Connection() {}

  /** Returns the exit status when the editor asks for it, or is gone. */
  public static int serve(InputStream in, OutputStream out, Supplier<Engine> engines, Optional<CachePlace> cache) {
    Server server = new Server(engines, cache);
    Launcher<VigilClient> launcher =
        new Launcher.Builder<VigilClient>()
            .setLocalService(server)
            .setRemoteInterface(VigilClient.class)
            .setInput(new BufferedInputStream(in))
            .setOutput(new BufferedOutputStream(out))
            .setExecutorService(
                Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory()))
            .create();
    server.connect(launcher.getRemoteProxy());
    Future<?> listening = launcher.startListening();
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              try {
                listening.get();
              } catch (ExecutionException | InterruptedException e) {
                System.err.println("vigil: lost the editor: " + e);
              }
              server.exit();
            });
    return server.awaitExit();
  }
}
