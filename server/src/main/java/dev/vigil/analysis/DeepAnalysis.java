package dev.vigil.analysis;

/**
 * An analysis that runs after the monitors. One instance serves many files and threads for as long
 * as the specs and budget stay the same, so it is the place for a cache.
 *
 * <p>The editor runs it several times on one text, with a few of the functions each time.
 */
@FunctionalInterface
public interface DeepAnalysis {
  /** Gives each result as soon as it is known, on the calling thread. */
  void run(Task task, Results results);
}
