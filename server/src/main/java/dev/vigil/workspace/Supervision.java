package dev.vigil.workspace;

import dev.vigil.analysis.Supervisor;
import dev.vigil.report.Analysis;
import dev.vigil.source.Cancellation;
import dev.vigil.workspace.engine.Event;
import dev.vigil.workspace.engine.Request;
import dev.vigil.workspace.engine.Step;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Confines a fault of Vigil's own to one {@link Step}. Exceptions and runaways are dealt with here.
 * For a fault that ends the process, the front needs to know which step was under way.
 */
public final class Supervision {
  /** How long a step may take to notice that its time is up, before the front steps in. */
  private static final int GRACE_SECONDS = 10;

  /** Cancels work that has gone on for too long without a sign of progress. */
  static final class Timer implements Cancellation {
    private final Cancellation outer;
    private final long nanos;
    private long since = System.nanoTime();

    Timer(Cancellation outer, Duration limit) {
      this.outer = outer;
      this.nanos = limit.toNanos();
    }

    void restart() {
      since = System.nanoTime();
    }

    @Override
    public boolean requested() {
      return outer.requested() || System.nanoTime() - since > nanos;
    }
  }

  private final Consumer<Event> announcer;
  private volatile Request.Avoid avoided = new Request.Avoid(Set.of(), List.of());

  /**
   * @param announcer returns only once the event has left the process
   */
  Supervision(Consumer<Event> announcer) {
    this.announcer = announcer;
  }

  void avoid(Request.Avoid request) {
    avoided = request;
  }

  /** Whether its functions must be taken one at a time, as it has brought an engine down. */
  boolean distrusts(String file) {
    return avoided.files().contains(file);
  }

  Supervisor of(String file, Analysis analysis, Duration limit, Cancellation cancellation) {
    return (function, work) -> {
      if (!distrusts(file)) {
        return attempt(work, limit, cancellation);
      }
      Step step = new Step(file, analysis, function.symbol());
      for (Request.Fatal fatal : avoided.steps()) {
        if (fatal.step().equals(step)) {
          return Optional.of("it " + fatal.reason());
        }
      }
      announcer.accept(new Event.Entered(step, limit.toSeconds() + GRACE_SECONDS));
      try {
        return attempt(work, limit, cancellation);
      } finally {
        announcer.accept(new Event.Left(step));
      }
    };
  }

  private static Optional<String> attempt(
      Consumer<Cancellation> work, Duration limit, Cancellation cancellation) {
    cancellation.check();
    Timer timer = new Timer(cancellation, limit);
    try {
      work.accept(timer);
      return Optional.empty();
    } catch (Cancellation.Overrun e) {
      return Optional.of("the solver took longer than " + e.seconds + " s on one query");
    } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError e) {
      cancellation.check();
      return Optional.of(
          timer.requested()
              ? "it " + Event.Died.overran(limit.toSeconds())
              : Failures.describeFault(e));
    }
  }
}
