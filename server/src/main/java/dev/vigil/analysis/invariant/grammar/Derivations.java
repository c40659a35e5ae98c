package dev.vigil.analysis.invariant.grammar;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lists what a grammar derives, the shortest first. */
final class Derivations {
  private static final int MAX_TOKENS = 80;

  private record Key(List<String> symbols, int length) {}

  private final Grammar grammar;
  private final int limit;
  private final Map<Key, List<String>> known = new HashMap<>();

  private Derivations(Grammar grammar, int limit) {
    this.grammar = grammar;
    this.limit = limit;
  }

  /** At most so many texts, each with its tokens joined by spaces. */
  static Stream<String> of(Grammar grammar, String symbol, int limit) {
    Derivations derivations = new Derivations(grammar, limit);
    return IntStream.rangeClosed(1, MAX_TOKENS)
        .boxed()
        .flatMap(length -> derivations.texts(List.of(symbol), length).stream())
        .limit(limit);
  }

  /** A token that stands for itself even if a rule has that name, as for a variable named p. */
  static String terminal(String word) {
    return " " + word;
  }

  private List<String> texts(List<String> symbols, int length) {
    Key key = new Key(symbols, length);
    List<String> texts = known.get(key);
    if (texts == null) {
      // A rule that leads back to itself with no token added derives nothing new.
      known.put(key, List.of());
      texts = symbols.size() == 1 ? expand(symbols.getFirst(), length) : join(symbols, length);
      known.put(key, texts);
    }
    return texts;
  }

  private List<String> expand(String symbol, int length) {
    List<List<String>> ways = grammar.rules().get(symbol);
    if (ways == null) {
      return length == 1 ? List.of(symbol.strip()) : List.of();
    }
    return ways.stream()
        .flatMap(way -> texts(way, length).stream())
        .distinct()
        .limit(limit)
        .toList();
  }

  private List<String> join(List<String> symbols, int length) {
    List<String> joined = new ArrayList<>();
    for (int first = 1; first <= length - symbols.size() + 1; first++) {
      List<String> heads = texts(symbols.subList(0, 1), first);
      List<String> tails =
          heads.isEmpty() ? heads : texts(symbols.subList(1, symbols.size()), length - first);
      for (int i = 0; i < heads.size() && joined.size() < limit; i++) {
        for (String tail : tails) {
          joined.add(heads.get(i) + " " + tail);
        }
      }
    }
    return joined;
  }
}
