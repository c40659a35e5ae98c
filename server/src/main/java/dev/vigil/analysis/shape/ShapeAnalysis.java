package dev.vigil.analysis.shape;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.vigil.analysis.DeepAnalysis;
import dev.vigil.analysis.Results;
import dev.vigil.analysis.Task;
import dev.vigil.analysis.shape.infer.Choice;
import dev.vigil.analysis.shape.infer.Shapes;
import dev.vigil.analysis.shape.infer.StartHeaps;
import dev.vigil.analysis.shape.input.BadInput;
import dev.vigil.analysis.shape.input.Options;
import dev.vigil.analysis.shape.run.Job;
import dev.vigil.analysis.shape.run.Kinds;
import dev.vigil.analysis.shape.run.Model;
import dev.vigil.analysis.shape.view.Phases;
import dev.vigil.ir.Function;
import dev.vigil.report.Detail;
import dev.vigil.report.Property;
import dev.vigil.source.Location;
import dev.vigil.spec.Contracts;
import dev.vigil.spec.SpecExpr;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks the functions that have {@code ltl} comments. The others cost nothing. */
public final class ShapeAnalysis implements DeepAnalysis {
  private static final Pattern NAME = Pattern.compile("[\\p{L}_$][\\p{L}\\p{N}_$]*");
  private static final int MAX_HEAP = 50;
  private static final int CACHED_FUNCTIONS = 500;

  /** A step here is a whole heap, so it gets one in this many of the budget's. */
  private static final int BUDGET_SHARE = 10;

  private @Nullable Cache<List<Object>, Recording> cache;

  @Override
  public void run(Task task, Results results) {
    for (Function function : task.functions()) {
      List<Contracts.Formula> clauses = task.contracts().ltl(function);
      if (!clauses.isEmpty()) {
        check(task, function, clauses, results);
      }
    }
  }

  /** What to say of a function's formulas when their check has failed. */
  public static List<Property> unanswered(Function function, Contracts contracts, String reason) {
    return contracts.ltl(function).stream()
        .filter(it -> !Choice.isClause(it.text()))
        .map(
            it ->
                new Property(
                    it.location(),
                    function.name(),
                    it.text(),
                    Property.Status.UNKNOWN,
                    false,
                    0,
                    List.of(),
                    reason))
        .toList();
  }

  private void check(
      Task task, Function function, List<Contracts.Formula> clauses, Results results) {
    Location name = function.location();
    List<Contracts.Formula> formulas =
        clauses.stream().filter(it -> !Choice.isClause(it.text())).toList();
    try {
      Phases phases = new Phases();
      Question question = question(task, function, clauses, formulas);
      List<Object> key =
          List.of(question.model().fingerprint(), question.job(), clauses, task.details());
      Recording recording = cache().getIfPresent(key);
      if (recording == null) {
        recording = new Recording(results);
        new Verifier(question, phases, recording, task.cancellation())
            .verify(task.details(), task.texts());
        if (!task.details().contains(Detail.EXPLORATIONS)) {
          cache().put(key, recording.finished());
        }
      } else {
        recording.replay(results);
      }
    } catch (BadInput e) {
      results.error(e.problem());
      formulas.forEach(
          it -> results.add(Answers.unchecked(function.name(), it.text(), it.location(), e)));
      results.add(Answers.unchecked(function.name(), Answers.MEMORY_SAFE, name, e));
    }
  }

  private synchronized Cache<List<Object>, Recording> cache() {
    if (cache == null) {
      cache = Caffeine.newBuilder().maximumSize(CACHED_FUNCTIONS).executor(Runnable::run).build();
    }
    return cache;
  }

  private static Question question(
      Task task,
      Function function,
      List<Contracts.Formula> clauses,
      List<Contracts.Formula> formulas) {
    List<Choice> choices =
        clauses.stream()
            .filter(clause -> Choice.isClause(clause.text()))
            .flatMap(clause -> Choice.parse(clause.text(), clause.location()).stream())
            .toList();
    List<String> words =
        clauses.stream()
            .flatMap(it -> NAME.matcher(it.text()).results())
            .map(MatchResult::group)
            .toList();
    Shapes shapes = new Shapes(task.program(), function, choices, words.contains("DLL"));
    Kinds kinds =
        new Kinds(
            task.program(),
            shapes.grammar().stream().flatMap(it -> it.rules().stream()).toList(),
            false);
    Model model = new Model(task.program(), task.contracts(), kinds, function, Set.of());
    words.stream()
        .distinct()
        .filter(
            word -> function.body().variables().stream().noneMatch(it -> it.name().equals(word)))
        .forEach(word -> task.program().globalNamed(word).ifPresent(model::addGlobal));
    Location name = function.location();
    StartHeaps starts = new StartHeaps(model, shapes, choices, name);
    List<SpecExpr> requires =
        task.contracts().own(function).stream()
            .filter(contract -> contract.behaviors().size() == 1)
            .flatMap(contract -> contract.behaviors().getFirst().requires().stream())
            .toList();
    List<String> assumptions = new ArrayList<>(starts.assumptions());
    if (!requires.isEmpty()) {
      assumptions.add("its requires clauses hold");
    }
    int steps = Math.max(1, task.budget().steps() / BUDGET_SHARE);
    Options options = new Options(true, true, false, true, steps, MAX_HEAP);
    Job job =
        new Job(
            shapes.grammar(),
            shapes.list(),
            starts.graphs(),
            starts.roaming(),
            requires,
            List.of(),
            options,
            true);
    return new Question(model, job, formulas, name, assumptions, steps);
  }
}
