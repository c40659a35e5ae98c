package dev.vigil.workspace.engine;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Follows what the engine is working on, and says when it has gone past a limit. */
final class Watchdog {
  /** Clang has no limit of its own on what macros expand to, so one parse gets only a share. */
  private static final int PARSE_SHARE = 4;

  private record Job(Event.Started limits, long since) {}

  private record Deadline(long seconds, long since) {}

  private final Map<Event.Ended, Job> working = new LinkedHashMap<>();

  private final Map<Step, Deadline> entered = new LinkedHashMap<>();

  /** For each file that clang is reading, the MiB that the engine held before. */
  private final Map<String, Long> parsing = new HashMap<>();

  private long lastMegabytes;

  /** Times are in nanoseconds. */
  synchronized void observe(Event event, long now) {
    switch (event) {
      case Event.Started started ->
          working.put(new Event.Ended(started.file(), started.job()), new Job(started, now));
      case Event.Ended ended -> working.remove(ended);
      case Event.Entered(Step step, long seconds) -> entered.put(step, new Deadline(seconds, now));
      case Event.Left(Step step) -> entered.remove(step);
      case Event.Parsing(String file, boolean running) -> {
        if (running) {
          parsing.put(file, lastMegabytes);
        } else {
          parsing.remove(file);
        }
      }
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
    lastMegabytes = megabytes;
    for (Map.Entry<Step, Deadline> step : entered.entrySet()) {
      if (now - step.getValue().since > SECONDS.toNanos(step.getValue().seconds)) {
        String file = step.getKey().file();
        return Optional.of(
            blaming(
                working.values().stream().filter(job -> job.limits.file().equals(file)).toList(),
                List.of(step.getKey()),
                Event.Died.overran(step.getValue().seconds)));
      }
    }
    for (Job job : working.values()) {
      if (now - job.since > SECONDS.toNanos(job.limits.seconds())) {
        return Optional.of(
            blaming(List.of(job), List.of(), Event.Died.overran(job.limits.seconds())));
      }
      if (megabytes > job.limits.megabytes()) {
        return Optional.of(
            died("needed more than " + job.limits.megabytes() + " MiB (budgets.megabytes)"));
      }
      long share = job.limits.megabytes() / PARSE_SHARE;
      if (megabytes - parsing.getOrDefault(job.limits.file(), megabytes) > share) {
        String reason =
            "needed more than "
                + share
                + " MiB to parse it (a quarter of budgets.megabytes); a macro or an include may be expanding without end";
        return Optional.of(blaming(List.of(job), List.of(), reason));
      }
    }
    return Optional.empty();
  }

  synchronized Event.Died died(String reason) {
    return blaming(working.values(), List.copyOf(entered.keySet()), reason);
  }

  private static Event.Died blaming(Collection<Job> jobs, List<Step> steps, String reason) {
    return new Event.Died(reason, files(jobs, false), files(jobs, true), steps);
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
