package dev.vigil.analysis.monitor;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Span;
import dev.vigil.smt.Term;
import org.jspecify.annotations.Nullable;

/**
 * A point of the exploration, linked to the points before it. Where states merge there are two, so
 * one point stands for all the paths that lead to it, in the space of one.
 */
final class Path {
  /** What happens at a point. */
  sealed interface Note {}

  record Decision(Expr condition, boolean holds, Span span) implements Note {}

  record Event(Monitor monitor, Term region, Cause cause) implements Note {}

  /** The condition only gives a new symbol its value, and so rules out no path by itself. */
  record Definition(Term symbol) implements Note {}

  record Raised(Cause cause) implements Note {}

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
