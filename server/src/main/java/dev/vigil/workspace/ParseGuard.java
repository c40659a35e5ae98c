package dev.vigil.workspace;

import dev.vigil.workspace.engine.Event;
import dev.vigil.workspace.link.ObjectFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Stands around the parse of a file that is wanted only for linking, so that the front knows whom
 * to blame for a crash, and a failure costs no more than the link.
 */
@FunctionalInterface
public interface ParseGuard {
  @FunctionalInterface
  interface Parse {
    ObjectFile run() throws IOException;
  }

  Optional<ObjectFile> run(Path file, Parse parse);

  /** Declines the avoided files, which have brought an engine down. */
  static ParseGuard of(
      Analyser analyser,
      Configuration configuration,
      Collection<String> avoided,
      Consumer<Event> events) {
    return (file, parse) -> {
      if (avoided.contains(file.toString())) {
        return Optional.empty();
      }
      Event.Started job = analyser.startDeep(file, configuration.of(file), Event.Started.LINKING);
      events.accept(job);
      try {
        return Optional.of(parse.run());
      } catch (IOException | RuntimeException | StackOverflowError e) {
        System.err.println("vigil: cannot link with " + file + ": " + e);
        return Optional.empty();
      } finally {
        events.accept(new Event.Ended(job.file(), job.job()));
      }
    };
  }
}
