package dev.vigil.analysis.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.analysis.Budget;
import dev.vigil.report.Finding;
import dev.vigil.workspace.Checkers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MonitorAnalysisTest {
  private static final String HEADER = "#include \"kernel.h\"\n";
  private static final String THROUGH_A_CALLEE =
      """
      static void count(struct dev *d) {
        spin_lock(&d->lock);
        spin_unlock(&d->lock);
      }
      void f(struct dev *owner) {
        spin_lock(&owner->lock);
        if (maybe())
          work(owner);
        if (owner->count > 3)
          count(owner);
        spin_unlock(&owner->lock);
      }
      """;

  private final MonitorAnalysis analysis = Fixture.analysis(Map.of());
  @TempDir Path folder;

  @Test
  void traceHasTheMatchedStepsAndOnlyTheDecisionsThatMatter() throws IOException {
    assertThat(findings(THROUGH_A_CALLEE).getFirst().trace())
        .map(step -> step.location().line() + " " + step.depth() + " " + step.message())
        .containsExactly(
            "7 0 'owner->lock' is locked",
            "10 0 assuming owner->count > 3",
            "11 0 call to 'count'",
            "3 1 'd->lock' is locked");
  }

  @Test
  void movedCodeKeepsItsIdentityAndGetsNewPlaces() throws IOException {
    Finding before = findings(THROUGH_A_CALLEE).getFirst();
    Finding after = findings("\n\n" + THROUGH_A_CALLEE).getFirst();
    assertThat(after.id()).isEqualTo(before.id());
    assertThat(after.trace()).map(step -> step.location().line()).containsExactly(9, 12, 13, 5);
    assertThat(findings(THROUGH_A_CALLEE.replace("  ", "\t")).getFirst().id())
        .isEqualTo(before.id());
  }

  @Test
  void editToACalleeReachesItsUnchangedCaller() throws IOException {
    assertThat(findings(THROUGH_A_CALLEE)).hasSize(1);
    assertThat(findings(THROUGH_A_CALLEE.replace("&d->lock", "&d->next->lock"))).isEmpty();
  }

  @Test
  void manyBranchesAreMergedNotListed() throws IOException {
    StringBuilder body = new StringBuilder();
    for (int i = 0; i < 300; i++) {
      body.append(
          "if (d[%d].count) { spin_lock(&d[%<d].lock); spin_unlock(&d[%<d].lock); }\n"
              .formatted(i));
    }
    MonitorAnalysis frugal =
        Checkers.load(Map.of()).analysis(new Budget(5_000, Budget.DEFAULT.solverUnits()));
    MonitorAnalysis.Result result =
        check(frugal, "void f(struct dev *d) { kfree(d->buf);\n" + body + "kfree(d->buf); }");
    assertThat(result.problems()).isEmpty();
    assertThat(result.findings()).map(Finding::rule).containsExactly("double-free");
  }

  @Test
  void exhaustedBudgetIsAProblemAndCausesNoFinding() throws IOException {
    MonitorAnalysis.Result result =
        check(Checkers.load(Map.of()).analysis(new Budget(3, 1)), THROUGH_A_CALLEE);
    assertThat(result.findings()).isEmpty();
    assertThat(result.problems())
        .singleElement()
        .satisfies(problem -> assertThat(problem.message()).contains("budget of 3 steps"));
  }

  @Test
  void solverThatGivesUpIsAProblem() throws IOException {
    MonitorAnalysis.Result result =
        check(
            Checkers.load(Map.of()).analysis(new Budget(1000, 1)),
            "void f(char *p, unsigned a, unsigned b) { kfree(p); if (a * 6 + b * 10 == 1234567) kfree(p); }");
    assertThat(result.findings()).isEmpty();
    assertThat(result.problems())
        .singleElement()
        .satisfies(problem -> assertThat(problem.message()).contains("possible double-free"));
  }

  @Test
  void filterAndPermutationAreTheMonitorsToChoose() throws IOException {
    String monitor =
        """
        {"version": 1, "name": "once", "specs": ["arm(d) { effect arm(d); }", "fire(d) { effect fire(d); }"],
         "states": ["idle", "fired"], "start": "idle", "effects": {"arm": "armed", "fire": "fired"},
         "transitions": [{"from": "idle", "on": "fire", "to": "fired"}, {"from": "fired", "on": "arm", "to": "late"}],
         "errors": {"late": {"message": "too late"}}, OPTIONS}
        """;
    String source =
        """
        int arm(int *), fire(int *);
        int open_order(int *d) { return arm(d) + fire(d); }
        static int hidden(int *d) { fire(d); return arm(d); }
        """;
    Map<String, List<String>> reportedIn =
        Map.of(
            "\"permute\": true", List.of("open_order", "hidden"),
            "\"permute\": false", List.of("hidden"),
            "\"filter\": {\"skipStatic\": true}", List.of("open_order"),
            "\"filter\": {\"skipFunctions\": \"^open_\"}", List.of("hidden"));
    for (Map.Entry<String, List<String>> row : reportedIn.entrySet()) {
      MonitorAnalysis custom =
          Fixture.analysis(
              Map.of(Path.of("once.monitor.json"), monitor.replace("OPTIONS", row.getKey())));
      assertThat(check(custom, source).findings())
          .as(row.getKey())
          .map(Finding::function)
          .isEqualTo(row.getValue());
    }
  }

  private List<Finding> findings(String source) throws IOException {
    return check(analysis, source).findings();
  }

  private MonitorAnalysis.Result check(MonitorAnalysis used, String source) throws IOException {
    return Fixture.check(used, Files.writeString(folder.resolve("a.c"), HEADER + source));
  }
}
