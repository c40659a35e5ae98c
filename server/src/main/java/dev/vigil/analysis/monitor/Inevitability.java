package dev.vigil.analysis.monitor;

import dev.vigil.ir.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a feasible fault is inevitable: whether there is a point on the way to it from
 * which no path gets out unharmed. If there is none, the fault needs two tests to disagree, and in
 * real code they nearly always agree for some reason that lies outside the function.
 */
final class Inevitability {
  private record CutOff(Path path, List<Instance> instances) {}

  private final List<Exit> exits;

  /** States that a loop did not take round again, since they brought nothing new. */
  private final List<CutOff> cutOff = new ArrayList<>();

  Inevitability(List<Exit> exits) {
    this.exits = exits;
  }

  void noteCutOff(State state) {
    if (!state.hypothetical) {
      cutOff.add(new CutOff(state.path, state.instances));
    }
  }

  /**
   * @param witness one feasible path to the fault
   * @param since if given, only the paths through this step count, and only from there on
   * @param sharesIt whether an exit has the same fault, though no step on the way was one
   */
  boolean holds(
      Reporter.Suspicion fault,
      List<Path> witness,
      @Nullable Span since,
      Predicate<Exit> sharesIt) {
    Path.Doubt doubt = new Path.Doubt(fault.region());
    if (witness.stream().anyMatch(point -> doubt.equals(point.note))) {
      return false;
    }
    List<Path> ends = new ArrayList<>();
    for (Exit exit : exits) {
      if (exit.state().alive && !exit.state().hypothetical && !sharesIt.test(exit)) {
        ends.add(exit.state().path);
      }
    }
    for (CutOff state : cutOff) {
      if (!isOnItsWay(state.instances(), fault.instance())) {
        ends.add(state.path());
      }
    }
    Predicate<Path> isBarred = barredBy(witness);
    Predicate<Path> isStart =
        point ->
            since == null
                ? point.previous == null
                : point.note instanceof Path.Event event && event.cause().span().equals(since);
    return !placesBetween(isStart, ends, isBarred.or(point -> point.note instanceof Path.Fault))
        .containsAll(placesBetween(isStart, List.of(fault.path()), isBarred));
  }

  /** Whether the same step has put a region in the state that is the fault's. */
  static boolean isOnItsWay(List<Instance> instances, @Nullable Instance faulty) {
    return faulty != null
        && instances.stream()
            .anyMatch(
                other ->
                    other.monitor().equals(faulty.monitor())
                        && other.state() == faulty.state()
                        && other.since().span().equals(faulty.since().span()));
  }

  /** Neither other arguments nor a call that happens to throw are a way round the fault. */
  private static Predicate<Path> barredBy(List<Path> witness) {
    Set<Integer> otherChoices = new HashSet<>();
    Set<Integer> taken = new HashSet<>();
    Set<Path.Note> raised = new HashSet<>();
    for (Path point : witness) {
      Path.Edge edge = point.edge();
      if (edge != null && edge.isFree()) {
        otherChoices.add(edge.opposite());
        taken.add(edge.id());
      } else if (point.note instanceof Path.Raised exception) {
        raised.add(exception);
      }
    }
    otherChoices.removeAll(taken);
    return point -> {
      Path.Edge edge = point.edge();
      return edge != null
          ? otherChoices.contains(edge.id())
          : point.note instanceof Path.Raised exception
              && exception.byCall()
              && !raised.contains(exception);
    };
  }

  /** The places in the code on the paths from a start to these ends that pass nothing barred. */
  private static Set<Object> placesBetween(
      Predicate<Path> isStart, Collection<Path> ends, Predicate<Path> isBarred) {
    List<Path> graph = Path.latestFirst(ends, _ -> {});
    Set<Path> open = new HashSet<>();
    for (Path point : graph.reversed()) {
      if ((isStart.test(point) || open.contains(point.previous) || open.contains(point.alternative))
          && !isBarred.test(point)) {
        open.add(point);
      }
    }
    Set<Object> places = new HashSet<>();
    Set<@Nullable Path> leading = new HashSet<>(ends);
    for (Path point : graph) {
      if (leading.contains(point) && open.contains(point)) {
        leading.add(point.previous);
        leading.add(point.alternative);
        places.addAll(placesOf(point));
      }
    }
    return places;
  }

  private static List<Object> placesOf(Path point) {
    Path.Edge edge = point.edge();
    if (edge != null) {
      return List.of(edge.id(), List.of(edge.id(), edge.laterTurns()));
    }
    return switch (point.note) {
      case Path.Event event -> List.of(event.cause().span());
      case Path.Raised raised -> List.of(raised);
      case null, default -> point.previous == null ? List.of(point) : List.of();
    };
  }
}
