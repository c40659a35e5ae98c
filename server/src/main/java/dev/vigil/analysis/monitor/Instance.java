package dev.vigil.analysis.monitor;

import dev.vigil.ir.label.Label;
import dev.vigil.smt.Ranges;
import dev.vigil.smt.Term;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A monitor at work on one region.
 *
 * @param mapping what the function has done to the region so far
 * @param since the step that put it in its state
 * @param valid the values for which the region exists: a failed allocation is nothing to free
 * @param guard if not empty, the instance exists only on paths through one of these points
 * @param claim the callee that left it unfinished
 */
record Instance(
    Monitor monitor,
    Term region,
    Mapping mapping,
    Label label,
    Cause since,
    Ranges valid,
    List<Path> guard,
    @Nullable Claim claim) {
  /** The region of a monitor that has one instance for the whole thread. */
  static final Term THREAD = Term.named(Term.Op.GLOBAL, "", 64, List.of());

  static Instance madeBy(Summary.Change change, Mapping mapping, Ranges valid, List<Path> guard) {
    return new Instance(
        change.monitor(),
        change.region(),
        mapping,
        change.label(),
        change.cause(),
        valid,
        guard,
        change.claim());
  }

  int state() {
    return mapping.at(monitor.states.start());
  }

  boolean isIdle() {
    return monitor.isIdle(mapping);
  }

  boolean isUncertain() {
    return state() == Mapping.UNCERTAIN;
  }

  boolean isUnfinished() {
    return monitor.isUnfinished(state());
  }

  /** Freed or closed, say: finished with, and not as the function found it. */
  boolean isSpent() {
    return !isIdle() && !isUnfinished() && monitor.finishes(mapping);
  }

  boolean watches(Monitor other, Term otherRegion) {
    return monitor == other && region.equals(otherRegion);
  }

  Instance after(Mapping newMapping) {
    return new Instance(monitor, region, newMapping, label, since, valid, guard, claim);
  }

  Instance guardedBy(List<Path> points) {
    return new Instance(monitor, region, mapping, label, since, valid, points, claim);
  }

  Instance claimedBy(Claim newClaim) {
    return new Instance(monitor, region, mapping, label, since, valid, guard, newClaim);
  }

  Instance givenUp() {
    return new Instance(
        monitor, region, monitor.doubted(mapping), label, since, valid, List.of(), null);
  }
}
