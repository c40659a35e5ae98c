package dev.vigil.report;

import dev.vigil.source.Location;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * What triage made of a finding.
 *
 * @param duplicates the other sightings of the same fault, for which this one stands
 * @param known whether the baseline has it
 */
public record Review(List<Sighting> duplicates, List<Judgement> judgements, boolean known) {
  public static final Review NONE = new Review(List.of(), List.of(), false);

  /**
   * One way in which the analyses came upon a fault.
   *
   * @param input the file whose analysis came upon the fault
   */
  public record Sighting(String input, Location location, String function) {
    /** Such as "also reached through b.c", beside the finding that stands for it. */
    public String describe(Finding shown, Path workingDirectory) {
      return location.equals(shown.location())
          ? "also reached through " + Display.path(input, workingDirectory)
          : "also reached from %s at %s:%d"
              .formatted(
                  function, Display.path(location.file(), workingDirectory), location.line());
    }
  }

  /**
   * What a user has said about a finding.
   *
   * @param source the comment or the mark
   */
  public record Judgement(Kind kind, String reason, Location source) {
    public enum Kind {
      BUG,
      FALSE_POSITIVE,
      UNKNOWN,
      SUPPRESSED;

      public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
      }
    }

    /** Such as "marked as a bug: the caller forgets it too". */
    public String summary() {
      String verdict =
          switch (kind) {
            case BUG -> "marked as a bug";
            case FALSE_POSITIVE -> "marked as a false positive";
            case UNKNOWN -> "marked as undecided";
            case SUPPRESSED -> "suppressed";
          };
      return reason.isEmpty() ? verdict : verdict + ": " + reason;
    }
  }

  /** Where marks disagree, the finding stays. */
  public boolean isDismissed() {
    return has(Judgement.Kind.SUPPRESSED)
        || (has(Judgement.Kind.FALSE_POSITIVE) && !has(Judgement.Kind.BUG));
  }

  public boolean isShown() {
    return !known && !isDismissed();
  }

  public boolean has(Judgement.Kind kind) {
    for (Judgement judgement : judgements) {
      if (judgement.kind() == kind) {
        return true;
      }
    }
    return false;
  }

  public int count() {
    return duplicates.size() + 1;
  }
}
