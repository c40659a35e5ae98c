package dev.vigil.report;

/**
 * What became of one file given to {@code vigil invariants}.
 *
 * @param error why the file could not be worked on; empty if it could
 */
public record Solution(String file, Answer answer, String error, double seconds) {
  /**
   * The verdict, with what shows it.
   *
   * @param invariant infix text, or as the grammar derives it; empty unless proved
   * @param smt the same as an SMT-LIB term; empty also if only a user's checker can read it
   * @param reason the violating run, or why the verdict is unknown
   */
  public record Answer(Assertion.Status verdict, String invariant, String smt, String reason) {
    public static Answer proved(String invariant, String smt) {
      return new Answer(Assertion.Status.PROVED, invariant, smt, "");
    }

    public static Answer violated(String run) {
      return new Answer(Assertion.Status.VIOLATED, "", "", run);
    }

    public static Answer unknown(String reason) {
      return new Answer(Assertion.Status.UNKNOWN, "", "", reason);
    }
  }

  public boolean isSkipped() {
    return !error.isEmpty();
  }

  public static Solution failed(String file, String error) {
    return new Solution(file, Answer.unknown(error), error, 0);
  }
}
