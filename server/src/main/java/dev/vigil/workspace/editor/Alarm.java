package dev.vigil.workspace.editor;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.vigil.workspace.Workspace;
import java.time.Duration;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;

/** A thread that runs tasks after a delay, until it is closed. */
final class Alarm implements AutoCloseable {
  private final ScheduledThreadPoolExecutor executor =
      new ScheduledThreadPoolExecutor(
          1, Workspace.DEEP_STACKS, new ThreadPoolExecutor.DiscardPolicy());

  void after(Duration delay, Runnable task) {
    var _ = executor.schedule(() -> run(task), delay.toNanos(), NANOSECONDS);
  }

  /**
   * The executor would keep a failure to itself, and whoever awaits the task would wait for ever.
   */
  private static void run(Runnable task) {
    try {
      task.run();
    } catch (RuntimeException | Error failure) {
      Thread thread = Thread.currentThread();
      thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
    }
  }

  @Override
  public void close() {
    executor.shutdownNow();
  }
}
