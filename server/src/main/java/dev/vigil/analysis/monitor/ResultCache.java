package dev.vigil.analysis.monitor;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.vigil.ir.Body;
import dev.vigil.ir.Function;
import dev.vigil.ir.Program;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each result under the body and the inputs that it came from, so an edit redoes one
 * function, and its callers only if its summary changed. Safe for use by several threads.
 */
final class ResultCache {
  /** Recursion has nearly always settled by then; what has not is left as the last round has it. */
  static final int RECURSION_ROUNDS = 3;

  private static final int MAX_FUNCTIONS = 40_000;

  /** A recursive function has a result for each round: with its file's links, and without. */
  private static final int MAX_RESULTS = 2 * RECURSION_ROUNDS;

  /**
   * A function with its final result.
   *
   * @param callees gives those that it was analysed with, by symbol
   */
  record Analyzed(Function function, FunctionResult result, Callees callees) {}

  interface Callees {
    @Nullable Analyzed get(String symbol);
  }

  /** A body, and its latest results. */
  static final class Entry {
    final Dependencies dependencies;
    private final Body body;
    private volatile List<Map.Entry<Inputs, FunctionResult>> results = List.of();

    private Entry(Body body, Dependencies dependencies) {
      this.body = body;
      this.dependencies = dependencies;
    }

    FunctionResult resultFor(Inputs inputs, Supplier<FunctionResult> analysis) {
      List<Map.Entry<Inputs, FunctionResult>> known = results;
      for (Map.Entry<Inputs, FunctionResult> earlier : known) {
        if (earlier.getKey().equals(inputs)) {
          return earlier.getValue();
        }
      }
      FunctionResult result = analysis.get();
      List<Map.Entry<Inputs, FunctionResult>> latest =
          new ArrayList<>(known.subList(0, Math.min(known.size(), MAX_RESULTS - 1)));
      latest.addFirst(Map.entry(inputs, result));
      results = latest;
      return result;
    }
  }

  private final Cache<String, Entry> entries =
      Caffeine.newBuilder().maximumSize(MAX_FUNCTIONS).executor(Runnable::run).build();
  private final Map<Object, Map<String, Analyzed>> snapshots =
      Collections.synchronizedMap(new WeakHashMap<>());

  Entry entryOf(Function function, Supplier<Dependencies> dependencies) {
    String key = function.origin().file() + " " + function.symbol();
    Entry entry = entries.getIfPresent(key);
    if (entry == null || !entry.body.equals(function.body())) {
      entry = new Entry(function.body(), dependencies.get());
      entries.put(key, entry);
    }
    return entry;
  }

  /** What needs no second look, by symbol. Without it, each file would walk the whole project. */
  Map<String, Analyzed> analyzedIn(Program program) {
    return program
        .snapshot()
        .map(snapshot -> snapshots.computeIfAbsent(snapshot, _ -> new HashMap<>()))
        .orElseGet(HashMap::new);
  }
}
