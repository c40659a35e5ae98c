package dev.vigil.analysis.invariant.code;

import dev.vigil.ir.Span;
import dev.vigil.smt.integer.Formula;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a function does to its integers, with small callees in line. It starts in node 0.
 *
 * @param managed whether it is Java
 * @param dependencies what it was made from besides the function's body
 * @param consulted the functions and globals whose code was looked at
 * @param mayOverflow whether some operation in it leaves overflow undefined
 */
public record Flow(
    List<Node> nodes,
    Symbols symbols,
    List<Goal> goals,
    boolean managed,
    List<Object> dependencies,
    Set<String> consulted,
    boolean mayOverflow) {
  /** How arithmetic is read where the language leaves overflow undefined. */
  public enum Reading {
    MATHEMATICAL,
    WRAPPING,
    /** Only runs with nothing undefined in them exist. */
    DEFINED
  }

  /** An assertion, or a loop invariant that the user wrote. */
  public record Goal(Span span, boolean isInvariant) {}

  sealed interface Action {}

  /** Sets slots all at once. Other slots that were reached through them are forgotten. */
  record Assign(Map<Formula, Formula> values) implements Action {}

  record Assume(Formula condition) implements Action {}

  /** Forgets the slots that a write may have changed, except that of the cell itself. */
  record Clobber(Cell written) implements Action {}

  /** The conditions of a node's edges exclude each other, unless a target leads nowhere. */
  record Edge(Formula condition, int target, @Nullable Span span) {}

  static final class Node {
    static final int NONE = -1;

    final List<Action> actions = new ArrayList<>();
    final List<Edge> edges = new ArrayList<>();

    /** The block of the function itself that starts here. */
    int block = NONE;

    /** The goal that has failed if a run gets here. */
    int fails = NONE;

    /** Whether a real run may stop in it for a reason that is not modelled. */
    boolean mayStop;
  }

  /** The slots, of those given, that an action leaves with an unknown value. */
  List<Formula> forgotten(Action action, Collection<Formula> slots) {
    Predicate<Formula> isHit =
        switch (action) {
          case Assume _ -> _ -> false;
          case Assign assign -> assign.values()::containsKey;
          case Clobber(Cell written) ->
              slot -> {
                Cell cell = symbols.describe(slot).cell();
                return cell != null
                    && !(written.whole() && cell.equals(written))
                    && written.mayOverlap(cell, managed);
              };
        };
    List<Formula> forgotten = new ArrayList<>();
    for (Formula slot : slots) {
      boolean isSet = action instanceof Assign && isHit.test(slot);
      if (!isSet && symbols.restsOn(slot, isHit)) {
        forgotten.add(slot);
      }
    }
    return forgotten;
  }
}
