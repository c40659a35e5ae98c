package dev.vigil.analysis.shape;

import dev.vigil.analysis.shape.RandomProgram.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Runs a random program on one heap, sharing no code with the analysis. */
final class Execution {
  static final int NULL = -1;
  private static final int MAX_STEPS = 400;
  private static final int MAX_DEPTH = 40;

  /**
   * @param variables those that are set
   * @param cells each one's fields
   * @param roots what keeps cells in the heap that a shape speaks of
   */
  record Snapshot(
      Map<String, Integer> variables,
      List<Map<String, Integer>> cells,
      List<Integer> roots,
      boolean lost,
      boolean terminated) {
    Set<Integer> reachable(List<Integer> from, List<String> fields) {
      Set<Integer> found = new LinkedHashSet<>();
      List<Integer> waiting = new ArrayList<>(from);
      while (!waiting.isEmpty()) {
        int cell = waiting.removeLast();
        if (found.add(cell) && cell != NULL) {
          fields.forEach(field -> waiting.add(cells.get(cell).get(field)));
        }
      }
      return found;
    }
  }

  private static final class Stop extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  final List<Snapshot> states = new ArrayList<>();

  /** The state that follows the last; -1 if the run was cut off. */
  int loopStart = -1;

  boolean crashed;

  private final RandomProgram program;
  private final List<String> fields;
  private final List<Map<String, Integer>> cells = new ArrayList<>();
  private final Map<String, Integer> entry = new HashMap<>();
  private final Map<List<Object>, Integer> seen = new HashMap<>();
  private final int argument;
  private boolean lost;
  private int steps;

  Execution(RandomProgram program, List<String> fields, List<Map<String, Integer>> input) {
    this.program = program;
    this.fields = fields;
    input.forEach(cell -> cells.add(new HashMap<>(cell)));
    argument = input.isEmpty() ? NULL : 0;
    entry.put("head", argument);
    try {
      int result = run(program.main(), entry, 0, "");
      entry.clear();
      entry.putAll(Map.of("head", argument, "return", result));
      Snapshot last = snapshot();
      states.add(new Snapshot(last.variables, last.cells, List.of(result), last.lost, true));
      loopStart = states.size() - 1;
    } catch (Stop e) {
      if (crashed) {
        states.add(snapshot());
        loopStart = states.size() - 1;
      }
    }
  }

  /** What is returned, if anything is. */
  private int run(List<Statement> body, Map<String, Integer> frame, int depth, String place) {
    Function<String, Integer> value = name -> frame.getOrDefault(name, NULL);
    for (int i = 0; i < body.size(); i++) {
      String here = place + "." + i;
      step(depth, here);
      switch (body.get(i)) {
        case RandomProgram.Copy it -> frame.put(it.target(), value.apply(it.source()));
        case RandomProgram.Load it ->
            frame.put(it.target(), cell(value.apply(it.object())).get(it.field()));
        case RandomProgram.Store it ->
            cell(value.apply(it.object())).put(it.field(), value.apply(it.source()));
        case RandomProgram.New it -> {
          cells.add(new HashMap<>());
          fields.forEach(field -> cells.getLast().put(field, NULL));
          frame.put("(new)", cells.size() - 1);
          step(depth, here + " made");
          frame.put(it.target(), frame.remove("(new)"));
        }
        case RandomProgram.Call it -> {
          Map<String, Integer> inner = new HashMap<>(Map.of("head", value.apply(it.argument())));
          int result = run(program.helper(), inner, depth + 1, "");
          if (!it.target().isEmpty()) {
            frame.put(it.target(), result);
          }
        }
        case RandomProgram.If it -> {
          if (holds(it.test(), value)) {
            run(it.body(), frame, depth, here);
          }
        }
        case RandomProgram.While it -> {
          while (holds(it.test(), value)) {
            run(it.body(), frame, depth, here);
            step(depth, here);
          }
        }
        case RandomProgram.Return it -> {
          return value.apply(it.source());
        }
      }
    }
    return NULL;
  }

  private static boolean holds(RandomProgram.Test test, Function<String, Integer> value) {
    return value.apply(test.left()).equals(value.apply(test.right())) == test.equal();
  }

  private Map<String, Integer> cell(int number) {
    if (number == NULL) {
      crashed = true;
      throw new Stop();
    }
    return cells.get(number);
  }

  private void step(int depth, String place) {
    if (++steps > MAX_STEPS || depth > MAX_DEPTH) {
      throw new Stop();
    }
    if (depth == 0) {
      Snapshot now = snapshot();
      Integer earlier = seen.putIfAbsent(List.of(place, now), states.size());
      if (earlier != null) {
        loopStart = earlier;
        throw new Stop();
      }
      states.add(now);
    }
  }

  private Snapshot snapshot() {
    List<Integer> roots = new ArrayList<>(entry.values());
    roots.add(argument);
    List<Map<String, Integer>> copy = cells.stream().map(Map::copyOf).toList();
    Set<Integer> alive = new Snapshot(entry, copy, roots, lost, false).reachable(roots, fields);
    alive.remove(NULL);
    lost |= alive.size() < cells.size();
    return new Snapshot(Map.copyOf(entry), copy, roots, lost, false);
  }
}
