package dev.vigil.lsp;

import static dev.vigil.lsp.Editor.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vigil.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.NoSuchElementException;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceEditCapabilities;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GeneratedTextTest {
  private static final String USE = "int *find(void);\nint use(void) { return *find(); }\n";

  @TempDir Path root;

  private static CodeAction action(Editor editor, String name, Position cursor, String title) {
    editor.settledStatus(name);
    return editor.offered(name, cursor, title);
  }

  private static void run(Editor editor, CodeAction action) {
    answer(editor.run(action));
  }

  private static CodeAction neverNull(Editor editor) {
    return action(editor, "a.c", new Position(1, 26), "Specify find (never returns null)");
  }

  @Test
  void aGeneratedContractIsCheckedAtItsCallers() throws IOException {
    String source =
        "class A {\r\n  @Deprecated\r\n  static int size(String s) { return s.length(); }\r\n}";
    try (Editor editor = new Editor(root)) {
      editor.open("A.java", source);
      TextEdit edit =
          action(editor, "A.java", new Position(2, 0), "Generate spec of A.size as a comment")
              .getEdit()
              .getChanges()
              .get(editor.uri("A.java"))
              .getFirst();
      assertThat(edit.getRange().getStart()).isEqualTo(new Position(1, 2));
      assertThat(edit.getNewText()).isEqualTo("//@ requires s != null;\r\n  ");
      editor.edit("A.java", edit.getRange(), edit.getNewText());
      assertThat(editor.summary("A.java")).isEmpty();
      assertThatThrownBy(() -> action(editor, "A.java", new Position(3, 0), "Generate spec"))
          .isInstanceOf(NoSuchElementException.class);
      Position end = new Position(4, 0);
      editor.edit("A.java", new Range(end, end), "int f() { return size(null); }");
      assertThat(editor.summary("A.java")).singleElement().asString().startsWith("5 ");
    }
  }

  @Test
  void aCandidateGoesIntoTheSpecFileWhichIsThenWatched() throws IOException, InterruptedException {
    try (Editor editor = new Editor(root)) {
      editor.open("a.c", USE);
      run(editor, neverNull(editor));
      editor.settledStatus("a.c");
      assertThat(editor.lenses("a.c").getFirst()).startsWith("2 safe").doesNotContain(" if ");
      Path specs = root.resolve(".vigil/specs.json");
      Files.writeString(specs, Files.readString(specs).replace("\"Pre\"", "\"Pre\" x"));
      Editor.await(() -> !editor.onShow(".vigil/specs.json").isEmpty());
      assertThat(editor.summary(".vigil/specs.json")).containsExactly("3 Error");
    }
  }

  @Test
  void writesIntoTheFileThatTheSettingsNameButNotForOldText() throws IOException {
    Project project = new Project(root);
    project.write("vigil.json", "{\"specs\": {\"paths\": [\"lib/ours.json\"]}}");
    Path specs = project.write("lib/ours.json", "{}");
    try (Editor editor = new Editor(root)) {
      editor.open("a.c", USE);
      CodeAction old = neverNull(editor);
      editor.replace("a.c", USE + "\n");
      assertThatThrownBy(() -> run(editor, old)).hasMessageContaining("the text has changed");
      assertThat(Files.readString(specs)).isEqualTo("{}");
      run(editor, neverNull(editor));
      assertThat(Files.readString(specs)).contains("\"find\"");
    }
  }

  @Test
  void aTestOfABugGoesBesideItsSourceAndReplacesNothing() throws IOException {
    try (Editor editor = new Editor(root)) {
      editor.open("a.c", "int f(int n) { int a[4] = {0}; return n == 7 ? a[n] : 0; }\n");
      CodeAction action = action(editor, "a.c", new Position(0, 0), "Make a test of this bug in ");
      run(editor, action);
      Path test = root.resolve(action.getTitle().replaceFirst(".* ", ""));
      assertThat(Files.readString(test)).contains("main(");
      Files.writeString(test, "// mine");
      editor.settledStatus("a.c");
      assertThatThrownBy(() -> run(editor, action)).hasMessageContaining("exists already");
      assertThat(Files.readString(test)).isEqualTo("// mine");
    }
  }

  @Test
  void anEditNamesItsVersionIfTheEditorCanCheckIt() throws IOException {
    WorkspaceClientCapabilities workspace = new WorkspaceClientCapabilities();
    workspace.setWorkspaceEdit(new WorkspaceEditCapabilities());
    workspace.getWorkspaceEdit().setDocumentChanges(true);
    try (Editor editor =
        new Editor(root, params -> params.getCapabilities().setWorkspace(workspace))) {
      editor.open("a.c", "");
      editor.replace("a.c", "int get(int *p) { return *p; }");
      CodeAction action = action(editor, "a.c", new Position(0, 5), "as a comment");
      assertThat(
              action
                  .getEdit()
                  .getDocumentChanges()
                  .getFirst()
                  .getLeft()
                  .getTextDocument()
                  .getVersion())
          .isEqualTo(2);
    }
  }
}
