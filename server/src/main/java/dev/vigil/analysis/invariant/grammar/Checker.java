package dev.vigil.analysis.invariant.grammar;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A user's judge of candidates, for a condition file in a format that only it knows. */
public interface Checker {
  /** The checker threw, hung, or answered with something that its interface does not allow. */
  final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Failure(String message) {
      super(message);
    }
  }

  /** Why a candidate is no invariant. States give values by name, and may leave variables out. */
  sealed interface Objection {}

  record MissesStart(Map<String, String> state) implements Objection {}

  record Breaks(Map<String, String> before, Map<String, String> after) implements Objection {}

  record AllowsFailure(Map<String, String> state) implements Objection {}

  /**
   * With no state that can be used.
   *
   * @param isError whether the checker could not judge it
   */
  record Rejects(boolean isError) implements Objection {}

  /** None if it is an invariant. */
  List<Objection> solve(String candidate);

  /** Whether the candidate holds in each state. */
  List<Boolean> evaluate(String candidate, List<Map<String, String>> states);

  /** Those that are not worth trying. */
  Set<String> trivial(Collection<String> atoms);
}
