package dev.vigil.symbolic;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Function;
import dev.vigil.smt.Term;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * How a run deals with loops and calls.
 *
 * @param bound how often to unroll a loop whose count is not constant; 0 to generalise it instead
 * @param allowance the steps up to which large callees are still run rather than summarised
 * @param steps what the whole run may take
 * @param summaries null to skip large callees
 * @param hints gives likely invariants of a function's loop, by its head block
 * @param arguments constants for those that are not to be unknown
 */
public record Strategy(
    int bound,
    int allowance,
    int steps,
    @Nullable Summaries summaries,
    BiFunction<String, Integer, List<Expr>> hints,
    Map<Term, Term> arguments) {
  public static final int MAX_ALLOWANCE = 5000;
  private static final int PATIENCE_PER_TURN = 2000;

  /** What is known of a callee from its own analysis. */
  public interface Summaries {
    Summary of(Function callee);
  }

  /**
   * The steps after which turns and recursive calls that inputs decide on are kept to the least.
   */
  int patience() {
    return bound * PATIENCE_PER_TURN;
  }

  boolean unrolls() {
    return bound > 0;
  }
}
