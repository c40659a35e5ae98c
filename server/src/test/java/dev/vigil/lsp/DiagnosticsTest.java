package dev.vigil.lsp;

import static dev.vigil.Project.CLEAN;
import static dev.vigil.Project.FAULTY;
import static dev.vigil.Project.LOCK;
import static dev.vigil.Project.UNLOCK;
import static dev.vigil.Project.c;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.vigil.Project;
import dev.vigil.protocol.FileStatus;
import dev.vigil.protocol.Trace;
import dev.vigil.protocol.TraceParams;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnosticsTest {
  @TempDir Path root;

  private static Range range(int line, int column, int endLine, int endColumn) {
    return new Range(new Position(line, column), new Position(endLine, endColumn));
  }

  @Test
  void showsATypedFaultWithItsPathAndWithdrawsIt() throws IOException {
    String name = "with space/é.c";
    new Project(root).write(name, CLEAN);
    Path page = new Project(root).write(Editor.HOME + "/docs/rules/double-lock.md", "");
    try (Editor editor = new Editor(root)) {
      editor.open(name);
      assertThat(editor.diagnostics(name)).isEmpty();

      editor.edit(name, range(4, 0, 4, 0), LOCK + "\n");
      Diagnostic fault = editor.diagnostics(name).getFirst();
      assertThat(editor.summary(name)).containsExactly("5 double-lock");
      assertThat(Path.of(URI.create(fault.getCodeDescription().getHref()))).isEqualTo(page);
      assertThat(fault.getRelatedInformation())
          .map(step -> step.getLocation().getRange().getStart().getLine())
          .containsSubsequence(3, 4);

      String id = ((JsonObject) fault.getData()).get("id").getAsString();
      Trace trace = Editor.answer(editor.server.trace(new TraceParams(editor.id(name), id, null)));
      assertThat(trace.steps().getLast().location())
          .isEqualTo(new Location(editor.uri(name), fault.getRange()));
      assertThat(
              Editor.answer(
                  editor.server.trace(new TraceParams(editor.id(name), null, new Position(4, 3)))))
          .isEqualTo(trace);

      editor.edit(name, range(4, 0, 5, 0), "");
      assertThat(Editor.answer(editor.server.trace(new TraceParams(editor.id(name), id, null))))
          .isNull();
      assertThat(editor.diagnostics(name)).isEmpty();
      assertThat(editor.statuses)
          .map(FileStatus::state)
          .startsWith("analysing")
          .endsWith("analysing", "done");
    }
  }

  @ParameterizedTest
  @CsvSource({"utf-8, 12", "utf-16, 9", "utf-32, 8"})
  void countsColumnsInTheClientsEncoding(String encoding, int column) throws IOException {
    try (Editor editor =
        new Editor(
            root,
            params ->
                params
                    .getCapabilities()
                    .getGeneral()
                    .setPositionEncodings(List.of("utf-7", encoding)))) {
      assertThat(editor.initialized.getCapabilities().getPositionEncoding()).isEqualTo(encoding);
      editor.open("a.c", c(LOCK, "\t/*😀é*/ " + UNLOCK).replace("\n", "\r\n"));
      editor.edit("a.c", range(4, column, 4, column), LOCK);
      assertThat(editor.diagnostics("a.c"))
          .map(Diagnostic::getRange)
          .containsExactly(range(4, column, 4, column + LOCK.length() - 1));
    }
  }

  @Test
  void saysWhyAFileIsNotAnalysed() throws IOException {
    new Project(root).write("vigil.json", "{\"exclude\": [\"generated.c\"]}");
    try (Editor editor = new Editor(root)) {
      editor.open("generated.c", FAULTY);
      editor.open("prose.c", "This is not C at all.");
      editor.open("partial.c", FAULTY + "void g(void) { nonsense here }");
      assertThat(editor.settledStatus("generated.c").state()).isEqualTo(FileStatus.EXCLUDED);
      assertThat(editor.summary("generated.c")).isEmpty();
      assertThat(editor.settledStatus("prose.c").state()).isEqualTo(FileStatus.SKIPPED);
      assertThat(editor.summary("prose.c")).containsExactly("1 Warning");
      assertThat(editor.settledStatus("partial.c").problems()).isPositive();
      assertThat(editor.summary("partial.c")).contains("5 double-lock", "8 Information");
    }
  }

  @Test
  void showsAHeadersCompileErrorOnceAndInTheHeader() throws IOException {
    new Project(root).write("a.h", "\nunknown_t x;");
    try (Editor editor = new Editor(root)) {
      editor.open("a.c", "#include \"a.h\"\n" + CLEAN);
      editor.open("b.c", "#include \"a.h\"\n" + CLEAN);
      assertThat(editor.summary("a.h")).containsExactly("2 Information");
      assertThat(editor.settledStatus("b.c").message()).contains("a.h:2: unknown type name");
    }
  }

  @Test
  void showsErrorsInConfigurationWhetherSavedOrNot() throws IOException {
    Project project = new Project(root);
    project.write("a.monitor.json", "{\n???");

    try (Editor editor = new Editor(root)) {
      editor.open("a.c", FAULTY);
      assertThat(editor.summary("a.monitor.json")).containsExactly("2 Error");

      editor.open("a.spec", "vigil-spec 1\n\n???");
      assertThat(editor.summary("a.spec")).contains("3 Error");
      editor.close("a.spec");
      assertThat(editor.summary("a.spec")).isEmpty();

      editor.open("vigil.json", "{\n\"rules\": 1}");
      assertThat(editor.summary("vigil.json")).containsExactly("2 Error");
      editor.replace("vigil.json", "{\"rules\": {\"double-lock\": \"hint\"}}");
      assertThat(editor.summary("vigil.json")).isEmpty();
      assertThat(editor.diagnostics("a.c"))
          .map(Diagnostic::getSeverity)
          .containsExactly(DiagnosticSeverity.Hint);

      editor.close("vigil.json");
      editor.close("a.c");
      assertThat(editor.summary("a.c")).isEmpty();
      assertThat(editor.summary("a.monitor.json")).isEmpty();
    }
  }

  @Test
  void whatTheCompilerQuotesStaysText() throws IOException {
    try (Editor editor = new Editor(root)) {
      editor.open("a.c", "#error %c [a](command:b) $(bug)\n".formatted(0x202e) + Project.CLEAN);
      assertThat(editor.diagnostics("a.c").getFirst().getMessage().getLeft())
          .contains("(command:b)")
          .doesNotContain(Character.toString(0x202e));
      assertThat(editor.settledStatus("a.c").message()).endsWith("[a] (command:b) $ (bug)");
    }
  }
}
