package dev.vigil.workspace.engine;

import dev.vigil.report.FileResult;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import dev.vigil.workspace.engine.Request.Options;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Sees a command-line run through. When the engine dies, the files that it was working on are tried
 * again one at a time, less each function that kills it. A file that does so elsewhere is skipped,
 * or keeps the monitors' result if it got that far.
 */
public final class BatchDriver implements AutoCloseable {
  /** An engine that keeps dying with no file to blame is broken, and restarts will not help. */
  static final int MAX_BLAMELESS_DEATHS = 3;

  private final Supplier<Engine> engines;
  private final Map<String, FileResult> unfinished = new HashMap<>();
  private final Casualties casualties = new Casualties(1);
  private List<String> all = List.of();
  private Engine engine;

  public BatchDriver(Supplier<Engine> engines) {
    this.engines = engines;
    this.engine = engines.get();
  }

  public Event.Discovered discover(Options options) throws IOException, InterruptedException {
    for (int deaths = 1; ; deaths++) {
      engine.send(new Request.Discover(options));
      switch (engine.receive()) {
        case Event.Discovered discovered -> {
          return discovered;
        }
        case Event.Died died -> {
          if (deaths == MAX_BLAMELESS_DEATHS) {
            throw new IOException("the search for files " + died.reason());
          }
          restart();
        }
        case Event other -> throw new IllegalStateException("unexpected " + other);
      }
    }
  }

  /**
   * Gives exactly one result for each file.
   *
   * @param linked the files among which C definitions are looked for
   */
  public void check(
      Options options, List<String> files, List<String> linked, Consumer<FileResult> results)
      throws InterruptedException {
    all = linked;
    Set<String> pending = new LinkedHashSet<>(files);
    int blamelessDeaths = 0;
    while (!pending.isEmpty()) {
      Optional<Event.Died> death = attempt(options, pending, results);
      if (death.isEmpty()) {
        return;
      }
      List<String> suspects = death.get().allSuspects();
      if (suspects.isEmpty() && ++blamelessDeaths == MAX_BLAMELESS_DEATHS) {
        pending.forEach(file -> results.accept(skipped(file, death.get())));
        return;
      }
      for (String suspect : suspects) {
        if (!pending.remove(suspect)) {
          continue;
        }
        if (death.get().conclusive()) {
          results.accept(salvaged(suspect, death.get()));
        } else {
          checkAlone(options, suspect, results);
        }
      }
    }
  }

  private void checkAlone(Options options, String file, Consumer<FileResult> results)
      throws InterruptedException {
    Optional<Event.Died> death;
    do {
      death = attempt(options, new LinkedHashSet<>(List.of(file)), results);
    } while (death.isPresent() && casualties.narrowsDown(file, death.get()));
    death.ifPresent(last -> results.accept(salvaged(file, last)));
  }

  /**
   * Removes from {@code pending} the files that get a result before the engine dies, if it does.
   */
  private Optional<Event.Died> attempt(
      Options options, Set<String> pending, Consumer<FileResult> results)
      throws InterruptedException {
    engine.send(casualties.request());
    engine.send(new Request.Check(options, List.copyOf(pending), all));
    while (!pending.isEmpty()) {
      Event event = engine.receive();
      if (event instanceof Event.Analysed analysed) {
        FileResult result = analysed.result();
        if (!analysed.complete()) {
          unfinished.put(result.file(), result);
        } else if (pending.remove(result.file())) {
          unfinished.remove(result.file());
          results.accept(result);
        }
      } else if (event instanceof Event.Died died) {
        restart();
        casualties.suspect(died);
        return Optional.of(died);
      }
    }
    return Optional.empty();
  }

  private void restart() {
    engine.close();
    engine = engines.get();
  }

  private FileResult salvaged(String file, Event.Died death) {
    FileResult monitors = unfinished.remove(file);
    return monitors == null ? skipped(file, death) : unverified(monitors, death.reason());
  }

  static FileResult unverified(FileResult monitors, String reason) {
    return monitors.withProblem(
        new Problem(
            Location.at(monitors.file(), 1, 1),
            "only the monitors' findings are known: the deeper analysis " + reason));
  }

  static FileResult skipped(String file, Event.Died death) {
    return FileResult.skipped(file, "the analysis " + death.reason());
  }

  @Override
  public void close() {
    engine.close();
  }
}
