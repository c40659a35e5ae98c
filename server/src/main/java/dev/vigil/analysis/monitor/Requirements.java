package dev.vigil.analysis.monitor;

import dev.vigil.analysis.monitor.Summary.Requirement;
import dev.vigil.ir.label.Label;
import dev.vigil.smt.Facts;
import dev.vigil.smt.Term;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects the faults that wait for a function's callers, each under its weakest conditions. */
final class Requirements {
  private static final int MAX_CONDITIONS = 3;
  private static final int MAX_REQUIREMENTS = 96;

  /** Behind more, some state that no caller can be seen to set nearly always rules the path out. */
  private static final int MAX_GUESSES = 2;

  private record Key(Monitor monitor, @Nullable Term region, long states, String rule) {}

  private final Map<Key, List<Requirement>> byKey = new LinkedHashMap<>();

  void add(
      Monitor monitor,
      @Nullable Term region,
      Monitor.Trigger trigger,
      Facts facts,
      int guessesBelow,
      Supplier<Label> label,
      Supplier<Cause> cause) {
    int guesses =
        guessesBelow
            + (facts.all().stream().allMatch(fact -> Regions.isOfArgumentsAlone(fact.term()))
                ? 0
                : 1);
    if (guesses > MAX_GUESSES) {
      return;
    }
    List<Requirement> known =
        byKey.computeIfAbsent(
            new Key(monitor, region, trigger.states(), trigger.fault().rule()),
            _ -> new ArrayList<>());
    for (Requirement requirement : known) {
      if (facts.implies(requirement.condition())) {
        return;
      }
    }
    Facts condition = facts.keep(Regions::isVisible);
    known.removeIf(requirement -> requirement.condition().implies(condition));
    Facts weakest =
        known.size() < MAX_CONDITIONS ? condition : known.removeLast().condition().join(condition);
    known.add(
        new Requirement(monitor, region, trigger, weakest, guesses, label.get(), cause.get()));
  }

  /** A fault about the region has been reported here; callers would only repeat it. */
  void withdraw(Term region) {
    byKey.keySet().removeIf(key -> region.equals(key.region()));
  }

  /** If there are too many, the uses of objects go first, from the far end of long routes. */
  List<Requirement> toList() {
    List<Requirement> all = new ArrayList<>();
    byKey.values().forEach(all::addAll);
    if (all.size() > MAX_REQUIREMENTS) {
      all.sort(Comparator.comparingInt(Requirements::remoteness));
    }
    return List.copyOf(all.subList(0, Math.min(all.size(), MAX_REQUIREMENTS)));
  }

  private static int remoteness(Requirement requirement) {
    Term region = requirement.region();
    return region == null || requirement.monitor().scope != Monitor.Scope.OBJECT
        ? 0
        : region.size();
  }
}
