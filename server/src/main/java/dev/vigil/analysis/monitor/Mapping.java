package dev.vigil.analysis.monitor;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What some code does to a region: the state it ends in for each state it may start in. Mappings
 * compose in order, so one walk of a function serves all its callers, at any depth.
 */
final class Mapping {
  /** The state is not known, and nothing more is said of the region. */
  static final int UNCERTAIN = -1;

  /** The path cannot be taken. */
  static final int IMPOSSIBLE = -2;

  /** An error state. Once that is reported, the region is uncertain. */
  static final int FAULT = -3;

  private final byte[] targets;

  private Mapping(byte[] targets) {
    this.targets = targets;
  }

  static Mapping of(int stateCount, IntUnaryOperator target) {
    byte[] targets = new byte[stateCount];
    for (int state = 0; state < stateCount; state++) {
      targets[state] = (byte) target.applyAsInt(state);
    }
    return new Mapping(targets);
  }

  int at(int state) {
    return targets[state] == FAULT ? UNCERTAIN : targets[state];
  }

  Mapping then(Mapping next) {
    return of(
        targets.length,
        state -> targets[state] < 0 ? targets[state] : next.targets[targets[state]]);
  }

  /** The states that end in one of the given ones. */
  long sources(long states) {
    long sources = 0;
    for (int state = 0; state < targets.length; state++) {
      if (Monitor.includes(states, targets[state])) {
        sources |= 1L << state;
      }
    }
    return sources;
  }

  /** Whether each state stays as it is, unless it meets a fault. */
  boolean movesNothing() {
    for (int state = 0; state < targets.length; state++) {
      if (targets[state] != state && targets[state] != FAULT) {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Mapping that && Arrays.equals(targets, that.targets);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(targets);
  }
}
