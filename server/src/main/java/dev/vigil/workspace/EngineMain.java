package dev.vigil.workspace;

import dev.vigil.workspace.engine.Channel;
import dev.vigil.workspace.engine.Request;
import dev.vigil.workspace.engine.Scratch;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** The engine process: a {@link Workspace} on stdin and stdout, which ends when its front does. */
public final class EngineMain {
  private EngineMain() {}

  /** The one argument is the folder for temporary files. */
  public static void main(String[] arguments) {
    Channel channel =
        new Channel(
            new FileInputStream(FileDescriptor.in), new FileOutputStream(FileDescriptor.out));
    System.setOut(System.err);
    // With a thread gone, some work would never end. The front knows how to recover from a death.
    Thread.setDefaultUncaughtExceptionHandler(
        (_, failure) -> {
          failure.printStackTrace(System.err);
          Runtime.getRuntime().halt(1);
        });
    Workspace workspace = new Workspace();
    Thread.ofPlatform().daemon().start(() -> forwardEvents(workspace, channel));
    // This thread only reads, so that it sees the front go even if a request is stuck.
    Executor requests = Executors.newSingleThreadExecutor(Workspace.DEEP_STACKS);
    Scratch scratch = new Scratch(Path.of(arguments[0]));
    Thread.ofPlatform().daemon().start(scratch::removeAbandoned);
    try (FileChannel _ = scratch.claim()) {
      while (true) {
        Request request = channel.read(Request.class);
        requests.execute(() -> workspace.send(request));
      }
    } catch (IOException frontIsGone) {
      ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
      scratch.remove();
      Runtime.getRuntime().halt(0);
    }
  }

  private static void forwardEvents(Workspace workspace, Channel channel) {
    try {
      while (true) {
        channel.write(workspace.receive());
      }
    } catch (IOException | InterruptedException frontIsGone) {
      // The reading thread sees it too, and cleans up.
    }
  }
}
