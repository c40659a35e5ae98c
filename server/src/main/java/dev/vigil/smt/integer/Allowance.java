package dev.vigil.smt.integer;

import dev.vigil.source.Cancellation;
import java.time.Duration;

/** What one search may still spend on Z3. */
public final class Allowance {
  /** Thrown by the query that would go beyond it. */
  public static final class Spent extends RuntimeException {
    private static final long serialVersionUID = 1;

    Spent() {
      super(null, null, false, false);
    }
  }

  /** Z3 does not count all its nonlinear work, so a clock stands behind the units. */
  private static final Duration BACKSTOP = Duration.ofSeconds(8);

  private final int unitsPerQuery;
  private final long deadline;
  private final Cancellation cancellation;
  private final boolean isTimed;
  private int queries;

  private Allowance(int queries, int unitsPerQuery, Duration time, Cancellation cancellation) {
    this.queries = queries;
    this.isTimed = queries == Integer.MAX_VALUE;
    this.unitsPerQuery = unitsPerQuery;
    this.deadline = System.nanoTime() + time.toNanos();
    this.cancellation = cancellation;
  }

  /** The same on every machine. */
  public static Allowance ofQueries(int queries, int unitsPerQuery, Cancellation cancellation) {
    return new Allowance(queries, unitsPerQuery, BACKSTOP, cancellation);
  }

  public static Allowance ofTime(Duration time, int unitsPerQuery) {
    return new Allowance(Integer.MAX_VALUE, unitsPerQuery, time, Cancellation.NEVER);
  }

  /** Counts work that is worth this many easy queries. */
  public void spend(int amount) {
    cancellation.check();
    queries -= amount;
    if (queries < 0 || System.nanoTime() - deadline > 0) {
      throw new Spent();
    }
  }

  boolean isTimed() {
    return isTimed;
  }

  int unitsPerQuery() {
    return unitsPerQuery;
  }

  /**
   * How long one hard query may take.
   *
   * @param share what it gets when time is what is rationed
   */
  public int milliseconds(int share) {
    int limit = isTimed ? share : (int) BACKSTOP.toMillis() / 4;
    return Math.clamp((deadline - System.nanoTime()) / 1_000_000, 1, limit);
  }
}
