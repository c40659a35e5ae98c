package dev.vigil.cli;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.Duration;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Shows that a long run is alive: a bar on a terminal, and a line now and then in a log. */
final class Progress implements AutoCloseable {
  private static final long BAR_DELAY = SECONDS.toNanos(2);
  private static final long LINE_INTERVAL = SECONDS.toNanos(30);
  private static final int BAR_WIDTH = 78;

  private final int total;
  private final Console console;
  private long lastShown = System.nanoTime();
  private int done;
  private @Nullable ProgressBar bar;

  Progress(int total, Console console) {
    this.total = total;
    this.console = console;
  }

  void step() {
    done++;
    long silence = System.nanoTime() - lastShown;
    if (bar != null) {
      bar.stepTo(done);
    } else if (done < total && silence > BAR_DELAY && isTerminal()) {
      bar =
          new ProgressBarBuilder()
              .setTaskName("Checking")
              .setInitialMax(total)
              .startsFrom(done, Duration.ofNanos(silence))
              .setStyle(ProgressBarStyle.ASCII)
              .setConsumer(new ConsoleProgressBarConsumer(console.err(), BAR_WIDTH))
              .setUpdateIntervalMillis(250)
              .clearDisplayOnFinish()
              .build();
    } else if (done < total && silence > LINE_INTERVAL) {
      console.complain("checked " + done + " of " + total + " files");
      lastShown += silence;
    }
  }

  private boolean isTerminal() {
    java.io.Console terminal = console.standard() ? System.console() : null;
    return terminal != null && terminal.isTerminal();
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
    }
  }
}
