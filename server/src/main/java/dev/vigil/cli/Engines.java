package dev.vigil.cli;

import dev.vigil.workspace.engine.Engine;
import dev.vigil.workspace.engine.Request;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts engines, the first perhaps ahead of need, so that both processes warm up together. */
final class Engines implements Supplier<Engine>, AutoCloseable {
  private final Supplier<Engine> starter;
  private @Nullable Engine early;

  Engines(Supplier<Engine> starter) {
    this.starter = starter;
  }

  void startEarly(boolean forEditor) {
    early = starter.get();
    if (forEditor) {
      early.send(new Request.WarmUp());
    }
  }

  @Override
  public synchronized Engine get() {
    Engine engine = early;
    early = null;
    return engine != null ? engine : starter.get();
  }

  @Override
  public void close() {
    if (early != null) {
      early.close();
    }
  }
}
