package dev.vigil.workspace.engine;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the deaths of engines have shown. A file that was in progress at one is analysed step by
 * step from then on, so that the next death names a function, which is then left out.
 */
final class Casualties {
  /** Each caller of a fatal function may be fatal too, and each costs a restart. */
  private static final int MAX_DEATHS = 16;

  private final int deathsToConvict;

  /** Those in progress at some death, and whether every such death was a kill from outside. */
  private final Map<String, Boolean> files = new HashMap<>();

  private final Map<Step, Integer> deathsInStep = new HashMap<>();
  private final Map<Step, String> fatal = new HashMap<>();
  private final Map<String, Integer> deathsInFile = new HashMap<>();

  /**
   * @param deathsToConvict more than one where a step may have died with another's fault
   */
  Casualties(int deathsToConvict) {
    this.deathsToConvict = deathsToConvict;
  }

  void suspect(Event.Died death) {
    boolean isKill = death.reason().equals(Event.Died.KILLED);
    death.allSuspects().forEach(file -> files.merge(file, isKill, Boolean::logicalAnd));
  }

  boolean hasSeenOnlyKills(String file) {
    return files.getOrDefault(file, false);
  }

  /** Whether the death names a step of the file, so that another try may get further. */
  boolean narrowsDown(String file, Event.Died death) {
    List<Step> steps = death.steps().stream().filter(step -> step.file().equals(file)).toList();
    for (Step step : steps) {
      if (deathsInStep.merge(step, 1, Integer::sum) >= deathsToConvict) {
        fatal.put(step, death.reason());
      }
    }
    return !steps.isEmpty() && deathsInFile.merge(file, 1, Integer::sum) <= MAX_DEATHS;
  }

  boolean hasFatalStep(String file) {
    return fatal.keySet().stream().anyMatch(step -> step.file().equals(file));
  }

  /** Whether anything was held against them. */
  boolean pardon(Collection<String> pardoned) {
    deathsInStep.keySet().removeIf(step -> pardoned.contains(step.file()));
    fatal.keySet().removeIf(step -> pardoned.contains(step.file()));
    deathsInFile.keySet().removeAll(pardoned);
    return files.keySet().removeAll(pardoned);
  }

  Request.Avoid request() {
    return new Request.Avoid(
        Set.copyOf(files.keySet()),
        fatal.entrySet().stream()
            .map(it -> new Request.Fatal(it.getKey(), it.getValue()))
            .toList());
  }
}
