package dev.vigil.analysis.monitor;

import dev.vigil.smt.LocalSearch;
import dev.vigil.smt.Solver;
import dev.vigil.smt.Term;
import dev.vigil.smt.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * One feasible path to a point, out of all that were merged into it.
 *
 * @param points in execution order; empty unless the answer is satisfiable
 * @param unavoidable the points that every path passes: the decisions worth showing
 */
record Witness(Solver.Answer answer, List<Path> points, Set<Path> unavoidable) {
  /**
   * @param through if not empty, the path must pass one of these points
   */
  static Witness find(Path end, List<Path> through, int solverUnits) {
    Set<Path> unavoidable = new HashSet<>();
    List<Path> graph = Path.latestFirst(List.of(end), unavoidable::add);
    Set<Path> behindGuard = new HashSet<>(through);
    for (Path point : graph.reversed()) {
      if (behindGuard.contains(point.previous) || behindGuard.contains(point.alternative)) {
        behindGuard.add(point);
      }
    }
    for (boolean preferPrevious : List.of(true, false)) {
      List<Path> points =
          walk(
              end,
              join ->
                  behindGuard.contains(join.previous) == behindGuard.contains(join.alternative)
                      ? preferPrevious
                      : behindGuard.contains(join.previous));
      if (LocalSearch.satisfies(points.stream().map(point -> point.condition).toList())) {
        return new Witness(Solver.Answer.SATISFIABLE, points, unavoidable);
      }
    }
    return solve(graph, through, unavoidable, solverUnits);
  }

  private static Witness solve(
      List<Path> graph, List<Path> through, Set<Path> unavoidable, int solverUnits) {
    try (Solver solver = new Solver(solverUnits)) {
      Map<Path, Term> passed = new HashMap<>();
      Set<Term> needed = new HashSet<>();
      Map<Path, Term> choices = new HashMap<>();
      for (int i = 0; i < graph.size(); i++) {
        Path point = graph.get(i);
        Term onPath = Term.TRUE;
        if (!unavoidable.contains(point)) {
          onPath = Term.named(Term.Op.SYMBOL, "passes " + i, 1, List.of());
          solver.require(Terms.equal(onPath, passed.getOrDefault(point, Term.FALSE)));
        }
        passed.put(point, onPath);
        if (!(point.note instanceof Path.Definition(Term symbol)) || needed.contains(symbol)) {
          point.condition.forEachUnknown(needed::add);
          solver.require(Terms.apply(Term.Op.OR, Terms.not(onPath), point.condition));
        }
        Term choice = Term.TRUE;
        if (point.alternative != null) {
          choice = Term.named(Term.Op.SYMBOL, "chooses " + i, 1, List.of());
          choices.put(point, choice);
          passed.merge(
              point.alternative,
              Terms.apply(Term.Op.AND, onPath, Terms.not(choice)),
              Witness::either);
        }
        if (point.previous != null) {
          passed.merge(point.previous, Terms.apply(Term.Op.AND, onPath, choice), Witness::either);
        }
      }
      through.stream()
          .map(point -> passed.getOrDefault(point, Term.FALSE))
          .reduce(Witness::either)
          .ifPresent(solver::require);
      Solver.Answer answer = solver.check();
      List<Path> points =
          answer == Solver.Answer.SATISFIABLE
              ? walk(graph.getFirst(), join -> solver.holds(choices.getOrDefault(join, Term.TRUE)))
              : List.of();
      return new Witness(answer, points, unavoidable);
    }
  }

  private static Term either(Term first, Term second) {
    return Terms.apply(Term.Op.OR, first, second);
  }

  private static List<Path> walk(Path end, Predicate<Path> takesPrevious) {
    List<Path> points = new ArrayList<>();
    for (Path point = end; point != null; ) {
      points.add(point);
      point =
          point.alternative == null || takesPrevious.test(point)
              ? point.previous
              : point.alternative;
    }
    return points.reversed();
  }
}
