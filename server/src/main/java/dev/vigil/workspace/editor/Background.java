package dev.vigil.workspace.editor;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.vigil.workspace.Analyser;
import dev.vigil.workspace.engine.Event;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedCollection;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * Runs the deep analyses of open documents in the time that the monitors leave, and sends results
 * as they grow. What the user has just edited goes at once. The rest waits for a pause in the
 * typing and for a free core. Its state is under the lock of the {@link Scheduler}.
 */
final class Background {
  /** How long after an edit the functions that it did not touch are left alone. */
  private static final long PAUSE_NANOS = MILLISECONDS.toNanos(150);

  /** How long a result that would only make diagnostics flicker is held back. */
  private static final long HOLD_MILLIS = 200;

  /** The least time between results that nobody is waiting for. */
  private static final long SPACING_NANOS = MILLISECONDS.toNanos(250);

  /** Cancelled batches that may still be inside the solver before an edited function must wait. */
  private static final int MAX_LINGERING = 3;

  /** What it needs of the scheduler, whose lock it is. */
  interface Host {
    /** Takes note of the files that a document's deep analyses have read since a time. */
    void read(Document document, Instant since);

    void dispatch();
  }

  private final Host host;
  private final Analyser analyser;
  private final Executor workers;
  private final Consumer<Event> events;
  private final Alarm timer = new Alarm();
  private long lastEdit = System.nanoTime() - PAUSE_NANOS;
  private boolean awaitsMonitors;
  private boolean wakeUpIsSet;
  private int running;
  private long jobs;

  Background(Host host, Analyser analyser, Executor workers, Consumer<Event> events) {
    this.host = host;
    this.analyser = analyser;
    this.workers = workers;
    this.events = events;
  }

  void edited() {
    lastEdit = System.nanoTime();
    awaitsMonitors = true;
  }

  boolean isIdle() {
    return running == 0;
  }

  /** Sends the monitors' result, now or in a moment. */
  void begin(Document document, OpenFile.Stage stage) {
    if (awaitsMonitors) {
      // Time spent waiting for a result is no pause.
      lastEdit = System.nanoTime();
      awaitsMonitors = false;
    }
    document.stage = stage;
    document.published = null;
    if (stage.deep().filter(DeepWork::wouldFlicker).isEmpty()) {
      publish(document, stage);
      return;
    }
    later(
        MILLISECONDS.toNanos(HOLD_MILLIS),
        () -> {
          if (document.published == null) {
            publish(document, stage);
          }
        });
  }

  /**
   * Starts what may start now.
   *
   * @param documents the one edited last first
   * @param busy how many threads are parsing, or with the monitors
   */
  void dispatch(SequencedCollection<Document> documents, int busy) {
    long pause = lastEdit + PAUSE_NANOS - System.nanoTime();
    for (Document document : documents) {
      Optional<DeepWork.Batch> batch = document.batch();
      if (batch.isEmpty() || document.deepening) {
        continue;
      }
      if (batch.get().urgent() && document == documents.getFirst()) {
        if (running < analyser.threads() + MAX_LINGERING) {
          start(document, batch.get());
        }
      } else if (pause > 0) {
        wakeUpIn(pause);
      } else if (running + busy < Math.max(1, analyser.threads() - 1)) {
        start(document, batch.get());
      }
    }
  }

  private void wakeUpIn(long nanos) {
    if (!wakeUpIsSet) {
      wakeUpIsSet = true;
      later(
          nanos,
          () -> {
            wakeUpIsSet = false;
            host.dispatch();
          });
    }
  }

  private void later(long nanos, Runnable action) {
    timer.after(Duration.ofNanos(nanos), () -> locked(action));
  }

  private void locked(Runnable action) {
    synchronized (host) {
      action.run();
    }
  }

  private void start(Document document, DeepWork.Batch batch) {
    OpenFile.Stage stage = Objects.requireNonNull(document.stage);
    Event.Started job = analyser.startDeep(document.file, stage.setup(), ++jobs);
    document.deepening = true;
    running++;
    events.accept(job);
    workers.execute(() -> run(document, stage, batch, job));
  }

  private void run(
      Document document, OpenFile.Stage stage, DeepWork.Batch batch, Event.Started job) {
    Instant started = Instant.now();
    DeepWork work = stage.deep().orElseThrow();
    try {
      work.run(() -> document.outdated, () -> locked(() -> grew(document, stage, batch)));
    } catch (CancellationException e) {
      // Newer text has overtaken it.
    }
    host.read(document, started);
    locked(
        () -> {
          running--;
          if (document.isAt(stage)) {
            document.deepening = false;
            if (isWorthShowing(document, batch, work)) {
              publish(document, stage);
            }
          }
          events.accept(new Event.Ended(job.file(), job.job()));
          host.dispatch();
        });
  }

  private static boolean isWorthShowing(Document document, DeepWork.Batch done, DeepWork work) {
    Optional<DeepWork.Batch> next = work.next();
    if (document.published == null) {
      return next.filter(DeepWork.Batch::urgent).isEmpty();
    }
    return done.urgent() || next.isEmpty() || isDue(document.published);
  }

  /** One analysis may be quick to find a fault where the next is slow. */
  private void grew(Document document, OpenFile.Stage stage, DeepWork.Batch batch) {
    boolean hasNews = stage.deep().orElseThrow().takeNewFindings();
    if (document.published != null && ((hasNews && batch.urgent()) || isDue(document.published))) {
      publish(document, stage);
    }
  }

  private static boolean isDue(long published) {
    return System.nanoTime() - published > SPACING_NANOS;
  }

  private void publish(Document document, OpenFile.Stage stage) {
    if (document.isAt(stage) && !document.outdated) {
      events.accept(stage.event(document.edit.revision()));
      document.published = System.nanoTime();
    }
  }

  void close() {
    timer.close();
  }
}
