package dev.vigil.analysis.shape;

import static dev.vigil.analysis.shape.Execution.NULL;

import dev.vigil.analysis.shape.Execution.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** A formula as text, with its meaning written out from the manual. */
record RandomFormula(String text, Meaning meaning) {
  /** Whether it holds from each state of a run on, given the marked cell. */
  interface Meaning {
    boolean[] along(Execution run, int mark);
  }

  private interface Atom {
    boolean holds(Snapshot state, Snapshot start, int mark);
  }

  private static final RandomFormula TERMINATED = atom("terminated", (it, _, _) -> it.terminated());

  /** Makes formulas about one kind of cell. */
  record Maker(Random random, String shape, List<String> fields, boolean marks) {
    RandomFormula next() {
      return switch (random.nextInt(6)) {
        case 0 -> always(implies(TERMINATED, any(0)));
        case 1 -> implies(always(eventually(TERMINATED)), any(2));
        case 2 -> always(implies(nextState(TERMINATED), any(1)));
        case 3 -> always(any(1));
        default -> any(3);
      };
    }

    RandomFormula any(int depth) {
      return switch (random.nextInt(depth == 0 ? 2 : 9)) {
        case 0 -> atom();
        case 1 -> not(atom());
        case 2 -> always(any(depth - 1));
        case 3 -> eventually(any(depth - 1));
        case 4 -> until(any(depth - 1), any(depth - 1));
        case 5 -> release(any(depth - 1), any(depth - 1));
        case 6 -> pointwise(any(depth - 1), "&", any(depth - 1), Boolean::logicalAnd);
        case 7 -> pointwise(any(depth - 1), "|", any(depth - 1), Boolean::logicalOr);
        default -> implies(any(depth - 1), any(depth - 1));
      };
    }

    RandomFormula atom() {
      String left = operand(false);
      String right = operand(true);
      List<String> along = random.nextBoolean() ? fields : List.of(field());
      return switch (random.nextInt(marks ? 9 : 8)) {
        case 0 -> TERMINATED;
        case 1, 2 -> compare(left, random.nextBoolean(), right);
        case 3, 4 ->
            RandomFormula.atom(
                "isReachable(" + left + "," + right + ",[" + String.join(",", along) + "])",
                (state, _, _) -> reaches(state, value(state, left), value(state, right), along));
        case 5, 6 -> RandomFormula.atom("L(" + shape + ")", (state, _, _) -> hasShape(state));
        case 7 ->
            marks
                ? RandomFormula.atom(
                    "identicNeighbours",
                    (state, start, mark) -> state.cells().get(mark).equals(start.cells().get(mark)))
                : RandomFormula.atom("lost", (state, _, _) -> state.lost());
        default ->
            RandomFormula.atom(
                "visited(" + left + ")",
                (state, _, mark) -> Integer.valueOf(mark).equals(value(state, left)));
      };
    }

    String field() {
      return fields.get(random.nextInt(fields.size()));
    }

    String operand(boolean mayBeNull) {
      if (mayBeNull && random.nextInt(3) == 0) {
        return "null";
      }
      String name = List.of("head", "a", "b", "return").get(random.nextInt(4));
      return random.nextInt(4) == 0 ? name + "." + field() : name;
    }

    boolean hasShape(Snapshot state) {
      Set<Integer> cells = state.reachable(state.roots(), fields);
      cells.remove(NULL);
      List<String> forward = shape.equals("DLL") ? List.of("next") : fields;
      return cells.isEmpty()
          || cells.stream()
              .anyMatch(
                  root -> {
                    List<Integer> met = new ArrayList<>();
                    return walks(state, root, NULL, forward, met) && met.size() == cells.size();
                  });
    }

    boolean walks(Snapshot state, int cell, int from, List<String> forward, List<Integer> met) {
      if (cell == NULL) {
        return true;
      }
      Map<String, Integer> links = state.cells().get(cell);
      return !met.contains(cell)
          && met.add(cell)
          && links.getOrDefault("prev", from) == from
          && forward.stream().allMatch(field -> walks(state, links.get(field), cell, forward, met));
    }
  }

  boolean needsMark() {
    return text.contains("visited") || text.contains("identicNeighbours");
  }

  private static @Nullable Integer value(Snapshot state, String operand) {
    String[] parts = operand.split("\\.", -1);
    Integer cell = operand.equals("null") ? Integer.valueOf(NULL) : state.variables().get(parts[0]);
    if (parts.length == 1 || cell == null) {
      return cell;
    }
    return cell == NULL ? null : state.cells().get(cell).get(parts[1]);
  }

  private static RandomFormula compare(String left, boolean equal, String right) {
    return atom(
        left + (equal ? " == " : " != ") + right,
        (state, _, _) -> {
          Integer one = value(state, left);
          Integer other = value(state, right);
          return one != null && other != null && one.equals(other) == equal;
        });
  }

  private static boolean reaches(
      Snapshot state, @Nullable Integer from, @Nullable Integer to, List<String> along) {
    return from != null
        && from != NULL
        && state
            .reachable(along.stream().map(state.cells().get(from)::get).toList(), along)
            .contains(to);
  }

  private static RandomFormula atom(String text, Atom atom) {
    return new RandomFormula(
        "{" + text + "}",
        (run, mark) -> {
          boolean[] truths = new boolean[run.states.size()];
          for (int i = 0; i < truths.length; i++) {
            truths[i] = atom.holds(run.states.get(i), run.states.getFirst(), mark);
          }
          return truths;
        });
  }

  private static RandomFormula not(RandomFormula operand) {
    return new RandomFormula(
        "!" + operand.text, pointwise(operand, "", operand, (truth, _) -> !truth).meaning);
  }

  private static RandomFormula implies(RandomFormula left, RandomFormula right) {
    return pointwise(left, "->", right, (premise, conclusion) -> !premise || conclusion);
  }

  private static RandomFormula pointwise(
      RandomFormula left, String symbol, RandomFormula right, BinaryOperator<Boolean> operator) {
    return new RandomFormula(
        "(" + left.text + " " + symbol + " " + right.text + ")",
        (run, mark) -> {
          boolean[] truths = left.meaning.along(run, mark);
          boolean[] others = right.meaning.along(run, mark);
          for (int i = 0; i < truths.length; i++) {
            truths[i] = operator.apply(truths[i], others[i]);
          }
          return truths;
        });
  }

  private static RandomFormula nextState(RandomFormula operand) {
    return new RandomFormula(
        "X" + operand.text,
        (run, mark) -> {
          boolean[] later = operand.meaning.along(run, mark);
          boolean[] truths = new boolean[later.length];
          for (int i = 0; i < truths.length; i++) {
            truths[i] = later[after(run, i)];
          }
          return truths;
        });
  }

  private static RandomFormula until(RandomFormula left, RandomFormula right) {
    return new RandomFormula(
        "(" + left.text + " U " + right.text + ")",
        (run, mark) -> {
          boolean[] meanwhile = left.meaning.along(run, mark);
          boolean[] truths = right.meaning.along(run, mark);
          // The second round carries what the first found past the end of the loop.
          for (int i = 2 * truths.length - 1; i >= 0; i--) {
            int at = i % truths.length;
            truths[at] |= meanwhile[at] && truths[after(run, at)];
          }
          return truths;
        });
  }

  private static RandomFormula release(RandomFormula left, RandomFormula right) {
    return new RandomFormula(
        "(" + left.text + " R " + right.text + ")", not(until(not(left), not(right))).meaning);
  }

  private static RandomFormula eventually(RandomFormula operand) {
    return new RandomFormula(
        "F" + operand.text, until(atom("", (_, _, _) -> true), operand).meaning);
  }

  private static RandomFormula always(RandomFormula operand) {
    return new RandomFormula("G" + operand.text, not(eventually(not(operand))).meaning);
  }

  private static int after(Execution run, int position) {
    return position + 1 < run.states.size() ? position + 1 : run.loopStart;
  }
}
