package dev.vigil.cli;

import dev.vigil.report.Display;
import dev.vigil.workspace.engine.CachePlace;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Where a command runs and writes.
 *
 * @param standard whether the streams are the process's own, and so may be a terminal
 */
public record Console(
    Path directory,
    OutputStream out,
    PrintStream err,
    boolean standard,
    Optional<CachePlace> cache) {
  void complain(String message) {
    err.println("vigil: " + Display.harmless(message));
  }

  String absolute(Path path) {
    return directory.resolve(path).normalize().toString();
  }
}
