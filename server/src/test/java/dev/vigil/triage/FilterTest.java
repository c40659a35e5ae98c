package dev.vigil.triage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.report.Finding;
import dev.vigil.report.Finding.Step;
import dev.vigil.source.Location;
import dev.vigil.triage.trace.Alphabet;
import dev.vigil.triage.trace.Comparison;
import dev.vigil.triage.trace.Conversion;
import dev.vigil.triage.trace.Converter;
import dev.vigil.triage.trace.Edge;
import dev.vigil.triage.trace.Filter;
import dev.vigil.triage.trace.FindingTrace;
import dev.vigil.triage.trace.Strand;
import dev.vigil.triage.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Traces are written as threads separated by blanks, with a letter for each element. */
class FilterTest {
  private static final Converter CONDITIONS = Converter.of(Conversion.CONDITIONS, List.of());

  private final Alphabet alphabet = new Alphabet();

  private static Trace trace(String threads) {
    List<Edge> edges = new ArrayList<>();
    int thread = 0;
    for (String letter : threads.chars().mapToObj(Character::toString).toList()) {
      if (letter.isBlank()) {
        thread++;
      } else {
        edges.add(Edge.statement("t" + thread, letter, "", 0).branching(true));
      }
    }
    return new Trace(edges, Map.of());
  }

  private List<Strand> strands(String threads) {
    return alphabet.strands(CONDITIONS.convert(trace(threads)));
  }

  @ParameterizedTest
  @CsvSource({
    "EQUAL, ab c, c ab, 100, true",
    "EQUAL, ab c, ab d, 34, false",
    "EQUAL, ab c, ab d, 33, true",
    "EQUAL, a b, a b c, 67, true",
    "EQUAL, a, b, 0, false",
    "EQUAL, '', '', 100, true",
    "INCLUDE, aab, aaabc, 100, true",
    "INCLUDE, aaabc, aab, 100, false",
    "INCLUDE, ac, abc, 100, false",
    "INCLUDE, a ab, ab a, 100, true",
    "INCLUDE_WITH_ERROR, bc, abc, 100, true",
    "INCLUDE_WITH_ERROR, ab, abc, 100, false",
    "PARTIAL_INCLUDE, ca, abc, 100, true",
    "PARTIAL_INCLUDE_ORDERED, ca, abc, 100, false",
    "PARTIAL_INCLUDE_ORDERED, cab, abca, 100, true",
    "SKIP, a, a, 100, false"
  })
  void compares(Comparison comparison, String first, String second, int threshold, boolean alike) {
    assertThat(comparison.holds(strands(first), strands(second), threshold)).isEqualTo(alike);
  }

  @ParameterizedTest
  @EnumSource(Comparison.class)
  void theIndexChangesNoResult(Comparison comparison) {
    Random random = new Random(8);
    for (int threshold : List.of(100, 60, 30)) {
      Filter<Integer> filter = new Filter<>(CONDITIONS, comparison, threshold);
      List<String> kept = new ArrayList<>();
      List<Integer> sizes = new ArrayList<>();
      for (int i = 0; i < 300; i++) {
        String letters = i % 2 == 0 ? "aaaaaaaaaaab" : "abcde ";
        StringBuilder text = new StringBuilder();
        random
            .ints(random.nextInt(i % 2 == 0 ? 30 : 8), 0, letters.length())
            .forEach(at -> text.append(letters.charAt(at)));
        filter.add(i, "", trace(text.toString()));
        int match = 0;
        while (match < kept.size()
            && !comparison.holds(strands(text.toString()), strands(kept.get(match)), threshold)) {
          match++;
        }
        if (match == kept.size()) {
          kept.add(text.toString());
          sizes.add(0);
        }
        sizes.set(match, sizes.get(match) + 1);
      }
      assertThat(filter.groups())
          .extracting(group -> group.duplicates().size() + 1)
          .isEqualTo(sizes);
    }
  }

  /** A finding in a caller, whose steps after the first are in the callee. */
  private static Finding through(String caller, int line, String... inCallee) {
    Location call = Location.at("/a.c", line, 1);
    List<Step> steps = new ArrayList<>(List.of(new Step(call, "call to 'helper'", 0)));
    for (String message : inCallee) {
      steps.add(new Step(Location.at("/a.c", steps.size(), 1), message, 1));
    }
    return new Finding(caller, "double-free", call, caller, "freed twice", steps);
  }

  @Test
  void callersShareAFaultOnlyIfAllOfItIsInTheCallee() {
    String[] whole = {"'p' is freed", "assuming flag != 0", "'p' is freed"};
    assertThat(FindingTrace.fault(through("f", 10, whole)))
        .isEqualTo(FindingTrace.fault(through("g", 20, whole)));
    for (String[] part :
        List.of(new String[] {"'p' is freed"}, new String[] {"'p' is freed", "'q' is freed"})) {
      assertThat(FindingTrace.fault(through("f", 10, part)))
          .isNotEqualTo(FindingTrace.fault(through("g", 20, part)));
    }
  }
}
