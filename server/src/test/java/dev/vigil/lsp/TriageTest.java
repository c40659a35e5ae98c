package dev.vigil.lsp;

import static dev.vigil.Project.FAULTY;
import static dev.vigil.Project.LOCK;
import static dev.vigil.Project.PRELUDE;
import static dev.vigil.Project.UNLOCK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.Project;
import dev.vigil.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Marks and suppression comments, through the protocol. */
class TriageTest {
  @TempDir Path root;

  private static CodeAction action(Editor editor, String file, int line, String title) {
    editor.settledStatus(file);
    return editor.offered(file, new Position(line - 1, 0), title);
  }

  private static void run(Editor editor, CodeAction action) {
    Editor.answer(editor.run(action));
  }

  @Test
  void aMarkAppliesToEveryOpenFileAsSoonAsItChanges() throws Exception {
    Project project = new Project(root);
    project.write("a.c", FAULTY);
    project.write("sub/b.c", FAULTY);
    try (Editor editor = new Editor(root)) {
      editor.open("a.c");
      editor.open("sub/b.c");
      assertThat(editor.summary("sub/b.c")).containsExactly("5 double-lock");
      run(editor, action(editor, "sub/b.c", 5, "Export"));
      assertThat(Run.of(root, "filter", "-d", ".vigil/witnesses").out()).contains("1 unique");

      run(editor, action(editor, "sub/b.c", 5, "all like it, as a false positive"));
      assertThat(editor.summary("a.c")).isEmpty();
      assertThat(editor.popUps).singleElement().asString().contains("2 findings", "a.c:5, b.c:5");
      assertThat(Run.json(root).findings()).isEmpty();

      Run.of(root, "mark", "edit", "double-lock-f", "--verdict", "bug", "-m", "real \033[2J");
      Editor.await(() -> !editor.onShow("a.c").isEmpty());
      assertThat(editor.onShow("a.c").getFirst().getMessage().getLeft())
          .endsWith("(marked as a bug: real ␛[2J)");

      Files.writeString(root.resolve(".vigil/marks/double-lock-f.json"), "\n{");
      Editor.await(() -> !editor.onShow(".vigil/marks/double-lock-f.json").isEmpty());
      assertThat(editor.summary("a.c")).containsExactly("5 double-lock");
      editor.popUps.clear();
    }
  }

  @Test
  void theActionAtAnyStepWritesACommentThatSuppresses() throws IOException {
    try (Editor editor = new Editor(root)) {
      editor.open("a.c", FAULTY);
      TextEdit edit =
          action(editor, "a.c", 4, "Suppress")
              .getEdit()
              .getChanges()
              .get(editor.uri("a.c"))
              .getFirst();
      editor.edit("a.c", edit.getRange(), edit.getNewText());
      assertThat(editor.summary("a.c")).isEmpty();

      editor.edit("a.c", new Range(new Position(5, 0), new Position(6, 0)), "");
      assertThat(editor.summary("a.c")).containsExactly("4 Information");
    }
  }

  @Test
  void aHeadersFaultIsShownWhereItsFunctionIsCalled() throws IOException {
    new Project(root)
        .write("h.h", PRELUDE + "static void twice(void) {" + LOCK + LOCK + UNLOCK + "}");
    try (Editor editor = new Editor(root)) {
      editor.open("a.c", "#include \"h.h\"\nvoid f(void) {\n  twice();\n}\n");
      assertThat(editor.summary("a.c")).containsExactly("3 double-lock");
    }
  }
}
