package dev.vigil.report;

import dev.vigil.source.Location;
import java.util.List;

/**
 * One fault, placed where it happens in the function that is to blame.
 *
 * @param id survives moving and re-indenting code; unique within a file
 * @param trace the path to the fault, in execution order; the last step is the fault itself
 */
public record Finding(
    String id, String rule, Location location, String function, String message, List<Step> trace) {
  /** One step of the path, {@code depth} calls below the finding's function. */
  public record Step(Location location, String message, int depth) {}
}
