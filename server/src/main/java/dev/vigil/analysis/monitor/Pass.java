package dev.vigil.analysis.monitor;

import dev.vigil.analysis.Budget;
import dev.vigil.analysis.Supervisor;
import dev.vigil.analysis.monitor.ResultCache.Analyzed;
import dev.vigil.ir.Function;
import dev.vigil.ir.GlobalDefinition;
import dev.vigil.ir.Program;
import dev.vigil.ir.flow.Components;
import dev.vigil.source.Cancellation;
import dev.vigil.spec.Contract;
import dev.vigil.spec.SourceContracts;
import dev.vigil.spec.Specs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Analyses one program's functions and all that they call, callees first. */
final class Pass {
  private static final int MAX_VIRTUAL_TARGETS = 4;

  /** One function, with the functions that each of its calls may run. */
  private record Node(
      Function function, ResultCache.Entry entry, Map<Inputs.Site, List<String>> bodies) {}

  private final List<Monitor> monitors;
  private final Specs specs;
  private final Budget budget;
  private final ResultCache cache;
  private final Program program;
  private final SourceContracts comments;
  private final Cancellation cancellation;
  private final Map<String, Analyzed> analyzed;
  private final Map<String, Function> functions = new HashMap<>();
  private final Map<String, Node> nodes = new HashMap<>();
  private final Set<String> threadRoutines = new HashSet<>();

  Pass(
      List<Monitor> monitors,
      Specs specs,
      Budget budget,
      ResultCache cache,
      Program program,
      Map<String, Analyzed> analyzed,
      Cancellation cancellation) {
    this.monitors = monitors;
    this.specs = specs;
    this.budget = budget;
    this.cache = cache;
    this.program = program;
    this.comments = new SourceContracts(program);
    this.cancellation = cancellation;
    this.analyzed = analyzed;
  }

  /** Adds the results to those that were given. */
  void run(Supervisor supervisor) {
    List<Function> own = program.functions();
    own.forEach(function -> functions.put(function.symbol(), function));
    Components.bottomUp(
            own.stream().map(Function::symbol).toList(), symbol -> discover(symbol, supervisor))
        .forEach(component -> analyze(component, supervisor));
  }

  /** Lowers the function's callees, and lists them. */
  private List<String> discover(String symbol, Supervisor supervisor) {
    cancellation.check();
    Function function = functions.get(symbol);
    if (function == null || analyzed.containsKey(symbol)) {
      return List.of();
    }
    Optional<Program> home = program.homeOf(symbol);
    if (home.isPresent()) {
      analyzed.put(symbol, atHome(symbol, home.get(), supervisor));
      return List.of();
    }
    ResultCache.Entry entry =
        cache.entryOf(function, () -> Dependencies.of(function.body(), specs, monitors));
    Node node = new Node(function, entry, new HashMap<>());
    nodes.put(symbol, node);
    threadRoutines.addAll(entry.dependencies.threadRoutines());
    List<String> callees = new ArrayList<>();
    for (Map.Entry<Inputs.Site, Dependencies.Callable> call :
        entry.dependencies.callees().entrySet()) {
      List<String> bodies = bodiesOf(call.getKey(), call.getValue());
      node.bodies().put(call.getKey(), bodies);
      callees.addAll(bodies);
    }
    return callees;
  }

  private Analyzed atHome(String symbol, Program home, Supervisor supervisor) {
    Map<String, Analyzed> there = cache.analyzedIn(home);
    synchronized (there) {
      new Pass(monitors, specs, budget, cache, home, there, cancellation).run(supervisor);
      return Objects.requireNonNull(there.get(symbol));
    }
  }

  private List<String> bodiesOf(Inputs.Site site, Dependencies.Callable callee) {
    Specs.Match spec = specOf(callee);
    if (spec != null && spec.replacesBody()) {
      return List.of();
    }
    List<String> symbols =
        site.virtual() ? program.targets(callee.signature()) : List.of(site.symbol());
    // What holds for all of several implementations is better said by their common spec.
    boolean few = symbols.size() <= (spec == null ? MAX_VIRTUAL_TARGETS : 1);
    return few && symbols.stream().allMatch(this::hasBody) ? symbols : List.of();
  }

  /** A comment can change while no body does, so it is not among the cached dependencies. */
  private Specs.@Nullable Match specOf(Dependencies.Callable callee) {
    return comments
        .withEffects(callee.signature().symbol())
        .map(contract -> new Specs.Match(contract, true, false))
        .orElse(callee.spec());
  }

  private boolean hasBody(String symbol) {
    return functions.computeIfAbsent(symbol, _ -> program.function(symbol).orElse(null)) != null;
  }

  /** Each round sees only the round before it, so the order within a cycle changes nothing. */
  private void analyze(List<String> component, Supervisor supervisor) {
    List<Node> members = component.stream().map(nodes::get).filter(Objects::nonNull).toList();
    boolean recursive = members.size() > 1 || members.stream().anyMatch(Pass::callsItself);

    Map<String, Analyzed> round = Map.of();
    for (int i = 0; i < (recursive ? ResultCache.RECURSION_ROUNDS : 1); i++) {
      Map<String, Analyzed> next = new HashMap<>();
      for (Node node : members) {
        Function function = node.function();
        Inputs inputs = inputsOf(node, round);
        Consumer<FunctionResult> keep =
            result -> next.put(function.symbol(), new Analyzed(function, result, analyzed::get));
        supervisor
            .attempt(function, timer -> keep.accept(resultOf(node, inputs, timer)))
            .ifPresent(reason -> keep.accept(FunctionResult.failed(function, reason)));
      }
      round = next;
    }
    analyzed.putAll(round);
  }

  private FunctionResult resultOf(Node node, Inputs inputs, Cancellation timer) {
    return node.entry()
        .resultFor(
            inputs,
            () -> Explorer.analyze(new Run(node.function(), inputs, monitors, budget), timer));
  }

  private static boolean callsItself(Node node) {
    return node.bodies().values().stream()
        .anyMatch(bodies -> bodies.contains(node.function().symbol()));
  }

  private Inputs inputsOf(Node node, Map<String, Analyzed> lastRound) {
    Function function = node.function();
    Dependencies dependencies = node.entry().dependencies;
    Map<Inputs.Site, Inputs.Target> targets = new HashMap<>();
    dependencies
        .callees()
        .forEach(
            (site, callee) ->
                targets.put(
                    site,
                    targetOf(
                        function, callee, node.bodies().getOrDefault(site, List.of()), lastRound)));
    Map<String, Long> constants = new HashMap<>();
    for (String global : dependencies.globals()) {
      program
          .global(global)
          .filter(GlobalDefinition::readOnly)
          .flatMap(Initializers::scalarOf)
          .ifPresent(value -> constants.put(global, value));
    }
    boolean startsThread = Run.isMain(function) || threadRoutines.contains(function.symbol());
    return new Inputs(
        targets,
        constants,
        startsThread,
        program.isEncapsulated(),
        program.implicitException().orElse(null));
  }

  private Inputs.Target targetOf(
      Function caller,
      Dependencies.Callable callee,
      List<String> symbols,
      Map<String, Analyzed> lastRound) {
    List<Summary> bodies = new ArrayList<>();
    boolean nearby = true;
    for (String symbol : symbols) {
      Analyzed body = lastRound.getOrDefault(symbol, analyzed.get(symbol));
      if (body == null) {
        bodies.clear();
        break;
      }
      bodies.add(body.result().summary());
      nearby &= body.function().origin().file().equals(caller.origin().file());
    }
    Specs.Match spec = specOf(callee);
    Contract contract =
        spec == null || (spec.fallback() && !bodies.isEmpty()) ? null : spec.contract();
    return new Inputs.Target(bodies, nearby, contract, callee.additions());
  }
}
