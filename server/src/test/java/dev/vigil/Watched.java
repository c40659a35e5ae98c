package dev.vigil;

import dev.vigil.workspace.Workspace;
import dev.vigil.workspace.engine.CachePlace;
import dev.vigil.workspace.engine.Engine;
import dev.vigil.workspace.engine.Event;
import dev.vigil.workspace.engine.Request;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Runs commands with a cache, and notes which files they work on. */
public final class Watched {
  /** The names of those that the last run gave to the deep analyses. */
  public final Set<String> analysed = new TreeSet<>();

  /** The files that clang read in the last run, once for each time. */
  public final List<String> parsed = new ArrayList<>();

  private final Path root;
  private final Optional<CachePlace> cache;

  public Watched(Path root, Optional<CachePlace> cache) {
    this.root = root;
    this.cache = cache;
  }

  public Run run(String... arguments) throws InterruptedException {
    // Nothing is kept of a file that may have been written while it was read.
    Thread.sleep(40);
    analysed.clear();
    parsed.clear();
    return Run.of(this::engine, cache, root, List.of(arguments));
  }

  private Engine engine() {
    Workspace real = new Workspace();
    return new Engine() {
      @Override
      public void send(Request request) {
        real.send(request);
      }

      @Override
      public Event receive() throws InterruptedException {
        Event event = real.receive();
        if (event instanceof Event.Started started && started.job() > 0) {
          analysed.add(String.valueOf(Path.of(started.file()).getFileName()));
        }
        if (event instanceof Event.Parsing(String file, boolean running) && running) {
          parsed.add(String.valueOf(Path.of(file).getFileName()));
        }
        return event;
      }

      @Override
      public void close() {
        real.close();
      }
    };
  }
}
