package dev.vigil.analysis.shape.ltl;

import dev.vigil.ir.flow.Components;
import dev.vigil.source.Cancellation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a path that fails a formula, by running the automaton of its negation beside the
 * states. The search is breadth-first, so counterexamples are short.
 */
public final class Product {
  /**
   * A path that fails the formula.
   *
   * @param loopStart the position that follows the last one for ever; -1 if the path fails whatever
   *     follows
   */
  public record Lasso(List<Integer> states, int loopStart) {}

  private static final class Pair {
    final int number;
    final int state;
    final int obligations;
    final @Nullable Pair parent;
    final List<Step> steps = new ArrayList<>(1);

    Pair(int number, int state, int obligations, @Nullable Pair parent) {
      this.number = number;
      this.state = state;
      this.obligations = obligations;
      this.parent = parent;
    }
  }

  private record Step(Pair target, long postponed) {}

  private final Paths paths;
  private final Automaton automaton;
  private final List<Pair> pairs = new ArrayList<>();

  /** By the automaton's state, then by the other. */
  private final Map<Integer, @Nullable Pair[]> table = new HashMap<>();

  private int openState = -1;
  private @Nullable Lasso counterexample;

  public Product(Paths paths, Formula formula, Cancellation cancellation) {
    this.paths = paths;
    automaton = new Automaton(formula.negated());
    for (int start : paths.starts()) {
      pair(start, automaton.start, null);
    }
    for (int i = 0; i < pairs.size() && counterexample == null; i++) {
      cancellation.check();
      expand(pairs.get(i));
    }
    if (counterexample == null) {
      counterexample = findCycle();
    }
  }

  public @Nullable Lasso counterexample() {
    return counterexample;
  }

  /** A state with unknown successors at which the formula was not yet settled, or -1. */
  public int openState() {
    return openState;
  }

  /**
   * Whether a formula holds because of the start states alone, and because the next ones are not
   * final.
   */
  public static boolean isSettledAtStart(Paths paths, Formula formula) {
    Automaton automaton = new Automaton(formula.negated());
    for (int start : paths.starts()) {
      for (Automaton.Move first : automaton.moves(automaton.start)) {
        if (!first.guard().stream().allMatch(it -> paths.allows(start, it.atom(), it.positive()))) {
          continue;
        }
        for (int next : paths.successors(start)) {
          Predicate<Formula.Literal> possible =
              it ->
                  it.atom() != Atom.Word.TERMINATED || paths.allows(next, it.atom(), it.positive());
          if (automaton.moves(first.target()).stream()
              .anyMatch(second -> second.guard().stream().allMatch(possible))) {
            return false;
          }
        }
      }
    }
    return true;
  }

  private void expand(Pair pair) {
    for (Automaton.Move move : automaton.moves(pair.obligations)) {
      if (!allows(pair.state, move.guard())) {
        continue;
      }
      if (move.target() == Automaton.DONE) {
        counterexample = new Lasso(pathTo(pair), -1);
        return;
      }
      if (openState < 0 && paths.isOpen(pair.state)) {
        openState = pair.state;
      }
      for (int next : paths.successors(pair.state)) {
        pair.steps.add(new Step(pair(next, move.target(), pair), move.postponed()));
      }
    }
  }

  private boolean allows(int state, List<Formula.Literal> guard) {
    for (int i = 0; i < guard.size(); i++) {
      if (!paths.allows(state, guard.get(i).atom(), guard.get(i).positive())) {
        return false;
      }
    }
    return true;
  }

  private Pair pair(int state, int obligations, @Nullable Pair parent) {
    @Nullable Pair[] row = table.get(obligations);
    if (row == null || state >= row.length) {
      row = row == null ? new Pair[2 * state + 1] : Arrays.copyOf(row, 2 * state + 1);
      table.put(obligations, row);
    }
    Pair pair = row[state];
    if (pair == null) {
      pair = new Pair(pairs.size(), state, obligations, parent);
      row[state] = pair;
      pairs.add(pair);
    }
    return pair;
  }

  /** A run that ends is easier to follow, and to confirm, than one that does not. */
  private @Nullable Lasso findCycle() {
    Lasso ending = findCycle(state -> paths.allows(state, Atom.Word.TERMINATED, true));
    return ending != null || findCycle(_ -> true) == null ? ending : findCycle(paths::mayRecur);
  }

  /** A component is accepting if it has a cycle, and no "until" is put off by all its steps. */
  private @Nullable Lasso findCycle(IntPredicate recurs) {
    int[] degrees =
        pairs.stream().mapToInt(it -> recurs.test(it.state) ? it.steps.size() : 0).toArray();
    int[] components =
        Components.entries(
            pairs.size(),
            node -> degrees[node],
            (node, step) -> pairs.get(node).steps.get(step).target.number);
    long[] alwaysPostponed = new long[pairs.size()];
    Arrays.fill(alwaysPostponed, -1L);
    for (Pair pair : pairs) {
      for (int i = 0; i < degrees[pair.number]; i++) {
        Step step = pair.steps.get(i);
        if (components[step.target.number] == components[pair.number]) {
          alwaysPostponed[components[pair.number]] &= step.postponed;
        }
      }
    }
    return pairs.stream()
        .filter(pair -> alwaysPostponed[components[pair.number]] == 0)
        .findFirst()
        .map(pair -> lasso(pair, components))
        .orElse(null);
  }

  private Lasso lasso(Pair entry, int[] components) {
    List<Integer> states = pathTo(entry);
    int loopStart = states.size() - 1;
    Pair at = entry;
    for (long owed = -1L; owed != 0 || !at.equals(entry); ) {
      long left = owed;
      Predicate<Step> wanted =
          step -> left == 0 ? step.target.equals(entry) : (left & ~step.postponed) != 0;
      for (Step step : route(at, components, wanted)) {
        owed &= step.postponed;
        at = step.target;
        states.add(at.state);
      }
    }
    states.removeLast();
    return new Lasso(states, loopStart);
  }

  /** The shortest way inside a component that ends in a wanted step. */
  private static List<Step> route(Pair from, int[] components, Predicate<Step> wanted) {
    record Trail(Step step, @Nullable Trail before) {}
    Map<Pair, @Nullable Trail> trails = new HashMap<>();
    trails.put(from, null);
    for (Deque<Pair> waiting = new ArrayDeque<>(List.of(from)); ; ) {
      Pair pair = waiting.remove();
      for (Step step : pair.steps) {
        if (components[step.target.number] != components[from.number]) {
          continue;
        }
        Trail trail = new Trail(step, trails.get(pair));
        if (wanted.test(step)) {
          List<Step> steps = new ArrayList<>();
          for (Trail back = trail; back != null; back = back.before) {
            steps.add(back.step);
          }
          return steps.reversed();
        }
        if (!trails.containsKey(step.target)) {
          trails.put(step.target, trail);
          waiting.add(step.target);
        }
      }
    }
  }

  private static List<Integer> pathTo(Pair last) {
    List<Integer> states = new ArrayList<>();
    for (Pair pair = last; pair != null; pair = pair.parent) {
      states.add(pair.state);
    }
    return new ArrayList<>(states.reversed());
  }
}
