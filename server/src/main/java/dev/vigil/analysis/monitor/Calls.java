package dev.vigil.analysis.monitor;

import dev.vigil.analysis.monitor.CallSite.Ending;
import dev.vigil.analysis.monitor.Inputs.Target;
import dev.vigil.ir.Callee;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.smt.Ranges;
import dev.vigil.smt.Term;
import dev.vigil.spec.Contract;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a call by whatever is known of its callee: a contract, summaries, or nothing. */
final class Calls {
  private final Run run;
  private final Effects effects;
  private final Evaluator evaluator;
  private final Access access;
  private final Tracker tracker;
  private final ContractCalls contracts;
  private final SummaryCalls summaries;

  Calls(
      Run run,
      Evaluator evaluator,
      Access access,
      Tracker tracker,
      Effects effects,
      Demands demands) {
    this.run = run;
    this.effects = effects;
    this.evaluator = evaluator;
    this.access = access;
    this.tracker = tracker;
    this.contracts = new ContractCalls(run, access, tracker, effects);
    this.summaries = new SummaryCalls(run, access, tracker, demands);
  }

  /** Whether the call may change the state of some region. */
  boolean hasEffects(Instruction.Call call) {
    Target target =
        targetOf(call, call.callee() instanceof Callee.Direct direct ? direct.signature() : null);
    return target.contract() != null
        || !target.additions().isEmpty()
        || target.bodies().stream().anyMatch(Summary::changesRegions);
  }

  /**
   * Adds the states after the call to {@code after}; those in which it threw have an exception in
   * flight.
   *
   * @param handled whether this function has a handler for what the call throws
   */
  void run(State state, Instruction.Call call, boolean handled, List<State> after) {
    Signature signature =
        switch (call.callee()) {
          case Callee.Direct direct -> direct.signature();
          case Callee.Virtual virtual -> virtual.signature();
          case Callee.Indirect indirect ->
              evaluator.functionAt(evaluator.value(state, indirect.pointer()));
        };
    List<Term> arguments = new ArrayList<>(call.arguments().size());
    for (Expr argument : call.arguments()) {
      arguments.add(evaluator.value(state, argument));
    }
    CallSite site =
        new CallSite(
            call,
            signature == null ? Labels.calleeName(call) : signature.name(),
            arguments,
            signature == null ? List.of() : signature.exceptions());
    Target target = targetOf(call, signature);
    boolean summarized =
        !target.bodies().isEmpty() && target.bodies().stream().allMatch(Summary::complete);
    boolean mayFail = handled && run.inputs.implicitException() != null && runsUnknownCode(target);
    Contract contract = target.contract();
    boolean mayThrow =
        signature != null
            && (contract == null || contract.mayThrow())
            && (!signature.exceptions().isEmpty() || mayFail);
    arguments.forEach(argument -> allowForCallback(state, argument));
    State before = mayThrow ? state.copy() : state;

    int firstNew = after.size();
    List<Ending> endings;
    if (summarized) {
      endings = summaries.run(state, site, target);
      endings = contract == null ? endings : add(endings, site, contract);
    } else if (contract != null) {
      endings = contracts.run(state, site, contract, null);
    } else {
      endings = List.of(unknown(state, site, signature, !target.bodies().isEmpty()));
    }
    for (Contract addition : target.additions()) {
      endings = add(endings, site, addition);
    }
    if (signature != null && mayThrow) {
      raise(before, site, signature, summarized, mayFail, endings, after);
    }
    boolean inert =
        contract == null
            && target.additions().isEmpty()
            && target.bodies().stream().noneMatch(Summary::changesRegions);
    for (Ending ending : endings) {
      State next = ending.state();
      if (next.thrown != null) {
        noteRaised(next, site);
      } else if (call.target() != null) {
        evaluator.assign(
            next,
            call.target(),
            inert && signature != null
                ? repeatable(next, site, signature, ending.result())
                : ending.result());
      }
      if (next.alive) {
        after.add(next);
      }
    }
    noteAttempts(after.subList(firstNew, after.size()), call);
  }

  /** What one way out of a call begins, the others have tried to. */
  private static void noteAttempts(List<State> states, Instruction.Call call) {
    for (State state : states.size() < 2 ? List.<State>of() : states) {
      for (Instance instance : state.instances) {
        if (instance.isUnfinished()
            && instance.since().span().equals(call.span())
            && !instance.monitor().owns()) {
          states.forEach(
              other ->
                  other.attempted =
                      Stream.concat(other.attempted.stream(), Stream.of(instance.region()))
                          .collect(Collectors.toSet()));
        }
      }
    }
  }

  private static boolean runsUnknownCode(Target target) {
    if (target.bodies().isEmpty()) {
      return target.contract() == null || target.contract().assigns() == null;
    }
    return target.bodies().stream()
        .anyMatch(summary -> summary.clobbered().contains(Instance.THREAD));
  }

  private static boolean mayReturnItsReceiver(Instruction.Call call) {
    Variable target = call.target();
    return target != null
        && target.type() instanceof Type.Pointer(Type.Instance result, _)
        && call.arguments().getFirst().type() instanceof Type.Pointer(Type.Instance receiver, _)
        && (receiver.isA(result) || result.isA(receiver));
  }

  private Target targetOf(Instruction.Call call, @Nullable Signature signature) {
    if (signature == null) {
      return Target.UNKNOWN;
    }
    return run.inputs
        .targets()
        .getOrDefault(
            Inputs.Site.of(
                signature, call.callee() instanceof Callee.Virtual, call.arguments().size()),
            Target.UNKNOWN);
  }

  /** A function that is passed along may be called, and let go of the locks that it lets go of. */
  private void allowForCallback(State state, Term argument) {
    Signature callback = argument.op() == Term.Op.GLOBAL ? evaluator.functionAt(argument) : null;
    if (callback == null) {
      return;
    }
    for (Summary summary :
        run.inputs
            .targets()
            .getOrDefault(
                Inputs.Site.of(callback, false, callback.parameters().size()), Target.UNKNOWN)
            .bodies()) {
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

  private List<Ending> add(List<Ending> endings, CallSite site, Contract contract) {
    List<Ending> extended = new ArrayList<>();
    for (Ending ending : endings) {
      extended.addAll(
          ending.state().thrown != null
              ? List.of(ending)
              : contracts.run(ending.state(), site, contract, ending.result()));
    }
    return extended;
  }

  /**
   * An unknown function reads, may write and may keep what it is given, but neither locks nor
   * frees.
   *
   * @param unfinished whether it has a body that could not be followed, and so may do anything
   */
  private Ending unknown(
      State state, CallSite site, @Nullable Signature signature, boolean unfinished) {
    int declared =
        signature == null || signature.parameters().isEmpty()
            ? Integer.MAX_VALUE
            : signature.parameters().size();
    for (int i = 0; i < site.arguments().size(); i++) {
      Expr argument = site.call().arguments().get(i);
      Term value = site.arguments().get(i);
      if (argument.type() instanceof Type.Pointer
          && (i < declared || Formats.isReadAsText(site.call().arguments(), i))) {
        effects.apply(
            state,
            new Effects.Effect("read", value, () -> run.labels.of(argument), site.call().span()));
      }
    }
    for (int i = 0; i < site.arguments().size(); i++) {
      Term value = site.arguments().get(i);
      if (i == 0
          && site.call().callee() instanceof Callee.Virtual
          && !mayReturnItsReceiver(site.call())) {
        run.escapes.shareContents(state, value);
      } else {
        run.escapes.lend(state, value);
      }
      if (value.bits() == 64) {
        access.clobber(state, value);
        run.evidence.sites.noteUnknownCall(state, value.base());
      }
    }
    access.clobberShared(state);
    for (Instance instance : state.instances) {
      boolean isGiven =
          signature != null
              && signature.isUnresolved()
              && site.arguments().contains(instance.region().base());
      if (unfinished || isGiven) {
        tracker.forget(state, instance);
      }
    }
    return new Ending(state, run.unknown(site.resultBits()));
  }

  /** Lets {@code if (shared(p)) lock(); ... if (shared(p)) unlock();} mean what it seems to. */
  private Term repeatable(State state, CallSite site, Signature signature, Term result) {
    Variable target = site.call().target();
    if (target == null
        || site.arguments().isEmpty()
        || !(target.type() instanceof Type.Int)
        || !run.labels.isRead(target)) {
      return result;
    }
    Term earlier =
        access.recall(
            state, Term.named(Term.Op.APPLY, signature.symbol(), 64, site.arguments()), result);
    // Of a callee's several outcomes, only the one that it had before is left.
    Ranges allowed = state.facts.rangeOf(result);
    return earlier.equals(result) || !state.restrict(earlier, allowed) ? result : earlier;
  }

  /**
   * A call that throws has not taken or opened anything. Whether it has let go of what it was to is
   * uncertain: a close that fails need not be repeated, but a commit that fails may be rolled back.
   */
  private void raise(
      State before,
      CallSite site,
      Signature signature,
      boolean summarized,
      boolean mayFail,
      List<Ending> endings,
      List<State> after) {
    List<Exceptions.Kind> kinds = new ArrayList<>();
    if (!summarized) {
      signature.exceptions().forEach(type -> kinds.add(new Exceptions.Kind(type, true)));
    }
    Type.Instance implicit = run.inputs.implicitException();
    Ending normal =
        endings.stream().filter(ending -> ending.state().thrown == null).findFirst().orElse(null);
    if (normal == null) {
      return;
    }
    before.addLent(normal.state().lent);
    if (mayFail && implicit != null && before.instances.equals(normal.state().instances)) {
      kinds.add(new Exceptions.Kind(implicit, false));
    }
    for (Instance instance : before.instances) {
      Instance later = normal.state().instance(instance.monitor(), instance.region());
      if (later == null || (later.state() != instance.state() && !later.isUnfinished())) {
        before.put(instance.givenUp());
      }
    }
    for (Exceptions.Kind kind : kinds) {
      State thrown = before.copy();
      thrown.thrown = run.exceptions.of(kind);
      thrown.hypothetical |= !kind.explicit();
      noteRaised(thrown, site);
      after.add(thrown);
    }
  }

  private void noteRaised(State state, CallSite site) {
    Exceptions.Kind kind = state.thrown == null ? null : run.exceptions.kindOf(state.thrown);
    String type = kind == null ? "" : kind.type().name();
    Cause cause =
        new Cause(
            site.call().span(),
            "'" + site.name() + "' throws " + type.substring(type.lastIndexOf('.') + 1));
    state.path = state.path.then(Term.TRUE, new Path.Raised(cause));
  }
}
