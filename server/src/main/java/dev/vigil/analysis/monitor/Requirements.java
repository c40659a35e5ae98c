package dev.vigil.analysis.monitor;

import dev.vigil.analysis.monitor.Summary.Requirement;
import dev.vigil.ir.Span;
import dev.vigil.smt.Facts;
import dev.vigil.smt.Term;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects the faults that wait for a function's callers, each under its weakest conditions. */
final class Requirements {
  private static final int MAX_CONDITIONS = 3;
  private static final int MAX_REQUIREMENTS = 96;

  /** Behind more, some state that no caller can be seen to set nearly always rules the path out. */
  private static final int MAX_GUESSES = 2;

  private record Key(Monitor monitor, @Nullable Term region, long states, String rule) {}

  private final Map<Key, List<Requirement>> byKey = new LinkedHashMap<>();

  private final Map<Key, Integer> numbers = new HashMap<>();

  /**
   * @param states in which the region must not be on entry
   * @param facts the state's, and the demand's conditions
   */
  void add(State state, Demands.Demand demand, long states, Facts facts, boolean isSure) {
    boolean isUpToArguments =
        facts.all().stream().allMatch(fact -> Regions.isOfArgumentsAlone(fact.term()));
    int guesses = demand.guesses() + (isUpToArguments ? 0 : 1);
    if (guesses > MAX_GUESSES) {
      return;
    }
    Monitor.Fault fault = demand.trigger().fault();
    Key key = new Key(demand.monitor(), demand.region(), states, fault.rule());
    if (isSure) {
      state.addRequired(numbers.computeIfAbsent(key, _ -> numbers.size()));
    }
    List<Requirement> known = byKey.computeIfAbsent(key, _ -> new ArrayList<>());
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
        new Requirement(
            key.monitor(),
            key.region(),
            new Monitor.Trigger(states, fault),
            weakest,
            guesses,
            isSure && !key.monitor().owns() && state.path.isFreelyChosen(),
            demand.label().get(),
            demand.cause().get()));
  }

  /** A fault about the region has been reported here; callers would only repeat it. */
  void withdraw(Term region) {
    byKey.keySet().removeIf(key -> region.equals(key.region()));
  }

  /** If there are too many, the uses of objects go first, from the far end of long routes. */
  List<Requirement> toList(List<Exit> exits) {
    List<State> main = mainWaysOut(exits);
    List<Requirement> all = new ArrayList<>();
    byKey.forEach(
        (key, alike) ->
            alike.forEach(each -> all.add(each.with(isUsual(key, each, main), each.cause()))));
    if (all.size() > MAX_REQUIREMENTS) {
      all.sort(Comparator.comparingInt(Requirements::remoteness));
    }
    return List.copyOf(all.subList(0, Math.min(all.size(), MAX_REQUIREMENTS)));
  }

  /** The last return, unless it fails: earlier ones are for the cases that have nothing to do. */
  private static List<State> mainWaysOut(List<Exit> exits) {
    List<Exit> normal =
        exits.stream().filter(it -> it.state().alive && it.thrown() == null).toList();
    List<Exit> good = normal.stream().filter(exit -> !exit.isFailure()).toList();
    List<Exit> some = good.isEmpty() ? normal : good;
    Span last =
        some.stream().map(Exit::span).reduce((a, b) -> a.startsBefore(b) ? b : a).orElse(null);
    return some.stream().filter(exit -> exit.span().equals(last)).map(Exit::state).toList();
  }

  private boolean isUsual(Key key, Requirement requirement, List<State> main) {
    Integer number = numbers.get(key);
    return requirement.isUsual()
        || (number != null
            && main.stream()
                .allMatch(
                    state ->
                        state.required.get(number)
                            || requirement
                                .condition()
                                .excludes(state.facts, Regions::isOfArgumentsAlone)));
  }

  private static int remoteness(Requirement requirement) {
    Term region = requirement.region();
    return region == null || requirement.monitor().scope != Monitor.Scope.OBJECT
        ? 0
        : region.size();
  }
}
