package dev.vigil.analysis.shape.view;

import java.util.LinkedHashMap;
import java.util.Map;

/** Adds up the time that each phase of an analysis takes. */
public final class Phases {
  private static final double NANOS_PER_MILLI = 1e6;

  private final Map<String, Double> milliseconds = new LinkedHashMap<>();
  private long since = System.nanoTime();

  /** Counts the time since the last call towards a phase. */
  public void end(String phase) {
    long now = System.nanoTime();
    milliseconds.merge(phase, (now - since) / NANOS_PER_MILLI, Double::sum);
    since = now;
  }

  Map<String, Double> milliseconds() {
    return milliseconds;
  }
}
