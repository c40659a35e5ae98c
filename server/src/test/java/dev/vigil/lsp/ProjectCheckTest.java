package dev.vigil.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.Project;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectCheckTest {
  @TempDir Path root;

  private static void run(Editor editor, String command) {
    Editor.answer(
        editor
            .server
            .getWorkspaceService()
            .executeCommand(new ExecuteCommandParams(command, List.of())));
  }

  @Test
  void listsFindingsInFilesThatAreNotOpenAndKeepsThemCurrent() throws Exception {
    Project project = new Project(root);
    project.write("use.c", "void drop(int *);\nint use(int *p) { drop(p); return *p; }\n");
    project.write("box.c", "void free(void *);\nvoid drop(int *p) { free(p); }\n");
    project.write("lock.c", Project.FAULTY);
    try (Editor editor = new Editor(root)) {
      editor.open("box.c");
      run(editor, ProjectCheck.START);
      Editor.await(() -> !editor.onShow("use.c").isEmpty() && !editor.onShow("lock.c").isEmpty());
      assertThat(editor.onShow("use.c").getFirst().getCode().getLeft()).isEqualTo("use-after-free");
      assertThat(root.resolve(Editor.CACHE)).isNotEmptyDirectory();

      editor.open("lock.c");
      assertThat(editor.diagnostics("lock.c")).hasSize(1);
      editor.close("lock.c");
      project.write("box.c", "void drop(int *p) {}\n");
      editor
          .server
          .getTextDocumentService()
          .didSave(new DidSaveTextDocumentParams(editor.id("box.c")));
      Editor.await(() -> editor.onShow("use.c").isEmpty() && !editor.onShow("lock.c").isEmpty());

      run(editor, ProjectCheck.STOP);
      Editor.await(() -> editor.onShow("lock.c").isEmpty());
    }
  }
}
