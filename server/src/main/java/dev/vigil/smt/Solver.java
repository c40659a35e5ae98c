package dev.vigil.smt;

import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Model;
import com.microsoft.z3.Params;
import com.microsoft.z3.Statistics;
import com.microsoft.z3.Status;
import dev.vigil.source.Cancellation;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Z3 queries about one function. They have a context of their own and are limited in resource
 * units, not seconds, so the answers depend on nothing that ran before or beside them.
 */
public final class Solver implements AutoCloseable {
  public enum Answer {
    SATISFIABLE,
    UNSATISFIABLE,
    UNKNOWN
  }

  /** Z3's older solver for arithmetic, which is the faster on easy linear queries. */
  public static final int SIMPLEX = 2;

  /** Only for what Z3 does without counting it. */
  private static final int BACKSTOP_MILLISECONDS = 10_000;

  private final RepeatableContext z3 = new RepeatableContext();
  private final com.microsoft.z3.Solver solver = z3.mkSimpleSolver();
  private final Encoding exact = new BitVectorEncoding(z3);
  private final Encoding linear = new LinearEncoding(z3);

  /** That of the last query. */
  private Encoding encoding = exact;

  private @Nullable Model model;

  public Solver(int resourceLimit) {
    limitTo(resourceLimit);
  }

  /** For each of the queries that follow. */
  public void limitTo(int resourceLimit) {
    Params params = z3.mkParams();
    params.add("rlimit", resourceLimit);
    // The defaults of both take much more time, and settle hardly anything more.
    params.add("relevancy", 0);
    params.add("arith.solver", SIMPLEX);
    params.add("timeout", BACKSTOP_MILLISECONDS);
    // By default each query swaps the process's handler of SIGINT, and answers "unknown" to one.
    params.add("ctrl_c", false);
    solver.setParameters(params);
  }

  public void require(Term condition) {
    solver.add(new BoolExpr[] {exact.condition(condition)});
  }

  public Answer check() {
    long start = System.nanoTime();
    Status status = solver.check();
    if (status == Status.UNKNOWN
        && Duration.ofNanos(System.nanoTime() - start).toMillis() >= BACKSTOP_MILLISECONDS) {
      throw new Cancellation.Overrun(BACKSTOP_MILLISECONDS / 1000);
    }
    return switch (status) {
      case SATISFIABLE -> Answer.SATISFIABLE;
      case UNSATISFIABLE -> Answer.UNSATISFIABLE;
      case UNKNOWN -> Answer.UNKNOWN;
    };
  }

  /** Checks these conditions, in place of those of the last such call. */
  public Answer check(List<Term> required) {
    return check(exact, required);
  }

  /** The same, faster, but a solution that it finds may be none: see {@link LinearEncoding}. */
  public Answer checkLinearly(List<Term> required) {
    return check(linear, required);
  }

  private Answer check(Encoding chosen, List<Term> required) {
    if (solver.getNumScopes() > 0) {
      solver.pop();
    }
    solver.push();
    model = null;
    encoding = chosen;
    solver.add(chosen.encode(required).toArray(BoolExpr[]::new));
    return check();
  }

  /** The resource units of all its queries so far. */
  public long unitsSpent() {
    Statistics.Entry count = solver.getStatistics().get("rlimit count");
    if (count == null) {
      return 0;
    }
    // Z3 gives a count as an unsigned integer while it fits, and then as a double.
    return count.isUInt()
        ? Integer.toUnsignedLong(count.getUIntValue())
        : (long) count.getDoubleValue();
  }

  /** The constant that a term has in the solution that {@link #check} found. */
  public Term valueOf(Term term) {
    return Term.constant(encoding.valueIn(model(), term).longValue(), term.bits());
  }

  /** Whether the condition holds in the solution that {@link #check} found. */
  public boolean holds(Term condition) {
    return model().eval(exact.condition(condition), true).isTrue();
  }

  @Override
  public void close() {
    z3.close();
  }

  private Model model() {
    if (model == null) {
      model = z3.keep(solver.getModel());
    }
    return model;
  }
}
