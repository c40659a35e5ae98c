package dev.vigil.cli;

import dev.vigil.workspace.engine.CachePlace;
import dev.vigil.workspace.engine.EngineProcess;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.Path;
import java.util.List;

/** The front process. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    Console console =
        new Console(
            Path.of("").toAbsolutePath(),
            new FileOutputStream(FileDescriptor.out),
            System.err,
            true,
            CachePlace.ofUser(System.getenv()));
    // Results and the protocol own stdout, so that a stray print can do them no harm.
    System.setOut(System.err);
    System.exit(VigilCommand.run(List.of(arguments), console, EngineProcess::start));
  }
}
