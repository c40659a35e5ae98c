package dev.vigil.workspace.engine;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Follows what the engine is working on, and says when it has gone past a limit. */
final class Watchdog {
  private record Job(Event.Started limits, long since) {}

  private final Map<Event.Ended, Job> working = new LinkedHashMap<>();

  /** Times are in nanoseconds. */
  synchronized void observe(Event event, long now) {
    switch (event) {
      case Event.Started started ->
          working.put(new Event.Ended(started.file(), started.job()), new Job(started, now));
      case Event.Ended ended -> working.remove(ended);
      case Event.Analysed _,
          Event.Linking _,
          Event.Discovered _,
          Event.Settled _,
          Event.Solved _,
          Event.Died _ -> {}
    }
  }

  /** The death that the engine deserves, if any. */
  synchronized Optional<Event.Died> verdict(long now, long megabytes) {
    for (Job job : working.values()) {
      if (now - job.since > SECONDS.toNanos(job.limits.seconds())) {
        String reason = "took longer than " + job.limits.seconds() + " s (budgets.seconds)";
        return Optional.of(blaming(List.of(job), reason));
      }
      if (megabytes > job.limits.megabytes()) {
        return Optional.of(
            died("needed more than " + job.limits.megabytes() + " MiB (budgets.megabytes)"));
      }
    }
    return Optional.empty();
  }

  synchronized Event.Died died(String reason) {
    return blaming(working.values(), reason);
  }

  private static Event.Died blaming(Collection<Job> jobs, String reason) {
    return new Event.Died(reason, files(jobs, false), files(jobs, true));
  }

  private static List<String> files(Collection<Job> jobs, boolean deep) {
    return jobs.stream()
        .filter(job -> deep == (job.limits.job() != 0))
        .map(job -> job.limits.file())
        .distinct()
        .sorted()
        .toList();
  }
}
