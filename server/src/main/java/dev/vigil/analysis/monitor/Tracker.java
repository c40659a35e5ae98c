package dev.vigil.analysis.monitor;

import dev.vigil.analysis.monitor.Summary.Change;
import dev.vigil.smt.Term;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moves the monitors' instances from state to state. */
final class Tracker {
  private final Run run;

  Tracker(Run run) {
    this.run = run;
  }

  void change(State state, Change change) {
    Monitor monitor = change.monitor();
    Instance before = state.instance(monitor, change.region());
    if (before != null && !before.guard().isEmpty() && before.isIdle()) {
      before = null;
    }
    Mapping mapping = mappingAfter(state, change, before);
    int now = run.stateAfter(monitor, mapping);
    if (now == Mapping.IMPOSSIBLE) {
      state.alive = false;
      return;
    }
    boolean begins = monitor.isUnfinished(change.mapping().at(monitor.states.start()));
    if (now == Mapping.UNCERTAIN || begins) {
      run.evidence.mayHaveBegun.add(monitor);
    }
    if (begins) {
      run.evidence.begun.add(change.label().key());
    }
    if (before != null && before.isUncertain()) {
      return;
    }
    if (before == null) {
      state.put(Instance.madeBy(change, mapping, change.valid(), List.of()));
    } else if (before.isUnfinished() && monitor.isUnfinished(now)) {
      state.put(before.after(mapping));
    } else {
      if (before.isUnfinished() && !begins) {
        run.evidence.redeem(before.claim());
        run.evidence.redeem(change.claim());
        clearSuspects(state, change.region());
      }
      if (monitor.isIdle(mapping)) {
        run.evidence.sites.notePaired(before);
      }
      state.put(Instance.madeBy(change, mapping, before.valid(), before.guard()));
    }
    if (monitor.owns() && !monitor.isUnfinished(now)) {
      run.escapes.noteDisposal(state, change.region());
    }
    if (now != run.stateAfter(monitor, before == null ? monitor.identity : before.mapping())) {
      state.path =
          state.path.then(Term.TRUE, new Path.Event(monitor, change.region(), change.cause()));
    }
  }

  private void clearSuspects(State state, Term region) {
    if (!state.suspects.isEmpty()) {
      state.suspectsOf(region).forEach(suspect -> run.evidence.cleared.add(suspect.inGeneral()));
      state.keepSuspects(suspect -> !suspect.region().equals(region));
    }
  }

  /** Uncertain if the change may really be about a region that goes by another name. */
  private Mapping mappingAfter(State state, Change change, @Nullable Instance before) {
    Monitor monitor = change.monitor();
    boolean finishesTheCallers = before == null && monitor.finishes(change.mapping());
    if (finishesTheCallers
        && !monitor.isIdle(change.mapping())
        && state.instances.stream()
            .noneMatch(other -> other.monitor().equals(monitor) && other.isUnfinished())) {
      run.evidence.counterparts.add(new Claim(monitor, "", change.label().key()));
    }
    Instance partner =
        before == null || before.isIdle() || before.isUncertain()
            ? Aliases.partnerOf(state, change)
            : null;
    if (partner != null) {
      forget(state, partner);
    }
    if (partner != null || (finishesTheCallers && run.evidence.mayHaveBegunUnseen(monitor))) {
      return monitor.uncertain;
    }
    return before == null ? change.mapping() : before.mapping().then(change.mapping());
  }

  /** Stops saying anything about the regions in the object, or reached through it. */
  void forget(State state, Term object) {
    run.evidence.noteUnknownLocking();
    for (Instance instance : state.instances) {
      if (Regions.passesThrough(instance.region(), object)
          || Regions.passesThrough(object, instance.region().base())) {
        forget(state, instance);
      }
    }
  }

  void forget(State state, Instance instance) {
    run.evidence.redeem(instance.claim());
    state.put(instance.givenUp());
  }
}
