package dev.vigil.symbolic;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/**
 * A time at which memory took on values that the run does not know.
 *
 * @param cause completes "after ..."; empty for the entry
 * @param writers the functions with bodies that were called but not run on the way here, each with
 *     the epoch of its last call
 */
public record Epoch(int id, Unknown.Source source, String cause, Map<String, Integer> writers) {
  static final Epoch ENTRY = new Epoch(0, Unknown.Source.ENVIRONMENT, "", Map.of());

  /** The epoch that follows this one when these functions are called. */
  Epoch then(int next, String why, Collection<String> called) {
    Map<String, Integer> all = called.isEmpty() ? writers : new HashMap<>(writers);
    called.forEach(symbol -> all.put(symbol, next));
    return new Epoch(next, Unknown.Source.ENVIRONMENT, why, all);
  }

  /** The epoch after a path with this one meets a path with the other. */
  Epoch join(int next, Epoch other) {
    Map<String, Integer> all = writers;
    if (!writers.equals(other.writers)) {
      all = new HashMap<>(writers);
      all.putAll(other.writers);
      all.replaceAll(
          (symbol, last) ->
              last.equals(writers.get(symbol)) && other.writers.containsKey(symbol) ? last : next);
    }
    Epoch newer = id > other.id ? this : other;
    return new Epoch(next, newer.source, newer.cause, all);
  }
}
