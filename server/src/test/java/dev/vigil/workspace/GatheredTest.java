package dev.vigil.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.report.Analysis;
import dev.vigil.report.Assertion;
import dev.vigil.report.Finding;
import dev.vigil.source.Location;
import java.util.List;
import org.junit.jupiter.api.Test;

class GatheredTest {
  private final Gathered gathered = new Gathered();

  private void add(Analysis analysis, String id, String rule, int line, String... inputs) {
    Finding finding = new Finding(id, rule, Location.at("a.c", line, 1), "f", "", List.of());
    gathered.from(analysis, () -> {}).add(finding.withInputs(List.of(inputs)));
  }

  @Test
  void aSharedFaultKeepsTheMonitorsIdAndGainsTheInputs() {
    add(Analysis.SAFETY, "safety", "invalid-access", 3, "n = 1");
    add(Analysis.SHAPE, "shape", "memory-leak", 5);
    add(Analysis.MONITORS, "freed", "use-after-free", 3);
    add(Analysis.MONITORS, "leak", "memory-leak", 9);
    assertThat(gathered.findings()).extracting(Finding::id).containsExactly("freed", "leak");
    assertThat(gathered.findings().getFirst().inputs()).containsExactly("n = 1");
  }

  @Test
  void differentFaultsStayApart() {
    add(Analysis.MONITORS, "a", "double-lock", 3);
    add(Analysis.SAFETY, "b", "null-dereference", 3);
    add(Analysis.SAFETY, "c", "null-dereference", 3);
    add(Analysis.SHAPE, "d", "null-dereference", 4);
    assertThat(gathered.findings()).hasSize(4);
  }

  @Test
  void anAssertionThatOneAnalysisDecidesIsDecided() {
    Location whole = new Location("a.c", 2, 3, 2, 20);
    Location condition = new Location("a.c", 2, 10, 2, 19);
    gathered
        .from(Analysis.SAFETY, () -> {})
        .add(new Assertion(whole, "f", Assertion.Status.UNKNOWN, List.of(), ""));
    gathered
        .from(Analysis.INVARIANTS, () -> {})
        .add(new Assertion(condition, "f", Assertion.Status.PROVED, List.of(), ""));
    assertThat(gathered.conclusions().assertions())
        .extracting(Assertion::status)
        .containsExactly(Assertion.Status.PROVED);
  }
}
