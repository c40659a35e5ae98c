package dev.vigil.report;

import dev.vigil.source.Location;
import java.util.List;
import java.util.Locale;

/**
 * What is known of one function's safety.
 *
 * @param location where its name stands
 * @param preconditions in the syntax of contracts
 * @param assumptions what it rests on, each a phrase such as "g is skipped"
 * @param reason what stopped the analysis, what the bug is or which bound was hit; else empty
 */
public record Verdict(
    Location location,
    String function,
    Kind kind,
    List<String> preconditions,
    List<String> assumptions,
    String reason,
    Offers offers) {
  public enum Kind {
    SAFE,
    SAFE_IF,
    SAFE_UP_TO_BOUND,
    BUG,
    UNKNOWN;

    /** As reports spell it. */
    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public boolean claimsSafety() {
      return this != BUG && this != UNKNOWN;
    }
  }

  public static Verdict unknown(Location location, String function, String reason) {
    return new Verdict(location, function, Kind.UNKNOWN, List.of(), List.of(), reason, Offers.NONE);
  }

  /** One line, such as "safe if \valid(p); n > 0". */
  public String summary() {
    String conditions = preconditions.isEmpty() ? "" : " if " + String.join("; ", preconditions);
    return switch (kind) {
      case SAFE, SAFE_IF -> "safe" + conditions;
      case SAFE_UP_TO_BOUND -> "safe up to a bound" + conditions;
      case BUG, UNKNOWN -> kind.label() + (reason.isEmpty() ? "" : ": " + reason);
    };
  }

  Verdict at(Location place) {
    return new Verdict(place, function, kind, preconditions, assumptions, reason, Offers.NONE);
  }
}
