package dev.vigil.analysis.safety;

import dev.vigil.analysis.Task;
import dev.vigil.ir.Declaration;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Function;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.report.Offers;
import dev.vigil.spec.Candidates;
import dev.vigil.spec.Contract;
import dev.vigil.spec.ContractPrinter;
import dev.vigil.spec.Notation;
import dev.vigil.spec.Soundness;
import dev.vigil.spec.SpecExpr;
import dev.vigil.symbolic.Execution;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The specs that Vigil offers to write: a function's own, and those of what it has to skip. */
record Proposals(Task task) {
  Optional<Offers.Spec> contract(Function function, Outcome outcome) {
    if (!outcome.kind().claimsSafety() || task.contracts().isStated(function)) {
      return Optional.empty();
    }
    List<SpecExpr> requires =
        outcome.requirements().stream()
            .filter(requirement -> requirement.isFormal() && requirement.remark().isEmpty())
            .map(Requirement::condition)
            .toList();
    boolean isWhole = requires.size() == outcome.requirements().size();
    List<SpecExpr> ensures =
        isWhole && outcome.neverNull() && function.body().result() instanceof Type.Pointer
            ? List.of(
                new SpecExpr.Binary(
                    BinaryOp.NOT_EQUAL, new SpecExpr.Result(), SpecExpr.Literal.FALSE))
            : List.of();
    return task.program().declarations(function.symbol()).stream()
        .findFirst()
        .filter(_ -> !requires.isEmpty() || !ensures.isEmpty())
        .map(
            declaration -> {
              Contract contract =
                  Contract.of(List.of(), requires, ensures, declaration.location())
                      .withSoundness(
                          isWhole ? Soundness.OVERAPPROX : Soundness.INDEFINITE,
                          Soundness.OVERAPPROX);
              return texts(function, declaration, contract);
            })
        .filter(spec -> !spec.comment().isEmpty());
  }

  /** A spec in JSON replaces the body and writes only what it lists, so that must be known. */
  private Offers.Spec texts(Function function, Declaration declaration, Contract contract) {
    ContractPrinter printer =
        new ContractPrinter(task.program(), task.contracts().signatureOf(function), declaration);
    List<SpecExpr> requires = contract.behaviors().getFirst().requires();
    String json =
        Writes.of(function.body(), task.contracts())
            .filter(written -> written.stream().allMatch(cell -> isAlwaysThere(cell, requires)))
            .map(written -> printer.json(contract.with(written, contract.behaviors())))
            .orElse("");
    return new Offers.Spec(
        "inferred",
        function.name(),
        printer.comment(contract, task.source().text()),
        printer.entry(contract),
        json);
  }

  private static boolean isAlwaysThere(SpecExpr cell, List<SpecExpr> requires) {
    return !(cell instanceof SpecExpr.AddressOf(SpecExpr.Deref(SpecExpr pointer)))
        || requires.contains(new SpecExpr.Builtin(SpecExpr.Kind.VALID, pointer));
  }

  List<Offers.Call> calls(Function function, Outcome outcome) {
    List<Offers.Call> calls = new ArrayList<>();
    for (Execution.SkippedCall call : outcome.skipped().stream().distinct().toList()) {
      Signature callee = call.callee();
      if (call.site().caller() == null
          && !callee.isUnresolved()
          && !callee.specNames().isEmpty()
          && callee.specNames().getFirst().matches("[\\w.$]+")) {
        calls.add(
            new Offers.Call(
                function.origin().locate(call.site().span()), callee.name(), candidates(call)));
      }
    }
    return calls;
  }

  private List<Offers.Spec> candidates(Execution.SkippedCall call) {
    Signature callee = call.callee();
    Declaration declaration =
        task.program().declarations(callee.symbol()).stream()
            .findFirst()
            .orElseGet(() -> Declaration.of(callee, call.result(), task.source().location(0, 0)));
    ContractPrinter printer = new ContractPrinter(task.program(), callee, declaration);
    return Candidates.of(declaration, Notation.of(task.program())).stream()
        .map(
            it ->
                new Offers.Spec(
                    it.title(),
                    callee.specNames().getFirst(),
                    "",
                    printer.entry(it.contract()),
                    printer.json(it.contract())))
        .toList();
  }
}
