package dev.vigil.symbolic;

import dev.vigil.ir.Function;
import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import dev.vigil.smt.Rewriter;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calls a function that is too large to run, by what its own analysis found. */
final class SummaryCalls {
  private final Run run;

  SummaryCalls(Run run) {
    this.run = run;
  }

  void apply(State state, Calls.Call call, Function callee) {
    Strategy.Summaries summaries = run.strategy.summaries();
    run.record.metLargeCallee = true;
    if (summaries == null) {
      run.record.unchecked.add(callee.name());
      run.calls.skip(state, call, List.of(callee.symbol()));
      return;
    }
    Summary summary = summaries.of(callee);
    run.record.summarized.add(callee.name());
    run.environment.statics.adopt(summary.statics());
    Rewriter caller =
        new Rewriter((unknown, rewriter) -> valueOf(state, call, summary, unknown, rewriter));
    for (Summary.Clause clause : summary.clauses()) {
      if (!state.dead) {
        check(state, call, callee.name(), clause, caller);
      }
    }
    if (state.dead) {
      return;
    }
    if (summary.needsMore()) {
      run.record.unchecked.add(callee.name());
    }
    if (summary.gap() != Summary.Gap.NONE) {
      String name = callee.name();
      State beyond = state.moved();
      if (summary.gap() == Summary.Gap.BOUND) {
        run.checks.reachBound(beyond, () -> name + " is safe only up to a bound");
      } else {
        run.checks.giveUp(beyond, Term.TRUE, () -> name + " is not known to be safe");
      }
    }
    if (summary.writes() || !summary.freed().isEmpty()) {
      Term shared = new SharedArguments(run).when(state, call, callee, summary);
      if (!shared.equals(Term.FALSE)) {
        run.checks.giveUp(
            state,
            shared,
            () -> callee.name() + " is too large to run, and gets one object by two names");
      }
    }
    summary.freed().forEach(pointer -> mayFree(state, callee.name(), caller.apply(pointer)));
    if (summary.writes()) {
      run.calls.giveAway(state, call, List.of(callee.symbol()));
    } else {
      call.values()
          .forEach(
              value ->
                  run.memory.escape(
                      state.heap,
                      call.result() instanceof Type.Pointer ? run.memory.ownIn(value) : Set.of()));
      run.calls.mayThrow(state, call);
    }
    state.dead |= !summary.returns();
    Term result = run.calls.reply(state, call, Unknown.Source.ENVIRONMENT);
    if (result != null && summary.neverNull()) {
      run.assume(state, Logic.isNonZero(result));
    }
    state.carried = result;
  }

  private void check(
      State state, Calls.Call call, String callee, Summary.Clause clause, Rewriter caller) {
    run.spend(10);
    Term when = run.decide(state, caller.apply(clause.premise()));
    if ((!clause.exact() || run.frame().hasHandler()) && !when.equals(Term.FALSE)) {
      // Only some of the paths that meet the premise get to the check, or what it throws is caught.
      when = Logic.and(when, run.unknowns.vague(1));
    }
    run.unknowns.in(when).stream()
        .filter(unknown -> unknown.op() == Op.INPUT)
        .forEach(run.record.calleeTests::add);
    Supplier<String> message = () -> clause.message() + " in " + callee;
    Demand demand = clause.demand();
    if (demand == null) {
      Term holds = caller.apply(clause.holds());
      List<Term> suspects = suspectsOf(clause).map(caller::apply).toList();
      Fault fault = clause.fault() == Fault.ARGUMENT_CHECK ? Fault.PRECONDITION : clause.fault();
      if (clause.fault() != Fault.ARGUMENT_CHECK || !run.frame().hasHandler()) {
        run.checks.require(state, fault, when, holds, suspects, message);
      }
    } else if (!when.equals(Term.FALSE)) {
      Demand own = demand.map(caller::apply);
      Supplier<String> name = () -> "what " + callee + " is given";
      Term pointer = Memory.address(own.base(), own.offset());
      Accesses.Use use = new Accesses.Use(own.kind(), pointer, own.element(), name);
      switch (own.kind()) {
        case READ, WRITE -> {
          run.accesses.checkRange(state, when, own.length(), use);
          if (demand.base().op() == Op.INPUT
              && demand.base().value() < call.arguments().size()
              && !(demand.element() instanceof Type.Aggregate)
              && !SpecValues.targetOf(call.arguments().get((int) demand.base().value()).type())
                  .equals(Type.VOID)) {
            run.members.checkGiven(
                state,
                when,
                call.arguments().get((int) demand.base().value()),
                pointer,
                own.length(),
                callee);
          }
        }
        case STRING -> run.strings.check(state, when, use, (int) own.length().value());
        case FREE, CALL -> run.accesses.checkKind(state, when, use);
      }
    }
  }

  /** An argument check rejects all the arguments that it tests, and not just the last one. */
  private Stream<Term> suspectsOf(Summary.Clause clause) {
    Stream<Term> tested =
        clause.fault() == Fault.ARGUMENT_CHECK
            ? run.unknowns.in(clause.premise()).stream().filter(it -> it.op() == Op.INPUT)
            : Stream.empty();
    return Stream.concat(run.unknowns.in(clause.holds()).stream(), tested);
  }

  private void mayFree(State state, String callee, Term pointer) {
    for (Pointers.Target target : run.pointers.targets(state, pointer)) {
      Storage object = target.object();
      if (object != null) {
        Term frees =
            run.unknowns.fresh(
                Unknown.Source.ENVIRONMENT, Type.BOOL, 1, () -> callee + "() frees it");
        state.heap.freed.put(
            object.base,
            Logic.or(state.heap.freedWhen(object.base), Logic.and(target.when(), frees)));
      }
    }
  }

  private @Nullable Term valueOf(
      State state, Calls.Call call, Summary summary, Term unknown, Rewriter caller) {
    int bits = unknown.bits();
    if (unknown.op() == Op.INPUT) {
      boolean isGiven = unknown.value() < call.arguments().size();
      return isGiven
          ? Terms.resize(call.values().get((int) unknown.value()), bits, true)
          : run.unknowns.vague(bits);
    }
    if (unknown.op() == Op.CELL) {
      Term address = caller.apply(unknown.left());
      Lvalue lvalue = summary.lvalues().get(unknown.left());
      if (lvalue != null) {
        List<Term> indices = lvalue.indices().stream().map(caller::apply).toList();
        run.unknowns.noteLvalue(
            address, new Lvalue(lvalue.place(), caller.apply(lvalue.pointer()), indices));
      }
      Term value = run.memory.peek(state, state.heap, address, bits / Byte.SIZE);
      // The callee may be the first to use the class, which is initialised then.
      boolean mayBeUnset =
          lvalue != null
              && lvalue.place().base() instanceof Place.Global field
              && run.classes.follows(field)
              && value.equals(Term.constant(0, bits));
      return mayBeUnset ? run.unknowns.vague(bits) : value;
    }
    Type tested = run.environment.statics.testedBy(unknown);
    if (tested != null) {
      return run.evaluator.instanceOf(state, caller.apply(unknown.left()), tested);
    }
    if (unknown.name().equals(Unknowns.LENGTH)) {
      return Terms.resize(run.evaluator.length(state, caller.apply(unknown.left())), bits, false);
    }
    if (unknown.name().equals(Unknowns.STRLEN)) {
      Term first = unknown.left();
      return Terms.resize(
          run.strings.length(
              state, state.heap, caller.apply(first.left()), first.bits() / Byte.SIZE),
          bits,
          false);
    }
    return null;
  }
}
