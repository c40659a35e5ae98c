package dev.vigil.workspace.engine;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.File;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Follows what the engine is working on, and says when it has gone past a limit. */
final class Watchdog {
  /** Clang has no limit of its own on what macros expand to, so one parse gets only a share. */
  private static final int PARSE_SHARE = 12;

  /** Memory is measured for the whole engine, so a parse gets a share for each job, up to these. */
  private static final int MAX_SHARES = 3;

  /**
   * A parse also gets this much memory for each byte of source. A table of digits needs about 180.
   */
  private static final int MEMORY_PER_BYTE = 256;

  /**
   * What the engine holds, and all that it has read so far. Both are zero where that is unknown.
   */
  record Usage(long megabytes, long bytesRead) {}

  /**
   * @param size of the saved file, which the engine may have read or been sent earlier
   */
  private record Parse(Usage before, long size) {}

  private record Job(Event.Started limits, long since) {}

  private record Deadline(long seconds, long since) {}

  private final Map<Event.Ended, Job> working = new LinkedHashMap<>();

  private final Map<Step, Deadline> entered = new LinkedHashMap<>();

  /** By the file that clang is reading. */
  private final Map<String, Parse> parsing = new HashMap<>();

  private Usage last = new Usage(0, 0);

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
          parsing.put(file, new Parse(last, new File(file).length()));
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
  synchronized Optional<Event.Died> verdict(long now, Usage usage) {
    last = usage;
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
      if (usage.megabytes() > job.limits.megabytes()) {
        return Optional.of(
            died("needed more than " + job.limits.megabytes() + " MiB (budgets.megabytes)"));
      }
    }
    return working.values().stream().flatMap(job -> runawayParse(job).stream()).findFirst();
  }

  /**
   * Tells a large source from an endless expansion by whether the memory grows with what is read.
   */
  private Optional<Event.Died> runawayParse(Job job) {
    Parse parse = parsing.get(job.limits.file());
    if (parse == null) {
      return Optional.empty();
    }
    long source = parse.size + last.bytesRead - parse.before.bytesRead;
    long allowed =
        (long) job.limits.megabytes() / PARSE_SHARE * Math.min(working.size(), MAX_SHARES)
            + ((source * MEMORY_PER_BYTE) >> 20);
    if (last.megabytes - parse.before.megabytes <= allowed) {
      return Optional.empty();
    }
    String reason =
        "needed more than "
            + allowed
            + " MiB to parse it, which is too much for its size (budgets.megabytes); a macro or an include may be expanding without end";
    Event.Died died = blaming(List.of(job), List.of(), reason);
    return Optional.of(
        new Event.Died(
            reason, died.suspects(), died.deepSuspects(), List.of(), working.size() == 1));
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
