package dev.vigil.analysis.monitor;

import dev.vigil.analysis.monitor.CallSite.Ending;
import dev.vigil.analysis.monitor.Inputs.Target;
import dev.vigil.ir.Callee;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.smt.Term;
import dev.vigil.spec.Contract;
import dev.vigil.spec.EffectKind;
import java.util.ArrayList;
import java.util.List;

/** Runs a call by whatever is known of its callee: a contract, summaries, or nothing. */
final class Calls {
  private final Run run;
  private final Evaluator evaluator;
  private final Access access;
  private final UnseenLocking unseen;
  private final ContractCalls contracts;
  private final SummaryCalls summaries;
  private final UnknownCalls unknown;

  Calls(
      Run run,
      Evaluator evaluator,
      Access access,
      Tracker tracker,
      Effects effects,
      Demands demands) {
    this.run = run;
    this.evaluator = evaluator;
    this.access = access;
    this.unseen = new UnseenLocking(run, evaluator, tracker);
    this.contracts = new ContractCalls(run, access, tracker, effects);
    this.summaries = new SummaryCalls(run, access, tracker, demands);
    this.unknown = new UnknownCalls(run, access, tracker, effects);
  }

  boolean hasEffects(Instruction.Call call) {
    return call.callee() instanceof Callee.Direct direct
        && run.inputs.targetOf(direct.signature(), false, call.arguments().size()).hasEffects();
  }

  /**
   * The states after the call; those in which it threw have an exception in flight.
   *
   * @param handled whether this function has a handler for what the call throws
   */
  List<State> run(State state, Instruction.Call call, boolean handled) {
    CallSite site = siteOf(state, call);
    unseen.allowFor(state, site);
    if (call.callee() instanceof Callee.Virtual && site.target().contract() != null) {
      Beliefs.assumeValid(state, site.arguments().getFirst());
    }
    List<Exceptions.Kind> kinds = exceptionsOf(site, handled);
    State before = kinds.isEmpty() ? state : state.copy();
    if (!kinds.isEmpty() && isClosedByFailure(site)) {
      run.escapes.escape(before, site.arguments().getFirst());
    }
    List<Ending> endings = endingsOf(state, site);
    List<State> after =
        new ArrayList<>(kinds.isEmpty() ? List.of() : raise(before, kinds, endings));
    for (Ending ending : endings) {
      if (call.target() == null) {
        allowForDiscardedHandle(ending);
      } else if (ending.state().thrown == null) {
        evaluator.assign(ending.state(), call.target(), repeatable(site, ending));
        if (call.arguments().stream().allMatch(Expr.Constant.class::isInstance)
            && site.signature() != null
            && !site.target().isSummarized()) {
          run.unrelated.add(ending.result());
        }
      }
      after.add(ending.state());
    }
    after.removeIf(next -> !next.alive);
    after.forEach(next -> noteRaised(next, site));
    noteAttempts(after, call);
    return after;
  }

  /**
   * A discarded handle that needs no closing if it is 1 was meant to be: {@code close(1);
   * dup(fd);}.
   */
  private static void allowForDiscardedHandle(Ending ending) {
    for (Instance instance : ending.state().instances) {
      if (instance.region().equals(ending.result()) && !instance.valid().contains(1)) {
        ending.state().remove(instance);
      }
    }
  }

  private static boolean isClosedByFailure(CallSite site) {
    Contract contract = site.target().contract();
    return contract != null
        && !site.arguments().isEmpty()
        && contract.effects().anyMatch(effect -> effect.is(EffectKind.CLOSED_BY_FAILURE));
  }

  private CallSite siteOf(State state, Instruction.Call call) {
    Signature signature =
        switch (call.callee()) {
          case Callee.Named named -> named.signature();
          case Callee.Indirect indirect ->
              evaluator.functionAt(evaluator.value(state, indirect.pointer()));
        };
    List<Term> arguments = new ArrayList<>(call.arguments().size());
    for (Expr argument : call.arguments()) {
      arguments.add(evaluator.value(state, argument));
    }
    return new CallSite(
        call,
        signature,
        run.inputs.targetOf(signature, call.callee() instanceof Callee.Virtual, arguments.size()),
        arguments);
  }

  private List<Ending> endingsOf(State state, CallSite site) {
    Target target = site.target();
    Contract contract = target.contract();
    List<Ending> endings;
    if (target.isSummarized()) {
      endings = summaries.run(state, site);
      endings = contract == null ? endings : add(endings, site, contract);
    } else {
      endings =
          contract == null
              ? List.of(unknown.run(state, site))
              : contracts.run(state, site, contract, null);
    }
    for (Contract addition : target.additions()) {
      endings = add(endings, site, addition);
    }
    return endings;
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

  /** Lets {@code if (shared(p)) lock(); ... if (shared(p)) unlock();} mean what it seems to. */
  private Term repeatable(CallSite site, Ending ending) {
    Variable target = site.call().target();
    Signature signature = site.signature();
    boolean isTest =
        target != null && target.type() instanceof Type.Int && run.labels.isRead(target);
    Term result = ending.result();
    if (!isTest || signature == null || site.arguments().isEmpty() || site.target().hasEffects()) {
      return result;
    }
    State state = ending.state();
    Term earlier =
        access.recall(
            state, Term.named(Term.Op.APPLY, signature.symbol(), 64, site.arguments()), result);
    // Of a callee's several outcomes, only the one that it had before is left.
    return earlier.equals(result) || !state.restrict(earlier, state.facts.rangeOf(result))
        ? result
        : earlier;
  }

  /** What the call may throw, apart from what its summaries list. */
  private List<Exceptions.Kind> exceptionsOf(CallSite site, boolean handled) {
    Target target = site.target();
    List<Exceptions.Kind> kinds = new ArrayList<>(0);
    if (target.contract() != null && !target.contract().mayThrow()) {
      return kinds;
    }
    if (!target.isSummarized()) {
      site.exceptions().forEach(type -> kinds.add(new Exceptions.Kind(type, true)));
    }
    Type.Instance implicit = run.inputs.implicitException();
    if (handled && implicit != null && target.runsUnknownCode()) {
      kinds.add(new Exceptions.Kind(implicit, false));
    }
    return kinds;
  }

  /**
   * A call that throws has not taken or opened anything. Whether it has let go of what it was to is
   * uncertain: a close that fails need not be repeated, but a commit that fails may be rolled back.
   */
  private List<State> raise(State before, List<Exceptions.Kind> kinds, List<Ending> endings) {
    State normal =
        endings.stream()
            .map(Ending::state)
            .filter(state -> state.thrown == null)
            .findFirst()
            .orElse(null);
    if (normal == null) {
      return List.of();
    }
    before.addLent(normal.lent);
    for (Instance instance : before.instances) {
      Instance later = normal.instance(instance.monitor(), instance.region());
      if (later == null || (later.state() != instance.state() && !later.isUnfinished())) {
        before.put(instance.givenUp());
      }
    }
    for (Instance later : normal.instances) {
      if (run.escapes.owners.containsValue(later.region()) && later.isSpent()) {
        before.put(later.givenUp());
      }
    }
    List<State> raised = new ArrayList<>();
    for (Exceptions.Kind kind : kinds) {
      State thrown = before.copy();
      thrown.thrown = run.exceptions.of(kind);
      thrown.hypothetical |= !kind.explicit();
      raised.add(thrown);
    }
    return raised;
  }

  private void noteRaised(State state, CallSite site) {
    Exceptions.Kind kind = state.thrown == null ? null : run.exceptions.kindOf(state.thrown);
    if (kind != null) {
      String type = kind.type().name();
      Cause cause =
          new Cause(
              site.call().span(),
              "'" + site.name() + "' throws " + type.substring(type.lastIndexOf('.') + 1));
      state.path = state.path.then(Term.TRUE, new Path.Raised(cause, true));
    }
  }

  /** What one way out of a call begins, the others have tried to. */
  private static void noteAttempts(List<State> states, Instruction.Call call) {
    for (State state : states.size() < 2 ? List.<State>of() : states) {
      for (Instance instance : state.instances) {
        if (instance.isUnfinished()
            && instance.since().span().equals(call.span())
            && !instance.monitor().owns()) {
          states.forEach(other -> other.addAttempted(instance.region()));
        }
      }
    }
  }
}
