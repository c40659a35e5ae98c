package dev.vigil.analysis.monitor;

import dev.vigil.ir.Span;
import dev.vigil.smt.Term;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Notices the calls whose counterpart is out of sight. Nobody writes a loop that locks on every
 * turn and never unlocks: either it locks many objects for a later loop to unlock, or a function
 * with no known body does the unlocking.
 */
final class Sites {
  private final Set<Span> paired = new HashSet<>();
  private final Set<Span> delegating = new HashSet<>();
  private final Set<Span> repeated = new HashSet<>();
  private final Set<Span> gathering = new HashSet<>();

  /** What the instance's last step did has been undone. */
  void notePaired(Instance instance) {
    paired.add(instance.since().span());
  }

  /** Notes the steps that unknown code, given this object, follows at once. */
  void noteUnknownCall(State state, Term object) {
    if (state.path.latestNote() instanceof Path.Event latest) {
      for (Instance instance : state.instances) {
        if (instance.since().span().equals(latest.cause().span())
            && Regions.passesThrough(instance.region(), object)) {
          delegating.add(instance.since().span());
        }
      }
    }
  }

  /** The step at this site is a fault in the instance's state. */
  void noteClash(Instance instance, Span site) {
    if (delegating.contains(site)) {
      repeated.add(instance.since().span());
    }
  }

  boolean isPaired(Instance instance) {
    return paired.contains(instance.since().span());
  }

  void noteLoopHead(State state) {
    Set<Object> seen = new HashSet<>();
    for (Instance instance : state.instances) {
      Span site = instance.since().span();
      if (instance.monitor().scope == Monitor.Scope.ADDRESS
          && instance.isUnfinished()
          && !seen.add(List.of(instance.monitor(), site, instance.label().key()))
          && !paired.contains(site)) {
        gathering.add(site);
      }
    }
  }

  /** Whether nothing should be said of the states that this site leads to. */
  boolean isExcused(Span site) {
    return gathering.contains(site)
        || (delegating.contains(site) && repeated.contains(site) && !paired.contains(site));
  }
}
