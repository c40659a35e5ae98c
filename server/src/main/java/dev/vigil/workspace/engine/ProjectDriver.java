package dev.vigil.workspace.engine;

import dev.vigil.report.FileResult;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks an editor's folders as they are saved, as {@code check --whole-program} does and with the
 * same cache. It has an engine of its own for as long as it runs, and leaves one core free, so open
 * documents never wait for it.
 */
public final class ProjectDriver implements AutoCloseable {
  private static final Choices CHOICES =
      new Choices(Set.of(), Set.of(), List.of(), null, List.of(), null, true, Set.of());

  /** Told on the thread that runs the check. */
  public interface Listener {
    void result(FileResult result, int done, int total);
  }

  private final Supplier<Engine> engines;
  private final Optional<CachePlace> cache;
  private @Nullable Engine engine;
  private boolean closed;

  public ProjectDriver(Supplier<Engine> engines, Optional<CachePlace> cache) {
    this.engines = engines;
    this.cache = cache;
  }

  /**
   * Returns when all the files have their results.
   *
   * @throws CancellationException if it is closed meanwhile
   */
  public void check(List<String> folders, Listener listener)
      throws IOException, InterruptedException {
    int threads = Math.max(1, Runtime.getRuntime().availableProcessors() - 1);
    try (BatchDriver driver = new BatchDriver(this::startEngine)) {
      for (String folder : folders) {
        Request.Options options =
            new Request.Options(
                folder,
                List.of(folder),
                null,
                List.of(),
                CHOICES,
                threads,
                cache.orElse(null),
                List.of(),
                false);
        List<String> files = driver.discover(options).files();
        AtomicInteger done = new AtomicInteger();
        driver.check(
            options,
            files,
            files,
            result -> listener.result(result, done.incrementAndGet(), files.size()));
      }
    }
  }

  private synchronized Engine startEngine() {
    if (closed) {
      throw new CancellationException();
    }
    engine = engines.get();
    return engine;
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (engine != null) {
      engine.close();
    }
  }
}
