package dev.vigil.analysis.monitor;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Span;
import dev.vigil.smt.Term;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A point of the exploration, linked to the points before it. Where states merge there are two, so
 * one point stands for all the paths that lead to it, in the space of one.
 */
final class Path {
  /** What happens at a point. */
  sealed interface Note {}

  /**
   * One side of a branch. As a note by itself, the side that the state left no choice about.
   *
   * @param laterTurns a bit for each loop around it that is past its first turn
   * @param isFree whether any caller can choose it, whatever else holds
   */
  record Edge(int id, long laterTurns, boolean isFree) implements Note {
    int opposite() {
      return id ^ 1;
    }
  }

  record Decision(Expr condition, boolean holds, Span span, Edge edge) implements Note {}

  record Event(Monitor monitor, Term region, Cause cause) implements Note {}

  /** The condition only gives a new symbol its value, and so rules out no path by itself. */
  record Definition(Term symbol) implements Note {}

  record Raised(Cause cause, boolean byCall) implements Note {}

  /** A call that may have left the region in another state than it seems to. */
  record Doubt(Term region) implements Note {}

  /** A step that is a fault on all the paths through here. */
  record Fault() implements Note {}

  /** Greater than that of every point before it. */
  final int depth;

  final @Nullable Path previous;
  final @Nullable Path alternative;
  final Term condition;
  final @Nullable Note note;

  private Path(
      @Nullable Path previous, @Nullable Path alternative, Term condition, @Nullable Note note) {
    this.depth =
        1
            + Math.max(
                previous == null ? 0 : previous.depth, alternative == null ? 0 : alternative.depth);
    this.previous = previous;
    this.alternative = alternative;
    this.condition = condition;
    this.note = note;
  }

  static Path start() {
    return new Path(null, null, Term.TRUE, null);
  }

  Path then(Term assumed, @Nullable Note said) {
    return said == null && assumed.equals(Term.TRUE) ? this : new Path(this, null, assumed, said);
  }

  @Nullable Edge edge() {
    return note instanceof Decision decision
        ? decision.edge()
        : note instanceof Edge edge ? edge : null;
  }

  /** What last happened, apart from branches that could go only one way. */
  @Nullable Note latestNote() {
    return note instanceof Edge && previous != null ? previous.latestNote() : note;
  }

  /** Whether callers can choose each branch that all the paths to here take. */
  boolean isFreelyChosen() {
    List<Path> unavoidable = new ArrayList<>();
    var _ = latestFirst(List.of(this), unavoidable::add);
    return unavoidable.stream().map(Path::edge).allMatch(edge -> edge == null || edge.isFree());
  }

  /**
   * All the points up to these.
   *
   * @param unavoidable is given those that every path passes
   */
  static List<Path> latestFirst(Collection<Path> ends, Consumer<Path> unavoidable) {
    List<Path> graph = new ArrayList<>();
    Set<Path> seen = new HashSet<>(ends);
    PriorityQueue<Path> frontier =
        new PriorityQueue<>(Comparator.comparingInt(point -> -point.depth));
    frontier.addAll(seen);
    while (!frontier.isEmpty()) {
      Path point = frontier.remove();
      graph.add(point);
      if (frontier.isEmpty()) {
        unavoidable.accept(point);
      }
      if (point.previous != null && seen.add(point.previous)) {
        frontier.add(point.previous);
      }
      if (point.alternative != null && seen.add(point.alternative)) {
        frontier.add(point.alternative);
      }
    }
    return graph;
  }

  Path or(Path other) {
    return this == other ? this : new Path(this, other, Term.TRUE, null);
  }

  /** Like {@link #or}, but the two sides of one test give way to the point before it. */
  Path orShortened(Path other) {
    boolean twoSidesOfOneTest =
        previous == other.previous
            && note instanceof Decision mine
            && other.note instanceof Decision theirs
            && mine.holds() != theirs.holds();
    return twoSidesOfOneTest && previous != null ? previous : or(other);
  }
}
