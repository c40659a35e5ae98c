package dev.vigil.workspace.engine;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Follows what the engine is working on, and says when it has gone past a limit. */
final class Watchdog {
  private record Job(Event.Started limits, long since) {}

  private final Map<String, Job> working = new TreeMap<>();

  /** Times are in nanoseconds. */
  synchronized void observe(Event event, long now) {
    switch (event) {
      case Event.Started started -> working.put(started.file(), new Job(started, now));
      case Event.Analysed analysed -> working.remove(analysed.result().file());
      case Event.Abandoned abandoned -> working.remove(abandoned.file());
      case Event.Discovered _, Event.Settled _, Event.Died _ -> {}
    }
  }

  /** The death that the engine deserves, if any. */
  synchronized Optional<Event.Died> verdict(long now, long megabytes) {
    for (Job job : working.values()) {
      if (now - job.since > SECONDS.toNanos(job.limits.seconds())) {
        String reason = "took longer than " + job.limits.seconds() + " s (budgets.seconds)";
        return Optional.of(new Event.Died(reason, List.of(job.limits.file())));
      }
      if (megabytes > job.limits.megabytes()) {
        return Optional.of(
            died("needed more than " + job.limits.megabytes() + " MiB (budgets.megabytes)"));
      }
    }
    return Optional.empty();
  }

  synchronized Event.Died died(String reason) {
    return new Event.Died(reason, List.copyOf(working.keySet()));
  }
}
