package dev.vigil.report;

import dev.vigil.source.Location;
import java.util.List;
import java.util.Locale;

/**
 * What became of an assertion, or of a loop invariant that the user wrote.
 *
 * @param reason the inputs that violate it, or why it is unknown; may be empty
 */
public record Assertion(
    Location location, String function, Status status, List<String> assumptions, String reason) {
  /** Where two analyses differ, the later constant stands. */
  public enum Status {
    UNKNOWN,
    PROVED,
    VIOLATED;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  Assertion at(Location place) {
    return new Assertion(place, function, status, assumptions, reason);
  }
}
