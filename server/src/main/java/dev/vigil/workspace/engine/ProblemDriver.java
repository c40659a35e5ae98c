package dev.vigil.workspace.engine;

import dev.vigil.report.Solution;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Has an engine solve condition files, one at a time, and replaces an engine that dies of one. */
public final class ProblemDriver implements AutoCloseable {
  private final Supplier<Engine> engines;
  private @Nullable Engine engine;

  public ProblemDriver(Supplier<Engine> engines) {
    this.engines = engines;
  }

  public Solution solve(Request.Solve request) throws InterruptedException {
    Engine running = engine != null ? engine : engines.get();
    engine = running;
    running.send(request);
    while (true) {
      Event event = running.receive();
      if (event instanceof Event.Solved(Solution solution)) {
        return solution;
      }
      if (event instanceof Event.Died died) {
        close();
        return Solution.failed(request.file(), "the search " + died.reason());
      }
    }
  }

  @Override
  public void close() {
    if (engine != null) {
      engine.close();
      engine = null;
    }
  }
}
