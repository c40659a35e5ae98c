package dev.vigil.triage.trace;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Numbers elements, so that traces are compared as small arrays. For one thread. */
public final class Alphabet {
  private record Letter(Element.Kind kind, String text) {}

  private record Split(IntStream.Builder calls, IntStream.Builder others) {}

  private final Map<Letter, Integer> numbers = new HashMap<>();

  /** Each thread gives two: its calls and returns, and all else. Empty ones do not count. */
  public List<Strand> strands(List<Element> elements) {
    Map<String, Split> threads = new LinkedHashMap<>();
    for (Element element : elements) {
      Split split =
          threads.computeIfAbsent(
              element.thread(), _ -> new Split(IntStream.builder(), IntStream.builder()));
      int number =
          numbers.computeIfAbsent(new Letter(element.kind(), element.text()), _ -> numbers.size());
      (element.kind().isCallOrReturn() ? split.calls() : split.others()).add(number);
    }
    List<Strand> strands = new ArrayList<>();
    for (Split split : threads.values()) {
      strands.add(new Strand(split.calls().build().toArray()));
      strands.add(new Strand(split.others().build().toArray()));
    }
    strands.removeIf(strand -> strand.length() == 0);
    return strands;
  }
}
