package dev.vigil.analysis.monitor;

import dev.vigil.ir.Function;
import dev.vigil.ir.Program;
import dev.vigil.spec.Specs;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells from a whole C file which faults of locks are explained by code that has no body there. */
final class OutOfSight {
  private static final Set<String> ACQUIRES = Set.of("acquires", "cond_acquires");

  private final Program program;
  private final Specs specs;
  private final Set<Suspect> cleared = new HashSet<>();
  private final Map<Suspect, Integer> faultyCallers = new HashMap<>();

  OutOfSight(Program program, Specs specs, List<FunctionResult> results) {
    this.program = program;
    this.specs = specs;
    for (FunctionResult result : results) {
      cleared.addAll(result.cleared());
      result
          .allDrafts()
          .flatMap(draft -> draft.suspects().stream())
          .map(Suspect::inGeneral)
          .distinct()
          .forEach(suspect -> faultyCallers.merge(suspect, 1, Integer::sum));
    }
  }

  boolean explains(Function function, Draft draft) {
    if (draft.monitor().scope != Monitor.Scope.ADDRESS || program.isEncapsulated()) {
      return false;
    }
    Monitor.Unfinished unfinished = draft.monitor().unfinished;
    boolean announced =
        unfinished != null
            && unfinished.fault().equals(draft.fault())
            && program.marks(function.symbol()).stream()
                .anyMatch(mark -> ACQUIRES.contains(mark.name()));
    return announced
        || draft.suspects().stream().anyMatch(this::releases)
        || callsHiddenLocking(function, new HashSet<>());
  }

  /** Nobody forgets the same unlock after the same call in several functions. */
  private boolean releases(Suspect suspect) {
    return !cleared.contains(suspect.inGeneral())
        && (suspect.likely() || faultyCallers.getOrDefault(suspect.inGeneral(), 0) > 1);
  }

  /** Whether calls that are all annotated as taking or dropping a lock lead to unknown code. */
  private boolean callsHiddenLocking(Function function, Set<String> seen) {
    return Dependencies.of(function.body(), specs, List.of()).callees().values().stream()
        .filter(callee -> callee.spec() == null)
        .map(callee -> callee.signature().symbol())
        .filter(symbol -> seen.add(symbol) && isAnnotated(symbol))
        .anyMatch(
            symbol ->
                program.function(symbol).map(it -> callsHiddenLocking(it, seen)).orElse(true));
  }

  private boolean isAnnotated(String symbol) {
    return program.marks(symbol).stream()
        .anyMatch(mark -> ACQUIRES.contains(mark.name()) || mark.name().equals("releases"));
  }
}
