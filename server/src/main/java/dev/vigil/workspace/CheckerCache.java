package dev.vigil.workspace;

import dev.vigil.analysis.Budget;
import dev.vigil.analysis.monitor.MonitorAnalysis;
import dev.vigil.source.Problem;
import dev.vigil.spec.SpecLibrary;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Keeps the analyses for the sets of monitors and specs last used, since they cache summaries. */
public final class CheckerCache {
  private static final int CAPACITY = 8;

  public record Loaded(
      MonitorAnalysis analysis,
      DeepAnalyses deep,
      SpecLibrary library,
      Set<String> rules,
      List<Problem> errors) {}

  private record Key(Map<Path, String> texts, Budget budget) {}

  private final SequencedMap<Key, CompletableFuture<Loaded>> recent = new LinkedHashMap<>();
  private final Executor threads;

  CheckerCache(Executor threads) {
    this.threads = threads;
  }

  /** Loads on another thread, so that the caller can parse meanwhile. */
  public synchronized CompletableFuture<Loaded> get(Map<Path, String> texts, Budget budget) {
    Key key = new Key(texts, budget);
    CompletableFuture<Loaded> loaded = recent.remove(key);
    if (loaded == null) {
      loaded = CompletableFuture.supplyAsync(() -> load(key), threads);
    }
    recent.put(key, loaded);
    if (recent.size() > CAPACITY) {
      recent.pollFirstEntry();
    }
    return loaded;
  }

  private static Loaded load(Key key) {
    Checkers checkers = Checkers.load(key.texts());
    Set<String> rules = new HashSet<>(checkers.rules());
    rules.addAll(DeepAnalyses.RULES);
    return new Loaded(
        checkers.analysis(key.budget()),
        new DeepAnalyses(),
        checkers.library(),
        Set.copyOf(rules),
        checkers.problems());
  }
}
