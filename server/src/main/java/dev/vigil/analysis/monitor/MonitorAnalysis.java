package dev.vigil.analysis.monitor;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.vigil.analysis.Budget;
import dev.vigil.ir.Body;
import dev.vigil.ir.Function;
import dev.vigil.ir.GlobalDefinition;
import dev.vigil.ir.Program;
import dev.vigil.ir.flow.Components;
import dev.vigil.report.Finding;
import dev.vigil.source.Cancellation;
import dev.vigil.source.Problem;
import dev.vigil.spec.Specs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Checks programs against a set of monitors, callees first. Each result is kept under the body and
 * the inputs that it came from, so an edit redoes one function, and its callers only if its summary
 * changed. Safe for use by several threads.
 */
public final class MonitorAnalysis {
  private static final int MAX_CACHED_FUNCTIONS = 20_000;
  private static final int MAX_VIRTUAL_TARGETS = 4;

  /** Recursion has nearly always settled by then; what has not is left as the last round has it. */
  private static final int RECURSION_ROUNDS = 3;

  /**
   * What was found in one program.
   *
   * @param problems the functions, or parts of them, that a limit kept from being checked
   */
  public record Result(List<Finding> findings, List<Problem> problems) {}

  /** A body, and its latest results; a recursive function has one for each round. */
  private static final class Entry {
    final Body body;
    final Dependencies dependencies;
    volatile List<Map.Entry<Inputs, FunctionResult>> results = List.of();

    Entry(Body body, Dependencies dependencies) {
      this.body = body;
      this.dependencies = dependencies;
    }
  }

  private final List<Monitor> monitors;
  private final Specs specs;
  private final Budget budget;
  private final Cache<String, Entry> cache =
      Caffeine.newBuilder().maximumSize(MAX_CACHED_FUNCTIONS).executor(Runnable::run).build();

  public MonitorAnalysis(List<Monitor> monitors, Specs specs, Budget budget) {
    this.monitors = monitors;
    this.specs = specs;
    this.budget = budget;
  }

  /** The findings in the program's own functions. */
  public Result check(Program program, Cancellation cancellation) {
    return new Pass(program, cancellation).check();
  }

  private Entry entryOf(Function function) {
    String key = function.origin().file() + " " + function.symbol();
    Entry entry = cache.getIfPresent(key);
    if (entry == null || !entry.body.equals(function.body())) {
      entry = new Entry(function.body(), Dependencies.of(function.body(), specs, monitors));
      cache.put(key, entry);
    }
    return entry;
  }

  /** One function of a program, with the functions that each of its calls may run. */
  private record Node(Function function, Entry entry, Map<Inputs.Site, List<String>> bodies) {}

  private final class Pass {
    private final Program program;
    private final Cancellation cancellation;
    private final Map<String, Function> functions = new HashMap<>();
    private final Map<String, Node> nodes = new HashMap<>();
    private final Map<String, FunctionResult> results = new HashMap<>();
    private final Set<String> threadRoutines = new HashSet<>();

    Pass(Program program, Cancellation cancellation) {
      this.program = program;
      this.cancellation = cancellation;
    }

    Result check() {
      List<Function> own = program.functions();
      own.forEach(function -> functions.put(function.symbol(), function));
      List<List<String>> order =
          Components.bottomUp(own.stream().map(Function::symbol).toList(), this::callees);
      order.forEach(this::analyze);

      Verdicts verdicts = new Verdicts(program, results.values());
      Findings findings = new Findings(functions, results);
      List<Problem> problems = new ArrayList<>();
      for (Function function : own) {
        FunctionResult result = results.get(function.symbol());
        if (result != null) {
          findings.add(function, verdicts.faultsOf(result));
          result.limits().stream()
              .distinct()
              .forEach(
                  limit ->
                      problems.add(
                          new Problem(function.origin().locate(limit.span()), limit.text())));
        }
      }
      return new Result(findings.toList(), problems);
    }

    private List<String> callees(String symbol) {
      cancellation.check();
      Function function = functions.get(symbol);
      if (function == null) {
        return List.of();
      }
      Node node = new Node(function, entryOf(function), new LinkedHashMap<>());
      nodes.put(symbol, node);
      threadRoutines.addAll(node.entry().dependencies.threadRoutines());
      List<String> all = new ArrayList<>();
      node.entry()
          .dependencies
          .callees()
          .forEach(
              (site, callee) -> {
                List<String> bodies =
                    callee.spec() != null && callee.spec().replacesBody()
                        ? List.of()
                        : bodiesOf(site, callee);
                node.bodies().put(site, bodies);
                all.addAll(bodies);
              });
      return all;
    }

    private List<String> bodiesOf(Inputs.Site site, Dependencies.Callable callee) {
      List<String> symbols =
          site.virtual() ? program.targets(callee.signature()) : List.of(site.symbol());
      // What holds for all of several implementations is better said by their common spec.
      if (symbols.size() > (callee.spec() == null ? MAX_VIRTUAL_TARGETS : 1)) {
        return List.of();
      }
      for (String symbol : symbols) {
        if (!functions.containsKey(symbol)) {
          Optional<Function> function = program.function(symbol);
          if (function.isEmpty()) {
            return List.of();
          }
          functions.put(symbol, function.get());
        }
      }
      return symbols;
    }

    /** Each round sees only the round before it, so the order within a cycle changes nothing. */
    private void analyze(List<String> component) {
      List<Node> members = component.stream().map(nodes::get).toList();
      boolean recursive =
          members.size() > 1
              || members.getFirst().bodies().values().stream()
                  .anyMatch(bodies -> bodies.contains(component.getFirst()));
      for (int round = 0; round < (recursive ? RECURSION_ROUNDS : 1); round++) {
        Map<String, FunctionResult> next = new HashMap<>();
        members.forEach(node -> next.put(node.function().symbol(), resultOf(node)));
        results.putAll(next);
      }
    }

    private FunctionResult resultOf(Node node) {
      Inputs inputs = inputsOf(node);
      List<Map.Entry<Inputs, FunctionResult>> known = node.entry().results;
      for (Map.Entry<Inputs, FunctionResult> earlier : known) {
        if (earlier.getKey().equals(inputs)) {
          return earlier.getValue();
        }
      }
      FunctionResult result =
          Explorer.analyze(new Run(node.function(), inputs, monitors, budget), cancellation);
      List<Map.Entry<Inputs, FunctionResult>> latest =
          new ArrayList<>(known.subList(0, Math.min(known.size(), RECURSION_ROUNDS - 1)));
      latest.addFirst(Map.entry(inputs, result));
      node.entry().results = latest;
      return result;
    }

    private boolean isNearby(Node caller, List<String> symbols) {
      return symbols.stream()
          .map(functions::get)
          .allMatch(
              callee ->
                  callee != null
                      && callee.origin().file().equals(caller.function().origin().file()));
    }

    private Inputs inputsOf(Node node) {
      Dependencies dependencies = node.entry().dependencies;
      Map<Inputs.Site, Inputs.Target> targets = new HashMap<>();
      dependencies
          .callees()
          .forEach(
              (site, callee) -> {
                List<String> symbols = node.bodies().getOrDefault(site, List.of());
                List<Summary> bodies =
                    symbols.stream().allMatch(results::containsKey)
                        ? symbols.stream().map(results::get).map(FunctionResult::summary).toList()
                        : List.of();
                Specs.Match spec = callee.spec();
                boolean applies = spec != null && !(spec.fallback() && !bodies.isEmpty());
                targets.put(
                    site,
                    new Inputs.Target(
                        bodies,
                        isNearby(node, symbols),
                        spec != null && applies ? spec.contract() : null,
                        callee.additions()));
              });
      Map<String, Long> constants = new HashMap<>();
      for (String global : dependencies.globals()) {
        program
            .global(global)
            .filter(GlobalDefinition::readOnly)
            .flatMap(Initializers::scalarOf)
            .ifPresent(value -> constants.put(global, value));
      }
      String name = node.function().name();
      boolean startsThread =
          name.equals("main")
              || name.endsWith(".main")
              || threadRoutines.contains(node.function().symbol());
      return new Inputs(
          targets,
          constants,
          startsThread,
          program.isEncapsulated(),
          program.implicitException().orElse(null));
    }
  }
}
