package dev.vigil.symbolic;

import dev.vigil.smt.Term;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A function as its callers see it when it is too large to run again for each of them.
 *
 * @param clauses its preconditions, on its arguments and on memory as it is on entry
 * @param lvalues how the source names the cells in them
 * @param needsMore whether it has preconditions besides
 * @param gap why even all of them do not make it safe
 * @param statics what the names in its terms stand for
 * @param freed the inputs that it may free
 * @param globals the addresses of those that it uses by name
 */
public record Summary(
    List<Clause> clauses,
    Map<Term, Lvalue> lvalues,
    boolean needsMore,
    Gap gap,
    Set<Term> freed,
    Set<Term> globals,
    boolean writes,
    boolean returns,
    boolean neverNull,
    Statics statics) {
  public enum Gap {
    NONE,
    BOUND,
    UNKNOWN
  }

  /**
   * One precondition.
   *
   * @param exact whether the function is sure to fail if it is not met
   */
  public record Clause(
      Fault fault,
      Term premise,
      Term holds,
      @Nullable Demand demand,
      boolean exact,
      String message) {}

  public static Summary unknown() {
    return new Summary(
        List.of(),
        Map.of(),
        false,
        Gap.UNKNOWN,
        Set.of(),
        Set.of(),
        true,
        true,
        false,
        new Statics());
  }
}
