package dev.vigil.triage.mark;

import dev.vigil.triage.trace.Alphabet;
import dev.vigil.triage.trace.Converter;
import dev.vigil.triage.trace.Strand;
import dev.vigil.triage.trace.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Some marks, ready to be tried on many traces. For one thread. */
public final class Marks {
  private final Alphabet alphabet = new Alphabet();
  private final Map<Mark, List<Strand>> marks = new LinkedHashMap<>();

  public Marks(List<Mark> marks) {
    marks.forEach(mark -> this.marks.put(mark, mark.strands(alphabet)));
  }

  public List<Mark> all() {
    return List.copyOf(marks.keySet());
  }

  public boolean isEmpty() {
    return marks.isEmpty();
  }

  public List<Mark> covering(Trace trace) {
    List<Mark> covering = new ArrayList<>();
    Map<Converter, List<Strand>> converted = new HashMap<>();
    marks.forEach(
        (mark, own) -> {
          if (mark.fits(trace)) {
            List<Strand> other =
                converted.computeIfAbsent(
                    mark.converter(),
                    converter -> alphabet.strands(Elements.comparable(converter.convert(trace))));
            if (mark.isEquivalent(own, other)) {
              covering.add(mark);
            }
          }
        });
    return covering;
  }
}
