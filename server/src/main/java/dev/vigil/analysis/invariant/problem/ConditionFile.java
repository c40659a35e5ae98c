package dev.vigil.analysis.invariant.problem;

import static dev.vigil.smt.integer.Logic.and;
import static dev.vigil.smt.integer.Logic.equal;
import static dev.vigil.smt.integer.Logic.not;

import dev.vigil.analysis.invariant.engine.Paths;
import dev.vigil.analysis.invariant.engine.Step;
import dev.vigil.analysis.invariant.engine.TransitionSystem;
import dev.vigil.ir.flow.Reachable;
import dev.vigil.smt.Solver.Answer;
import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Fraction;
import dev.vigil.smt.integer.Interval;
import dev.vigil.smt.integer.SExpression;
import dev.vigil.smt.integer.Scripts;
import dev.vigil.smt.integer.SmtLib;
import dev.vigil.smt.integer.TermReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A condition file as a transition system, with a loop for each relation and the one goal 0. */
public final class ConditionFile {
  private static final int MAX_PATHS = 64;

  /** A use of a relation. In a check, a Boolean variable stands for it. */
  private record Use(int relation, List<Formula> arguments) {}

  private final Clauses clauses;
  private final TermReader reader = new TermReader();
  private final List<List<Formula>> loops = new ArrayList<>();
  private final Map<Formula, Use> uses = new HashMap<>();
  private final List<Step> steps = new ArrayList<>();
  private final TransitionSystem system;

  /**
   * @throws MalformedText if the text is in none of the layouts
   */
  public ConditionFile(String text) {
    clauses = Clauses.read(text);
    clauses.relations().forEach(this::declare);
    for (SExpression command : clauses.declarations()) {
      if (command.head().equals("define-fun")) {
        define(command);
      } else {
        reader.declare(reader.variable(command.item(1).name(), command.item(2)));
      }
    }
    for (SExpression check : clauses.checks()) {
      addSteps(read(check, true, new HashMap<>()), check);
    }
    system = Paths.split(new TransitionSystem(loops, leadingToFailure()), MAX_PATHS);
  }

  public TransitionSystem system() {
    return system;
  }

  private void declare(Clauses.Relation relation) {
    int index = loops.size();
    List<Formula> variables =
        relation.parameters().items().stream()
            .map(parameter -> reader.variable(parameter.item(0).name(), parameter.item(1)))
            .toList();
    loops.add(variables);
    reader.define(
        relation.name(),
        (arguments, use) -> {
          Formula marker = Formula.variable("", uses.size(), Interval.BIT);
          uses.put(marker, new Use(index, TermReader.asValues(variables, arguments, use)));
          return TermReader.use(marker);
        });
  }

  private void define(SExpression command) {
    int before = uses.size();
    reader.define(command.item(1).name(), command.item(2), command.item(4));
    if (uses.size() != before) {
      throw command.malformed("a defined function that uses the invariant is not supported");
    }
  }

  /** Reads a check, whose outermost quantifiers only say that its variables are free. */
  private Formula read(SExpression term, boolean positive, Map<String, Fraction> scope) {
    if (term.head().equals("not") && term.items().size() == 2) {
      return not(read(term.item(1), !positive, scope));
    }
    if (term.head().equals("!") && !term.isSymbol()) {
      return read(term.item(1), positive, scope);
    }
    if (!term.head().equals(positive ? "exists" : "forall")) {
      return reader.condition(term, scope);
    }
    for (SExpression bound : term.item(1).items()) {
      Formula variable = reader.variable(bound.item(0).name(), bound.item(1));
      scope.put(variable.name(), Fraction.of(TermReader.use(variable)));
    }
    return read(term.item(2), positive, scope);
  }

  private void addSteps(Formula check, SExpression source) {
    List<Formula> guard = new ArrayList<>();
    List<Use> bodies = new ArrayList<>();
    List<Use> heads = new ArrayList<>();
    for (Formula conjunct : check.conjuncts()) {
      Use use = conjunct.isComparison() ? uses.get(conjunct.part(0)) : null;
      if (use != null) {
        (conjunct.op() == Formula.Op.NONZERO ? bodies : heads).add(use);
      } else if (Collections.disjoint(conjunct.variables(), uses.keySet())) {
        guard.add(conjunct);
      } else if (conjunct.op() == Formula.Op.OR) {
        List<Formula> rest = new ArrayList<>(check.conjuncts());
        rest.remove(conjunct);
        conjunct.parts().forEach(way -> addSteps(and(and(rest), way), source));
        return;
      } else {
        throw source.malformed("this is not a Horn clause");
      }
    }
    if (bodies.size() > 1 || heads.size() > 1) {
      throw source.malformed("a clause with two relations on one side is not supported");
    }
    int from = bodies.isEmpty() ? Step.START : bodies.getFirst().relation();
    for (int i = 0; from != Step.START && i < loops.get(from).size(); i++) {
      guard.add(i, equal(loops.get(from).get(i), bodies.getFirst().arguments().get(i)));
    }
    steps.add(
        heads.isEmpty()
            ? Step.failing(from, and(guard), 0)
            : Step.of(from, and(guard), heads.getFirst().relation(), heads.getFirst().arguments()));
  }

  /** The other steps lead to relations that may as well be true. */
  private List<Step> leadingToFailure() {
    Set<Integer> relevant =
        Reachable.from(
            sourcesOf(Step::fails), loop -> sourcesOf(step -> !step.fails() && step.to() == loop));
    return steps.stream().filter(step -> step.fails() || relevant.contains(step.to())).toList();
  }

  private List<Integer> sourcesOf(Predicate<Step> wanted) {
    return steps.stream().filter(wanted).map(Step::from).toList();
  }

  /** The relations that lead back to themselves at once, or else all that matter. */
  public List<Integer> cyclic() {
    List<Integer> cyclic =
        steps.stream().filter(Step::repeats).map(Step::from).distinct().sorted().toList();
    return cyclic.isEmpty() ? IntStream.range(0, loops.size()).boxed().toList() : cyclic;
  }

  public String name(int relation) {
    return clauses.relations().get(relation).name();
  }

  /** Those of the relations' parameters. */
  public List<String> names() {
    return loops.stream().flatMap(List::stream).map(Formula::name).toList();
  }

  /** The integers that the file writes. */
  public List<String> literals() {
    Set<String> literals = new LinkedHashSet<>();
    Stream.concat(clauses.declarations().stream(), clauses.checks().stream())
        .forEach(command -> collectLiterals(command, literals));
    return List.copyOf(literals);
  }

  private static void collectLiterals(SExpression term, Set<String> literals) {
    if (term.isSymbol() && term.name().matches("-?\\d+")) {
      literals.add(term.name());
    } else if (term.items().size() == 2
        && term.head().equals("-")
        && term.item(1).toString().matches("\\d+")) {
      literals.add("-" + term.item(1));
    }
    term.items().forEach(item -> collectLiterals(item, literals));
  }

  public static String smt(Formula invariant) {
    return SmtLib.print(invariant, Formula::isBit);
  }

  public String definition(int relation, Formula invariant) {
    return clauses.definition(relation, smt(invariant));
  }

  /** Has Z3 check the invariants, one for each relation, against the file's own text. */
  public Answer check(List<Formula> invariants, int milliseconds) {
    boolean nonlinear =
        system.isNonlinear() || Formula.nodes(invariants).stream().anyMatch(Formula::isNonlinear);
    List<String> terms = invariants.stream().map(ConditionFile::smt).toList();
    return Scripts.check(clauses.scripts(terms, nonlinear), nonlinear, milliseconds);
  }
}
