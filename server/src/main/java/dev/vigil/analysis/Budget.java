package dev.vigil.analysis;

/**
 * How much work one function may take. Nothing here is in seconds, so every machine gives the same
 * results.
 *
 * @param steps instructions executed, counted once for each state that runs them
 * @param solverUnits Z3's resource limit for one query
 */
public record Budget(int steps, int solverUnits) {
  public static final Budget DEFAULT = new Budget(2_000_000, 5_000_000);
}
