package dev.vigil.analysis.monitor;

import dev.vigil.ir.Callee;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Signature;
import dev.vigil.smt.Term;

/** Gives up on the locks that a call may take or drop in a way that its target does not show. */
final class UnseenLocking {
  private final Run run;
  private final Evaluator evaluator;
  private final Tracker tracker;

  UnseenLocking(Run run, Evaluator evaluator, Tracker tracker) {
    this.run = run;
    this.evaluator = evaluator;
    this.tracker = tracker;
  }

  void allowFor(State state, CallSite site) {
    site.arguments().forEach(argument -> allowForCallback(state, argument));
    allowForHiddenLock(site);
    if (!state.instances.isEmpty()) {
      allowForHiddenUnlock(state, site);
      allowForGuard(state, site);
      allowForFlag(state, site);
    }
  }

  /** A function that is passed along may be called, and take or drop the locks that it does. */
  private void allowForCallback(State state, Term argument) {
    Signature callback = argument.op() == Term.Op.GLOBAL ? evaluator.functionAt(argument) : null;
    if (callback == null) {
      return;
    }
    for (Summary summary :
        run.inputs.targetOf(callback, false, callback.parameters().size()).bodies()) {
      if (summary.mayBegin()) {
        run.evidence.noteUnknownLocking();
      }
      for (Instance instance : state.instances) {
        if (instance.monitor().scope != Monitor.Scope.OBJECT
            && instance.isUnfinished()
            && summary.mayFinish(instance)) {
          tracker.forget(state, instance);
        }
      }
    }
  }

  /** What is named for locking and is not seen to, may be a kind of lock that has no spec. */
  private void allowForHiddenLock(CallSite site) {
    if (site.name().endsWith("_lock")
        && site.target().isSummarized()
        && site.target().bodies().stream().noneMatch(Summary::changesRegions)) {
      run.evidence.noteUnknownLocking();
    }
  }

  /** What is named for unlocking and is not seen to, may do it through a pointer to a function. */
  private void allowForHiddenUnlock(State state, CallSite site) {
    String name =
        site.call().callee() instanceof Callee.Indirect(Expr pointer)
            ? run.labels.of(pointer).key()
            : site.name();
    if (!name.endsWith("_unlock") || site.target().hasEffects()) {
      return;
    }
    for (Instance instance : state.instances) {
      if (instance.monitor().scope == Monitor.Scope.ADDRESS
          && site.arguments().stream()
              .anyMatch(argument -> Regions.passesThrough(instance.region(), argument.base()))) {
        tracker.forget(state, instance);
      }
    }
  }

  /** A callee that is given {@code &locked} says there whether it has let go. */
  private void allowForFlag(State state, CallSite site) {
    for (int i = 0; i < site.arguments().size(); i++) {
      if (site.arguments().get(i).op() == Term.Op.LOCAL
          && run.labels.of(site.call().arguments().get(i)).text().endsWith("locked")) {
        state.instances.stream()
            .filter(lock -> lock.monitor().scope == Monitor.Scope.ADDRESS && lock.isUnfinished())
            .forEach(lock -> state.doubt(lock.region()));
      }
    }
  }

  /** A method of a new object that keeps a lock, such as {@code lock::unlock}, may release it. */
  private void allowForGuard(State state, CallSite site) {
    if (!(site.call().callee() instanceof Callee.Virtual)
        || site.target().isSummarized()
        || site.arguments().getFirst().op() != Term.Op.FRESH) {
      return;
    }
    for (Memory.Cell cell : state.memory.cells()) {
      for (Instance instance : state.instances) {
        if (instance.monitor().scope == Monitor.Scope.ADDRESS
            && instance.region().equals(cell.value())
            && cell.address().base().equals(site.arguments().getFirst())) {
          tracker.forget(state, instance);
        }
      }
    }
  }
}
