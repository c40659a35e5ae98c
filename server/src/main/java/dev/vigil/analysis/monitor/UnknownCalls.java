package dev.vigil.analysis.monitor;

import dev.vigil.analysis.monitor.CallSite.Ending;
import dev.vigil.ir.Callee;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.ir.label.Formats;
import dev.vigil.smt.Term;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Runs a call to a function that reads, may write and may keep what it is given, but neither locks
 * nor frees.
 */
final class UnknownCalls {
  private static final Pattern RELEASES = Pattern.compile("(?i)(free(?!z)|dealloc)\\w*$");

  private final Run run;
  private final Access access;
  private final Tracker tracker;
  private final Effects effects;

  UnknownCalls(Run run, Access access, Tracker tracker, Effects effects) {
    this.run = run;
    this.access = access;
    this.tracker = tracker;
    this.effects = effects;
  }

  Ending run(State state, CallSite site) {
    for (int i = 0; i < site.arguments().size(); i++) {
      Expr argument = site.call().arguments().get(i);
      if (isRead(site, i) && !isOnlyAGuessForCallers(state, site, site.arguments().get(i))) {
        effects.apply(
            state,
            new Effects.Effect(
                "read",
                site.arguments().get(i),
                () -> run.labels.of(argument),
                site.call().span()));
      }
    }
    if (isReleasingHook(site)) {
      site.arguments().forEach(argument -> run.escapes.escape(state, argument));
    }
    for (int i = 0; i < site.arguments().size(); i++) {
      give(state, site, site.arguments().get(i), i == 0 && leavesItsReceiver(site));
    }
    access.clobberShared(state);
    Suspect.noteCall(run, state, site);
    for (Instance instance : state.instances) {
      if (mayDoAnythingTo(site, instance)) {
        tracker.forget(state, instance);
      }
    }
    Term result = run.unknown(site.resultBits());
    if (!state.instances.isEmpty()) {
      run.evidence.resultsUnderLock.add(result);
    }
    return new Ending(state, result);
  }

  /** A library that lets its user replace {@code free} calls it through a pointer of that name. */
  private boolean isReleasingHook(CallSite site) {
    return site.call().callee() instanceof Callee.Indirect(Expr pointer)
        && RELEASES.matcher(run.labels.of(pointer).text()).find();
  }

  private void give(State state, CallSite site, Term value, boolean staysTheCallers) {
    if (staysTheCallers) {
      run.escapes.shareContents(state, value);
    } else {
      run.escapes.lend(state, value, site);
    }
    if (value.bits() == 64) {
      access.clobber(state, value);
      run.evidence.sites.noteUnknownCall(state, value.base());
    }
  }

  /** A container passes its callers' keys to their callbacks, which may well only compare them. */
  private static boolean isOnlyAGuessForCallers(State state, CallSite site, Term argument) {
    return site.signature() == null
        && site.call().arguments().size() > 1
        && argument.op() == Term.Op.INPUT
        && state.instances.stream().noneMatch(instance -> instance.region().equals(argument));
  }

  private static boolean isRead(CallSite site, int position) {
    Signature signature = site.signature();
    boolean variadic =
        signature != null
            && !signature.parameters().isEmpty()
            && position >= signature.parameters().size();
    List<Expr> arguments = site.call().arguments();
    return variadic
        ? Formats.isReadAsText(arguments, position)
        : arguments.get(position).type() instanceof Type.Pointer;
  }

  /** A method does not take its receiver away, unless it may return it. */
  private static boolean leavesItsReceiver(CallSite site) {
    boolean mayReturnIt =
        site.resultType() instanceof Type.Pointer(Type.Instance result, _)
            && site.call().arguments().getFirst().type()
                instanceof Type.Pointer(Type.Instance receiver, _)
            && (receiver.isA(result) || result.isA(receiver));
    return site.call().callee() instanceof Callee.Virtual && !mayReturnIt;
  }

  /** True of a body that could not be followed, and of a name that did not resolve. */
  private static boolean mayDoAnythingTo(CallSite site, Instance instance) {
    Signature signature = site.signature();
    return !site.target().bodies().isEmpty()
        || (signature != null
            && signature.isUnresolved()
            && site.arguments().contains(instance.region().base()));
  }
}
