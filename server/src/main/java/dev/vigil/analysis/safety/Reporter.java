package dev.vigil.analysis.safety;

import dev.vigil.analysis.Results;
import dev.vigil.analysis.Task;
import dev.vigil.analysis.replay.Replay;
import dev.vigil.analysis.replay.Scenario;
import dev.vigil.ir.Arithmetic;
import dev.vigil.ir.Function;
import dev.vigil.ir.Type;
import dev.vigil.ir.interpreter.Floats;
import dev.vigil.report.Detail;
import dev.vigil.report.Finding;
import dev.vigil.report.FindingIds;
import dev.vigil.report.Offers;
import dev.vigil.report.Verdict;
import dev.vigil.source.Location;
import dev.vigil.spec.SpecExpr;
import dev.vigil.spec.SpecPrinter;
import dev.vigil.symbolic.Fault;
import dev.vigil.symbolic.Site;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** Gives a function's outcome its places in today's text, and its words. */
final class Reporter {
  private final Task task;
  private final Results results;
  private final IdentityHashMap<Bug, Replay> replays = new IdentityHashMap<>();

  Reporter(Task task, Results results) {
    this.task = task;
    this.results = results;
  }

  void reportBugs(Function function, Outcome outcome) {
    SpecPrinter printer = SpecPrinter.of(task.program(), function);
    FindingIds ids = new FindingIds();
    for (Bug bug :
        outcome.bugs().stream()
            .sorted(Comparator.comparing(bug -> locate(function, bug.site().outermost())))
            .toList()) {
      results.add(finding(function, bug, printer, ids));
    }
  }

  void report(Function function, Outcome outcome) {
    reportBugs(function, outcome);
    SpecPrinter printer = SpecPrinter.of(task.program(), function);
    List<String> preconditions =
        outcome.requirements().stream()
            .map(
                requirement ->
                    printer.print(requirement.condition())
                        + (requirement.remark().isEmpty() ? "" : " " + requirement.remark()))
            .distinct()
            .toList();
    Site site = outcome.site();
    String reason =
        site == null
            ? outcome.reason()
            : outcome.reason() + " (line " + locate(function, site.outermost()).line() + ")";
    Location name = function.location();
    results.add(
        new Verdict(
            name,
            function.name(),
            outcome.kind(),
            preconditions,
            outcome.assumptions(),
            reason,
            offers(function, outcome)));
  }

  private Offers offers(Function function, Outcome outcome) {
    if (!task.details().contains(Detail.OFFERS)) {
      return Offers.NONE;
    }
    Proposals proposals = new Proposals(task);
    return new Offers(
        proposals.contract(function, outcome).orElse(null),
        proposals.calls(function, outcome),
        outcome.bugs().stream()
            .filter(bug -> bug.fault() != Fault.POSTCONDITION)
            .flatMap(
                bug ->
                    replay(function, bug)
                        .test(locate(function, bug.site().outermost()), bug.message())
                        .stream())
            .toList());
  }

  private Replay replay(Function function, Bug bug) {
    return replays.computeIfAbsent(
        bug,
        _ -> {
          Scenario scenario = new Scenario(task.program(), function);
          Counterexample example = bug.counterexample();
          example.inputs().forEach(it -> scenario.set(it.place(), it.type(), it.value()));
          example.replies().forEach(it -> scenario.reply(it.callee(), it.type(), it.value()));
          Replay.Fault fault =
              new Replay.Fault(
                  locate(function, bug.site()),
                  bug.site().span(),
                  bug.fault() == Fault.ARGUMENT_CHECK);
          return Replay.of(scenario, task.contracts(), fault);
        });
  }

  private Finding finding(Function function, Bug bug, SpecPrinter printer, FindingIds ids) {
    Site site = bug.site();
    String rule = bug.fault().rule();
    String message =
        site.caller() == null || bug.fault() == Fault.ARGUMENT_CHECK
            ? bug.message()
            : bug.message() + " in " + site.name();
    List<Finding.Step> trace =
        bug.path().stream()
            .map(
                step ->
                    new Finding.Step(
                        locate(function, step.site()), step.text(), step.site().depth()))
            .collect(Collectors.toCollection(ArrayList::new));
    if (replay(function, bug).isConfirmed()) {
      Finding.Step last = trace.removeLast();
      trace.add(
          new Finding.Step(
              last.location(), last.message() + " (confirmed by replay)", last.depth()));
    }
    List<String> inputs = new ArrayList<>();
    List<SpecExpr> nulls =
        bug.counterexample().inputs().stream()
            .filter(input -> input.type() instanceof Type.Pointer && input.value() == 0)
            .map(input -> input.place())
            .toList();
    // What lies behind a null pointer was read only on paths that are not taken.
    bug.counterexample().inputs().stream()
        .filter(
            input ->
                input.place().operands().stream().noneMatch(it -> it.contains(nulls::contains)))
        .forEach(
            input -> inputs.add(printer.print(input.place()) + spell(input.type(), input.value())));
    // The receiver of a lambda has no name.
    inputs.removeAll(List.of("this is not null", " is not null"));
    bug.counterexample().replies().stream()
        .filter(reply -> reply.type() instanceof Type.Int)
        .distinct()
        .limit(4)
        .forEach(reply -> inputs.add(reply.callee() + "()" + spell(reply.type(), reply.value())));
    String id = ids.next(function.origin().file(), function.name(), rule, message);
    return new Finding(
        id,
        rule,
        locate(function, site.outermost()),
        function.name(),
        message,
        trace,
        inputs,
        false);
  }

  private static String spell(Type type, long value) {
    return switch (type) {
      case Type.Pointer _ -> value == 0 ? " = null" : " is not null";
      case Type.Int(int bits, _) when bits == 1 -> " = " + (value != 0);
      case Type.Int integer -> " = " + Arithmetic.exact(integer, integer.normalize(value));
      case Type.Floating floating -> " = " + Floats.decode(floating, value);
      default -> " = " + value;
    };
  }

  private Location locate(Function root, Site site) {
    Function owner =
        site.symbol().equals(root.symbol())
            ? root
            : task.program().function(site.symbol()).orElse(root);
    return owner.origin().locate(site.span());
  }
}
