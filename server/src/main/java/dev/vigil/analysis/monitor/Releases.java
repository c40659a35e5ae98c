package dev.vigil.analysis.monitor;

import dev.vigil.smt.Term;
import java.util.List;

/** Finds the returns at which a function that finishes its caller's region forgets to. */
final class Releases {
  private Releases() {}

  /** Early returns only: where the paths rejoin, the release is conditional on purpose. */
  static List<Exit> forgetting(Instance released, List<Exit> exits) {
    List<Exit> returns =
        exits.stream().filter(exit -> exit.state().alive && exit.thrown() == null).toList();
    List<Exit> releasing = returns.stream().filter(exit -> releases(exit, released)).toList();
    return returns.stream()
        .filter(
            exit ->
                exit.span().startsBefore(released.since().span()) && leavesAlone(exit, released))
        .filter(
            exit -> releasing.stream().anyMatch(other -> looksLike(exit, other, released.region())))
        .toList();
  }

  private static boolean releases(Exit exit, Instance released) {
    Instance instance = exit.state().instance(released.monitor(), released.region());
    return instance != null && instance.isSpent();
  }

  private static boolean leavesAlone(Exit exit, Instance released) {
    return exit.state().instances.stream()
        .noneMatch(other -> other.monitor().equals(released.monitor()));
  }

  private static boolean looksLike(Exit exit, Exit other, Term region) {
    return !exit.standsOutFrom(other)
        && !exit.state()
            .facts
            .excludes(
                other.state().facts,
                term -> Regions.isOfArgumentsAlone(term) || Regions.passesThrough(region, term));
  }
}
