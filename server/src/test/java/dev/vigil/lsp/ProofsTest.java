package dev.vigil.lsp;

import static dev.vigil.lsp.Editor.answer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.Project;
import dev.vigil.protocol.Explorer;
import dev.vigil.protocol.FileStatus;
import dev.vigil.protocol.Results;
import dev.vigil.protocol.ResultsParams;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The deep analyses, through a real server. */
class ProofsTest {
  private static final String FUNCTIONS =
      """
      int one(void) { return 1; }
      int get(int *p) { return *p; }
      int bad(int n) {
        int *p = 0;
        return *p;
      }
      """;

  private static final String LOOP =
      """
      int twice(int n) {
        int sum = 0;
        for (int i = 0; i < n && i < 1000; i++) {
          sum += 2;
        }
        return sum;
      }
      """;

  @TempDir Path root;

  private static Range at(int line, int column) {
    return new Range(new Position(line - 1, column - 1), new Position(line - 1, column - 1));
  }

  @Test
  void showsVerdictsAsLensesHoversAndResults() throws IOException {
    try (Editor editor = new Editor(root)) {
      editor.open("a.c", FUNCTIONS);
      Results results = answer(editor.server.results(new ResultsParams(editor.id("a.c"))));
      assertThat(results.functions())
          .extracting(Results.Function::verdict)
          .containsExactly("safe", "safe-if", "bug");
      assertThat(editor.lenses("a.c"))
          .satisfiesExactly(
              lens -> assertThat(lens).isEqualTo("1 safe"),
              lens -> assertThat(lens).startsWith("2 safe if \\valid"),
              lens -> assertThat(lens).startsWith("3 bug: "));
      assertThat(editor.hover("a.c", 2, 6)).contains("Requires\n  \\valid");
      assertThat(editor.hover("a.c", 2, 20)).isEmpty();
      assertThat(editor.summary("a.c")).containsExactly("5 null-dereference");
    }
  }

  @Test
  void aSyntaxErrorTakesTheVerdictAwayWithTheFirstResult() throws IOException {
    try (Editor editor = new Editor(root)) {
      editor.open("a.c", FUNCTIONS);
      editor.settledStatus("a.c");
      editor.edit("a.c", at(1, 25), " +");
      List<String> lenses = editor.lenses("a.c");
      assertThat(lenses.getFirst()).startsWith("1 unknown: it does not compile");
      assertThat(lenses.get(1)).startsWith("2 safe if");
    }
  }

  @Test
  void aFindingInAnotherFunctionStaysThroughEveryEditAndMovesWithItsLine() throws IOException {
    try (Editor editor = new Editor(root)) {
      editor.open("a.c", FUNCTIONS);
      editor.settledStatus("a.c");
      editor.published.clear();
      for (int i = 1; i <= 5; i++) {
        editor.edit("a.c", at(1, 16), "\n");
        editor.settledStatus("a.c");
      }
      assertThat(editor.publications("a.c"))
          .isNotEmpty()
          .allSatisfy(
              shown ->
                  assertThat(shown.getDiagnostics())
                      .extracting(each -> each.getRange().getStart().getLine())
                      .containsExactly(3 + shown.getVersion()));
    }
  }

  @Test
  void aFindingThatAnEditMendsIsNeverShownForTheNewText() throws IOException {
    try (Editor editor = new Editor(root)) {
      editor.open("a.c", "int *give(void) { return 0; }\n\nint use(void) { return *give(); }\n");
      assertThat(editor.summary("a.c")).containsExactly("3 null-dereference");
      editor.edit("a.c", at(1, 19), "static int x; return &x; ");
      editor.settledStatus("a.c");
      assertThat(editor.publications("a.c").filter(shown -> shown.getVersion() == 2))
          .isNotEmpty()
          .allMatch(shown -> shown.getDiagnostics().isEmpty());
    }
  }

  @Test
  void publishesVerdictsAsHintsIfTheSettingsOrTheClientSaySo() throws IOException {
    String source = "int one(void) { return 1; }\n";
    try (Editor editor =
        new Editor(root, params -> params.setInitializationOptions(Map.of("verdictHints", true)))) {
      editor.open("a.c", source);
      assertThat(editor.summary("a.c")).containsExactly("1 Hint");
    }
    try (Editor editor = new Editor(root)) {
      editor.open("a.c", source);
      assertThat(editor.summary("a.c")).isEmpty();
      new Project(root).write("vigil.json", "{\"editor\": {\"verdictHints\": true}}");
      assertThat(editor.diagnostics("a.c").getFirst().getMessage().getLeft()).isEqualTo("safe");
    }
  }

  @Test
  void showsAnInvariantOnTheLoopAndOnWhatItChanges() throws IOException {
    try (Editor editor = new Editor(root)) {
      editor.open("a.c", LOOP);
      assertThat(editor.hover("a.c", 3, 4)).startsWith("Loop invariant").contains("sum == 2 * i");
      assertThat(editor.hover("a.c", 4, 6)).isEqualTo(editor.hover("a.c", 3, 4));
      assertThat(editor.hover("a.c", 3, 23)).isEmpty();
      InlayHintParams all =
          new InlayHintParams(editor.id("a.c"), new Range(at(1, 1).getStart(), at(9, 1).getEnd()));
      InlayHint hint = answer(editor.server.getTextDocumentService().inlayHint(all)).getFirst();
      assertThat(hint.getLabel().getLeft()).contains("sum == 2 * i");
      assertThat(hint.getPosition()).isEqualTo(at(3, 44).getStart());
    }
  }

  @Test
  void aGrammarIsWatchedAndItsErrorsStandInIt() throws IOException, InterruptedException {
    Project project = new Project(root);
    project.write("vigil.json", "{\"invariants\": {\"grammar\": \"inv.grammar\"}}");
    project.write("inv.grammar", "S ::= ( p )\np ::= var >= const\n");
    try (Editor editor = new Editor(root)) {
      editor.open("a.c", LOOP);
      assertThat(editor.hover("a.c", 3, 4)).contains(">= 0").doesNotContain("==");
      project.write("inv.grammar", "S ::= ( p )\np ::= var >= const\nno rule ::= x\n");
      Editor.await(() -> !editor.onShow("inv.grammar").isEmpty());
      assertThat(editor.summary("inv.grammar")).containsExactly("3 Error");
    }
  }

  @Test
  void theMonitorsDoNotWaitForADeepAnalysisThatIsStuck() throws IOException, InterruptedException {
    new Project(root).write("vigil.json", "{\"invariants\": {\"grammar\": \"pipe\"}}");
    assertThat(new ProcessBuilder("mkfifo", root.resolve("pipe").toString()).start().waitFor())
        .isZero();
    try (Editor editor = new Editor(root)) {
      editor.open("a.c", Project.CLEAN + LOOP);
      // Opening it waits for the analysis to read it, which then waits for as long as it is open.
      try (var _ = Files.newOutputStream(root.resolve("pipe"))) {
        editor.replace("a.c", Project.FAULTY + LOOP);
        Editor.await(() -> !editor.onShow("a.c").isEmpty());
        assertThat(editor.statuses.getLast().state()).isEqualTo(FileStatus.ANALYSING);
      }
    }
  }

  @Test
  void exploresTheHeapsOfAFunctionOnlyWhenAsked() throws IOException {
    new Project(root).copyDemo("editors");
    try (Editor editor = new Editor(root)) {
      editor.open("reverse.c");
      editor.open("twice.c");
      assertThat(editor.hover("reverse.c", 8, 11)).startsWith("Shape\n  list is ");
      Explorer explorer = explore(editor, "reverse.c", 5);
      assertThat(explorer.function()).isEqualTo("reverse");
      assertThat(explorer.html()).contains("<script");
      assertThat(explore(editor, "twice.c", 6)).isNull();
      editor.settledStatus("reverse.c");
      assertThat(editor.lenses("reverse.c").getFirst()).startsWith("5 satisfied");
    }
  }

  private static Explorer explore(Editor editor, String name, int line) {
    return answer(
        editor.server.explore(
            new TextDocumentPositionParams(editor.id(name), at(line, 1).getStart())));
  }
}
