package dev.vigil.report;

import dev.vigil.source.Location;
import java.util.List;
import java.util.Locale;

/**
 * What became of an LTL formula, or of {@code memory-safe}.
 *
 * @param location the formula in the file that states it; else the name of the function
 * @param confirmed whether a violation was replayed on a concrete heap
 * @param assumptions such as the shape taken for each parameter
 * @param reason the limit that was hit, or why a satisfied formula says nothing; else empty
 */
public record Property(
    Location location,
    String function,
    String formula,
    Status status,
    boolean confirmed,
    int states,
    List<String> assumptions,
    String reason) {
  public enum Status {
    SATISFIED,
    VIOLATED,
    UNKNOWN;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** One line, such as "satisfied (12 states)". */
  public String summary() {
    String doubt = status == Status.VIOLATED && !confirmed ? ", perhaps spuriously" : "";
    String size = " (" + Report.count(states, "state") + ")";
    return status.label() + doubt + size + (reason.isEmpty() ? "" : ": " + reason);
  }

  Property at(Location place) {
    return new Property(place, function, formula, status, confirmed, states, assumptions, reason);
  }
}
