package dev.vigil.analysis.invariant.grammar;

import dev.vigil.analysis.invariant.grammar.Checker.Objection;
import dev.vigil.analysis.invariant.problem.ConditionFile;
import dev.vigil.analysis.invariant.problem.Prover;
import dev.vigil.report.Solution;
import dev.vigil.smt.integer.Allowance;
import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Interval;
import dev.vigil.smt.integer.Valuation;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds an invariant that a user's checker accepts. As long as the checker reads candidates as we
 * do, they are learnt from its objections; otherwise the grammar's sentences are tried in turn.
 */
public final class CheckerProver {
  private static final Pattern INTEGER = Pattern.compile("-?\\d+");
  private static final int MAX_SENTENCES = 200_000;
  private static final int MAX_ERRORS_IN_A_ROW = 50;

  /** The checker gives a candidate or a value another meaning than we do. */
  private static final class Disagreement extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final Checker checker;
  private final Allowance allowance;
  private final List<Formula> variables = new ArrayList<>();
  private final List<Objection> objections = new ArrayList<>();
  private boolean statesAreWhole = true;
  private int errors;

  private CheckerProver(Checker checker, Graph graph, Duration timeout) {
    this.checker = checker;
    this.allowance = Prover.allowance(timeout);
    graph
        .variables()
        .forEach(name -> variables.add(Formula.variable(name, variables.size(), Interval.ALL)));
  }

  /**
   * Searches the grammar.
   *
   * @throws Checker.Failure if the checker does not work
   */
  public static Solution.Answer solve(
      Checker checker, Grammar grammar, Graph graph, Duration timeout) {
    CheckerProver prover = new CheckerProver(checker, graph, timeout);
    Vocabulary vocabulary = new Vocabulary(grammar, prover.variables, graph.constants(), false);
    try {
      Solution.Answer answer = vocabulary.isUnderstood() ? prover.learn(vocabulary) : null;
      answer = answer != null ? answer : prover.enumerate(vocabulary);
      if (prover.errors > 0 && prover.objections.isEmpty()) {
        throw keepsFailing();
      }
      return answer;
    } catch (Allowance.Spent e) {
      return Solution.Answer.unknown(GrammarProver.NOT_FOUND + " in time");
    }
  }

  private Solution.@Nullable Answer learn(Vocabulary vocabulary) {
    vocabulary.reject(checker.trivial(vocabulary.atomTexts()));
    Learner learner = new Learner(vocabulary, variables, allowance);
    try {
      String text = learner.learn(this::teach).orElse(null);
      if (text != null) {
        return Solution.Answer.proved(
            text, ConditionFile.smt(Objects.requireNonNull(vocabulary.meaning(text))));
      }
      if (!learner.examples.contradict()) {
        return null;
      }
      return statesAreWhole
          ? Solution.Answer.violated("the checker's counterexamples form a run that fails")
          : Solution.Answer.unknown(GrammarProver.NOT_FOUND);
    } catch (Disagreement e) {
      return null;
    }
  }

  private boolean teach(String text, Formula meaning, Examples examples) {
    List<Objection> found = judge(text);
    List<Map<String, String>> states = states(found);
    List<Boolean> ours =
        states.stream()
            .map(state -> new Valuation(variables, values(state)).holds(meaning))
            .toList();
    // Where the states refute the candidate as we read it, inv_checker has nothing to add.
    if (refutations(found, ours).contains(false) && !checker.evaluate(text, states).equals(ours)) {
      throw new Disagreement();
    }
    for (Objection objection : found) {
      switch (objection) {
        case Checker.MissesStart(Map<String, String> state) -> examples.addGood(values(state));
        case Checker.Breaks(Map<String, String> before, Map<String, String> after) ->
            examples.addStep(values(before), values(after));
        case Checker.AllowsFailure(Map<String, String> state) -> examples.addBad(values(state));
        case Checker.Rejects _ -> {}
      }
    }
    return found.isEmpty();
  }

  /** A variable that is left out is one, as checkers take it to be. */
  private List<BigInteger> values(Map<String, String> state) {
    statesAreWhole &=
        state.values().stream().filter(INTEGER.asMatchPredicate()).count() == variables.size();
    List<BigInteger> values = new ArrayList<>();
    for (Formula variable : variables) {
      statesAreWhole &= state.containsKey(variable.name());
      String value = state.getOrDefault(variable.name(), "1");
      if (!INTEGER.matcher(value).matches()) {
        throw new Disagreement();
      }
      values.add(new BigInteger(value));
    }
    return values;
  }

  private Solution.Answer enumerate(Vocabulary vocabulary) {
    return vocabulary
        .sentences(MAX_SENTENCES)
        .filter(text -> survivesObjections(text) && judge(text).isEmpty())
        .findFirst()
        .map(text -> Solution.Answer.proved(text, ""))
        .orElse(Solution.Answer.unknown(GrammarProver.NOT_FOUND));
  }

  private boolean survivesObjections(String text) {
    allowance.spend(1);
    return !refutations(objections, checker.evaluate(text, states(objections))).contains(true);
  }

  /** Whether each objection with states refutes a candidate that has these truth values in them. */
  private static List<Boolean> refutations(List<Objection> objections, List<Boolean> truths) {
    Iterator<Boolean> holds = truths.iterator();
    List<Boolean> refutations = new ArrayList<>();
    for (Objection objection : objections) {
      switch (objection) {
        case Checker.MissesStart _ -> refutations.add(!holds.next());
        case Checker.Breaks _ -> refutations.add(Boolean.compare(holds.next(), holds.next()) > 0);
        case Checker.AllowsFailure _ -> refutations.add(holds.next());
        case Checker.Rejects _ -> {}
      }
    }
    return refutations;
  }

  private List<Objection> judge(String text) {
    allowance.spend(1);
    List<Objection> found = checker.solve(text);
    boolean isError = !found.isEmpty() && found.getFirst().equals(new Checker.Rejects(true));
    errors = isError ? errors + 1 : 0;
    if (errors == MAX_ERRORS_IN_A_ROW) {
      throw keepsFailing();
    }
    if (isError) {
      return found.subList(0, 1);
    }
    objections.addAll(found);
    return found;
  }

  private static Checker.Failure keepsFailing() {
    return new Checker.Failure("inv_solver answers \"EXCEPT\" for one candidate after another");
  }

  private static List<Map<String, String>> states(List<Objection> objections) {
    List<Map<String, String>> states = new ArrayList<>();
    for (Objection objection : objections) {
      switch (objection) {
        case Checker.MissesStart start -> states.add(start.state());
        case Checker.Breaks step -> states.addAll(List.of(step.before(), step.after()));
        case Checker.AllowsFailure failure -> states.add(failure.state());
        case Checker.Rejects _ -> {}
      }
    }
    return states;
  }
}
