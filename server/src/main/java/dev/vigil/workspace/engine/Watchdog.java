package dev.vigil.workspace.engine;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Follows what the engine is working on, and says when it has gone past a limit. */
final class Watchdog {
  private static final class Job {
    final Event.Started limits;
    long lastProgress;

    Job(Event.Started limits, long now) {
      this.limits = limits;
      this.lastProgress = now;
    }
  }

  private final Map<String, Job> working = new TreeMap<>();

  /** Times are in nanoseconds. */
  synchronized void observe(Event event, long now) {
    switch (event) {
      case Event.Started started -> {
        Job job = new Job(started, now);
        started.files().forEach(file -> working.put(file, job));
      }
      case Event.Analysed analysed -> finished(analysed.result().file(), now);
      case Event.Abandoned abandoned -> finished(abandoned.file(), now);
      case Event.Discovered _, Event.Settled _, Event.Died _ -> {}
    }
  }

  private void finished(String file, long now) {
    Job job = working.remove(file);
    if (job != null) {
      job.lastProgress = now;
    }
  }

  /** The death that the engine deserves, if any. */
  synchronized Optional<Event.Died> verdict(long now, long megabytes) {
    for (Job job : working.values()) {
      if (now - job.lastProgress > SECONDS.toNanos(job.limits.seconds())) {
        String reason = "took longer than " + job.limits.seconds() + " s (budgets.seconds)";
        return Optional.of(
            new Event.Died(
                reason, job.limits.files().stream().filter(working::containsKey).toList()));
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
