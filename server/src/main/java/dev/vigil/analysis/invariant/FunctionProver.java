package dev.vigil.analysis.invariant;

import static dev.vigil.smt.integer.Logic.FALSE;
import static dev.vigil.smt.integer.Logic.and;

import dev.vigil.analysis.Budget;
import dev.vigil.analysis.Task;
import dev.vigil.analysis.invariant.FunctionResult.Outcome;
import dev.vigil.analysis.invariant.code.Flow;
import dev.vigil.analysis.invariant.code.FlowBuilder;
import dev.vigil.analysis.invariant.code.Model;
import dev.vigil.analysis.invariant.code.Symbols;
import dev.vigil.analysis.invariant.engine.Induction;
import dev.vigil.analysis.invariant.engine.Knowledge;
import dev.vigil.analysis.invariant.engine.Search;
import dev.vigil.analysis.invariant.engine.Support;
import dev.vigil.analysis.invariant.engine.TransitionSystem;
import dev.vigil.analysis.invariant.grammar.Grammar;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Function;
import dev.vigil.ir.Span;
import dev.vigil.report.Assertion;
import dev.vigil.smt.integer.Allowance;
import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.IntegerSolver;
import dev.vigil.smt.integer.Substitution;
import dev.vigil.spec.Contract;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the invariants of one function, and settles its assertions. */
final class FunctionProver {
  static final String NO_OVERFLOW = "signed integers do not overflow";
  static final String WRAPS = "both sides of an equation wrap alike";
  static final String NO_WRITER = "no other thread writes the memory that it reads";
  static final String PRECONDITIONS = "the function's preconditions hold";

  /** Of a budget's steps, this many buy one query for invariants alone. */
  private static final int STEPS_PER_QUERY = 10_000;

  private static final int LOOPS_PER_SHARE = 5;
  private static final int GOAL_FACTOR = 10;
  private static final int MAX_FACTS_FOR_OTHERS = 16;

  private final Function function;
  private final Task task;
  private final Model model;
  private final TransitionSystem system;
  private final IntegerSolver solver;
  private final Search search;
  private Knowledge needed;
  private @Nullable Wrapped wrapped;

  /** What is still known if signed overflow wraps. */
  private record Wrapped(TransitionSystem system, Knowledge knowledge, Substitution renaming) {}

  private FunctionProver(Function function, Task task, Model model, IntegerSolver solver) {
    this.function = function;
    this.task = task;
    this.model = model;
    this.system = model.system();
    this.solver = solver;
    this.search = new Search(system, solver);
    this.needed = new Knowledge(system);
  }

  static FunctionResult prove(Function function, Flow flow, Task task, @Nullable Grammar grammar) {
    Model model = new Model(flow, function.body());
    if (flow.goals().isEmpty() && model.loops().stream().allMatch(List::isEmpty)) {
      return FunctionResult.NONE;
    }
    try (IntegerSolver solver =
        new IntegerSolver(allowance(task, 1 + model.loops().size() / LOOPS_PER_SHARE))) {
      return new FunctionProver(function, task, model, solver).run(grammar);
    }
  }

  static Allowance allowance(Task task, int factor) {
    Budget budget = task.budget();
    return Allowance.ofQueries(
        Math.max(budget.steps() / STEPS_PER_QUERY, 1) * factor,
        Math.max(budget.solverUnits() / 250, 1) * factor,
        task.cancellation());
  }

  private FunctionResult run(@Nullable Grammar grammar) {
    var _ = search.survey();
    List<Set<Formula>> facts = new ArrayList<>();
    for (int loop = 0; loop < system.loops().size(); loop++) {
      facts.add(new LinkedHashSet<>(search.knowledge().at(loop)));
    }
    if (!model.flow().goals().isEmpty()) {
      solver.allow(allowance(task, GOAL_FACTOR));
      search.pursue();
      solver.allow(allowance(task, GOAL_FACTOR));
      needed = search.support();
      for (int loop = 0; loop < facts.size(); loop++) {
        facts.get(loop).addAll(needed.at(loop));
      }
    }
    List<FunctionResult.Loop> loops = new ArrayList<>();
    Map<Integer, List<Expr>> forOthers = new HashMap<>();
    for (int loop = 0; loop < facts.size(); loop++) {
      if (model.block(loop) >= 0 && !facts.get(loop).contains(FALSE)) {
        forOthers.put(model.block(loop), overRegisters(needed.at(loop), facts.get(loop)));
        describe(loop, facts, grammar).ifPresent(loops::add);
      }
    }
    Violations violations = new Violations(function, task, model);
    List<Outcome> outcomes = new ArrayList<>();
    Set<Span> proved = new HashSet<>();
    for (int goal = 0; goal < model.flow().goals().size(); goal++) {
      if (search.open().contains(goal) || search.violations().containsKey(goal)) {
        outcomes.add(violations.judge(goal, search.open().contains(goal)));
      } else {
        outcomes.add(proof(goal, facts));
        proved.add(outcomes.getLast().goal().span());
      }
    }
    return new FunctionResult(loops, outcomes, new LoopFacts(forOthers, proved));
  }

  private List<Expr> overRegisters(Set<Formula> first, Set<Formula> facts) {
    RegisterFacts registers = new RegisterFacts(model.flow().symbols());
    return Stream.concat(first.stream(), facts.stream().sorted(Support.SIMPLEST))
        .distinct()
        .flatMap(fact -> Stream.ofNullable(registers.condition(fact)))
        .limit(MAX_FACTS_FOR_OTHERS)
        .toList();
  }

  private Optional<FunctionResult.Loop> describe(
      int loop, List<Set<Formula>> facts, @Nullable Grammar grammar) {
    Wording wording = new Wording(model, loop);
    if (wording.subjects().isEmpty()) {
      return Optional.empty();
    }
    Wording.Said said;
    try {
      solver.allow(allowance(task, 1));
      List<Formula> chosen =
          wording.choose(facts.get(loop), needed.at(loop), search.testedTerms(loop), solver);
      said =
          grammar == null
              ? wording.say(chosen)
              : GrammarWording.say(grammar, wording, chosen, search, loop, solver);
    } catch (Allowance.Spent e) {
      return Optional.empty();
    }
    List<Formula> shown = said.facts();
    if (shown.isEmpty()) {
      return Optional.empty();
    }
    List<String> assumptions = assumptions(shown);
    if (shown.stream().anyMatch(fact -> Wording.wrapped(fact) != null)) {
      assumptions.add(WRAPS);
    }
    if (needsNoOverflow(
        facts,
        known -> solver.proves(known.knowledge().at(loop), known.renaming().apply(and(shown))))) {
      assumptions.addFirst(NO_OVERFLOW);
    }
    List<String> variables = wording.subjects().stream().map(Formula::name).toList();
    return Optional.of(
        new FunctionResult.Loop(
            model.block(loop), said.text(), said.spec(), variables, assumptions));
  }

  private Outcome proof(int goal, List<Set<Formula>> facts) {
    List<String> assumptions = assumptions(model.slots());
    if (needsNoOverflow(
        facts, known -> known.knowledge().rulesOut(known.system().failures(goal), solver))) {
      assumptions.addFirst(NO_OVERFLOW);
    }
    return new Outcome(
        model.flow().goals().get(goal), Assertion.Status.PROVED, assumptions, "", null);
  }

  private List<String> assumptions(List<Formula> formulas) {
    List<String> assumptions = new ArrayList<>();
    Symbols symbols = model.flow().symbols();
    if (Formula.variables(formulas).stream().anyMatch(symbols::isShared)) {
      assumptions.add(NO_WRITER);
    }
    if (task.contracts().own(function).filter(FunctionProver::requiresSomething).isPresent()) {
      assumptions.add(PRECONDITIONS);
    }
    return assumptions;
  }

  private static boolean requiresSomething(Contract contract) {
    return contract.behaviors().stream().anyMatch(way -> !way.requires().isEmpty());
  }

  private boolean needsNoOverflow(List<Set<Formula>> facts, Predicate<Wrapped> holdsAnyway) {
    if (!model.flow().mayOverflow()) {
      return false;
    }
    try {
      solver.allow(allowance(task, 1 + facts.size() / LOOPS_PER_SHARE));
      return !holdsAnyway.test(wrapped(facts));
    } catch (Allowance.Spent e) {
      return true;
    }
  }

  private Wrapped wrapped(List<Set<Formula>> facts) {
    if (wrapped == null) {
      Flow flow =
          FlowBuilder.build(function, task.program(), task.contracts(), Flow.Reading.WRAPPING);
      Model other = new Model(flow, function.body());
      TransitionSystem wrapping = other.system();
      Substitution renaming = model.flow().symbols().renamingTo(flow.symbols());
      wrapped = new Wrapped(wrapping, new Knowledge(wrapping), renaming);
      Knowledge guesses = new Knowledge(wrapping);
      for (int loop = 0; loop < facts.size() && facts.size() == other.loops().size(); loop++) {
        for (Formula fact : renaming.apply(List.copyOf(facts.get(loop)))) {
          if (other.loops().get(loop).containsAll(fact.variables())) {
            guesses.at(loop).add(fact);
          }
        }
      }
      Induction.confirm(wrapping, guesses, wrapped.knowledge(), solver);
    }
    return wrapped;
  }
}
