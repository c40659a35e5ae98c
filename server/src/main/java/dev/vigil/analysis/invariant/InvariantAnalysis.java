package dev.vigil.analysis.invariant;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.vigil.analysis.DeepAnalysis;
import dev.vigil.analysis.Results;
import dev.vigil.analysis.Task;
import dev.vigil.analysis.invariant.FunctionResult.Outcome;
import dev.vigil.analysis.invariant.code.Calls;
import dev.vigil.analysis.invariant.code.Flow;
import dev.vigil.analysis.invariant.code.FlowBuilder;
import dev.vigil.analysis.invariant.code.Shape;
import dev.vigil.analysis.invariant.grammar.Grammar;
import dev.vigil.ir.Anchor;
import dev.vigil.ir.Body;
import dev.vigil.ir.Function;
import dev.vigil.ir.Linkage;
import dev.vigil.report.Assertion;
import dev.vigil.report.Finding;
import dev.vigil.report.FindingIds;
import dev.vigil.report.Invariant;
import dev.vigil.source.Location;
import dev.vigil.source.MalformedText;
import dev.vigil.source.Problem;
import dev.vigil.spec.Notation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The invariants of loops and the verdicts on assertions. Safe for many threads. */
public final class InvariantAnalysis implements DeepAnalysis {
  private static final String RULE = "assertion-failure";
  private static final Pattern STATED = Pattern.compile("invariant|maintaining");
  private static final int CACHED_FUNCTIONS = 5000;

  /** All that a result depends on, besides the budget. */
  private record Key(
      Body body,
      Linkage linkage,
      boolean isMain,
      List<Object> dependencies,
      @Nullable Grammar grammar) {}

  private final Cache<Key, FunctionResult> cache =
      Caffeine.newBuilder().maximumSize(CACHED_FUNCTIONS).executor(Runnable::run).build();

  /** As a {@link LoopFacts.Source}. */
  public LoopFacts facts(Function function, Task task, Consumer<String> restsOn) {
    return analyse(task.contracts().instrument(function), task, null, restsOn).facts();
  }

  @Override
  public void run(Task task, Results results) {
    Grammar grammar = grammar(task, results);
    for (Function written : task.functions()) {
      task.cancellation().check();
      results.turnTo(written);
      Function function = task.contracts().instrument(written);
      FunctionResult result = analyse(function, task, grammar, results::restOn);
      if (!result.loops().isEmpty() || !result.outcomes().isEmpty()) {
        report(written, result, task, results);
      }
    }
  }

  private static @Nullable Grammar grammar(Task task, Results results) {
    Path file = task.invariantGrammar().orElse(null);
    if (file == null) {
      return null;
    }
    try {
      return Grammar.parse(task.texts().read(file));
    } catch (IOException e) {
      results.error(new Problem(Location.at(file.toString(), 1, 1), "the grammar cannot be read"));
    } catch (MalformedText e) {
      results.error(e.in(file));
    }
    return null;
  }

  private FunctionResult analyse(
      Function function, Task task, @Nullable Grammar grammar, Consumer<String> restsOn) {
    Body body = function.body();
    Set<Flow.Goal> goals = Calls.assertions(body, task.contracts());
    if (goals.isEmpty() ? !Shape.hasLoop(body) : Calls.isAssertion(function, task.contracts())) {
      return FunctionResult.NONE;
    }
    Optional<String> obstacle = Calls.obstacle(body);
    if (obstacle.isPresent()) {
      List<Outcome> outcomes =
          goals.stream().map(goal -> Outcome.unknown(goal, obstacle.get())).toList();
      return new FunctionResult(List.of(), outcomes, LoopFacts.NONE);
    }
    Flow flow =
        FlowBuilder.build(function, task.program(), task.contracts(), Flow.Reading.MATHEMATICAL);
    flow.consulted().forEach(restsOn);
    Key key =
        new Key(
            body, function.linkage(), function.name().equals("main"), flow.dependencies(), grammar);
    FunctionResult result = cache.getIfPresent(key);
    if (result == null) {
      result = FunctionProver.prove(function, flow, task, grammar);
      cache.put(key, result);
    }
    return result;
  }

  private static void report(Function function, FunctionResult result, Task task, Results results) {
    LoopPlaces places = new LoopPlaces(function, task.source());
    FindingIds ids = new FindingIds();

    for (Outcome outcome : result.outcomes()) {
      Location location = function.origin().locate(outcome.goal().span());
      if (outcome.fault() != null) {
        results.add(finding(function, outcome, outcome.fault(), places, ids));
      }
      results.add(
          new Assertion(
              location,
              function.name(),
              outcome.status(),
              outcome.assumptions(),
              outcome.reason()));
    }
    for (FunctionResult.Loop loop : result.loops()) {
      places
          .of(loop.block())
          .ifPresent(
              place -> {
                boolean isWritten =
                    function.body().blocks().get(loop.block()).instructions().stream()
                        .flatMap(one -> Anchor.in(one).stream())
                        .anyMatch(
                            anchor -> anchor.atLoopHead() && STATED.matcher(anchor.text()).find());
                String comment = place.isStatement() && !isWritten ? comment(loop, task) : "";
                results.add(
                    new Invariant(
                        place.location(),
                        function.name(),
                        loop.text(),
                        loop.variables(),
                        loop.assumptions(),
                        comment));
              });
    }
  }

  private static String comment(FunctionResult.Loop loop, Task task) {
    return Notation.of(task.program()) == Notation.JML
        ? "//@ loop_invariant " + loop.spec() + ";"
        : "/*@ loop invariant " + loop.spec() + "; */";
  }

  private static Finding finding(
      Function function,
      Outcome outcome,
      FunctionResult.Fault fault,
      LoopPlaces places,
      FindingIds ids) {
    Location location = function.origin().locate(outcome.goal().span());
    String subject = outcome.goal().isInvariant() ? "loop invariant" : "assertion";
    String message =
        "the "
            + subject
            + " fails"
            + (fault.inputs().isEmpty() ? "" : " for " + String.join(", ", fault.inputs()));
    List<Finding.Step> trace = new ArrayList<>();
    for (FunctionResult.Visit visit : fault.visits()) {
      places
          .of(visit.block())
          .map(LoopPlaces.Place::location)
          .map(loop -> Location.at(loop.file(), loop.line(), loop.column()))
          .ifPresent(
              head ->
                  trace.add(
                      new Finding.Step(
                          head,
                          "the loop is reached"
                              + (visit.values().isEmpty() ? "" : " with " + visit.values()),
                          0)));
    }
    trace.add(new Finding.Step(location, message, 0));
    String id = ids.next(location.file(), function.name(), RULE, subject);
    return new Finding(id, RULE, location, function.name(), message, trace)
        .withInputs(fault.inputs());
  }
}
