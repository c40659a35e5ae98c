package dev.vigil.symbolic;

import dev.vigil.ir.Function;
import dev.vigil.ir.Linkage;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.smt.Term;
import dev.vigil.spec.Contract;
import dev.vigil.spec.SpecExpr;
import java.util.ArrayList;
import java.util.List;

/** Calls the function under analysis with unknown arguments, within its own contract. */
final class Entry {
  private final Run run;

  Entry(Run run) {
    this.run = run;
  }

  void execute() {
    Function function = run.root;
    State state = new State(run.link(null, true, Term.TRUE), new Heap());
    Code code = run.environment.codeOf(function.body());
    run.record.isPrivate = function.linkage() == Linkage.INTERNAL;
    run.enter(
        new Frame(
            function.symbol(), function.name(), code, null, state.guard, function.nameSpan()));
    function.body().variables().forEach(variable -> run.objects.notePointer(variable.type()));
    List<Argument> arguments = new ArrayList<>();
    for (Variable parameter : function.body().parameters()) {
      Term value = run.unknowns.argument(parameter, Run.bitsOf(parameter.type()));
      if (run.environment.isManaged()
          && (parameter.name().equals("this") || parameter.isTemporary())) {
        run.assume(state, Logic.isNonZero(value));
      }
      value =
          Type.isScalar(parameter.type())
              ? run.strategy.arguments().getOrDefault(value, value)
              : run.memory.aggregateNamed(value);
      arguments.add(
          new Argument(value, parameter.type(), () -> "'" + parameter.name() + "'", List.of()));
    }
    Contract contract = run.environment.ownContract(function).orElse(null);
    Clauses clauses =
        contract == null
            ? null
            : new Clauses(run, function.name(), arguments, new Heap(state.heap));
    if (contract != null && clauses != null) {
      for (Contract.Behavior behavior : contract.behaviors()) {
        Term applies = clauses.values.all(state, behavior.assumes());
        behavior.requires().forEach(clause -> clauses.promise(state, applies, clause));
      }
      if (contract.assigns() != null) {
        run.assignable.limitTo(state, clauses.values, contract.assigns());
      }
    }
    State returned =
        run.executor.run(state, arguments.stream().map(Argument::value).toList()).returned();
    if (returned == null) {
      return;
    }
    Term result = returned.carried == null ? null : run.contents.defined(returned.carried);
    run.record.exit = returned.guard;
    run.record.result = result;
    if (contract != null && clauses != null) {
      run.frame().span = function.nameSpan();
      clauses.values.setResult(result, function.body().result());
      for (Contract.Behavior behavior : contract.behaviors()) {
        Term applies =
            clauses.values.all(
                returned, behavior.assumes().stream().<SpecExpr>map(SpecExpr.Old::new).toList());
        for (SpecExpr clause : behavior.ensures()) {
          clauses.demand(returned, applies, clause, Fault.POSTCONDITION, contract);
        }
      }
    }
  }
}
