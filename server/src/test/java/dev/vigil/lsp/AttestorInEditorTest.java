package dev.vigil.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AttestorInEditorTest {
  private static final String SETTINGS = "attestor/mirror.attestor";
  private static final String HEAP = "attestor/tree.json";
  private static final String SOURCE = "attestor/src/Tree.java";

  @TempDir Path root;

  @Test
  void runsAgainWhenAFileThatItNamesChanges() throws IOException, InterruptedException {
    Project project = new Project(root);
    project.copyDemo("shapes");
    String heap = Files.readString(root.resolve(HEAP));
    String source = Files.readString(root.resolve(SOURCE));
    try (Editor editor = new Editor(root)) {
      editor.open(SETTINGS);
      assertThat(editor.diagnostics(SETTINGS)).isEmpty();
      assertThat(editor.lenses(SETTINGS)).hasSize(3).allMatch(lens -> lens.contains("satisfied"));

      project.write(HEAP, heap.replace("RefBT", "Bush"));
      Editor.await(() -> !editor.onShow(HEAP).isEmpty());
      assertThat(editor.onShow(HEAP).getFirst().getRange().getStart().getLine()).isEqualTo(5);
      project.write(HEAP, heap);
      Editor.await(() -> editor.onShow(HEAP).isEmpty());

      editor.open(SOURCE);
      editor.replace(SOURCE, source.replace("tree.high = low;", "tree.high = tree.low;"));
      Editor.await(() -> !editor.onShow(SETTINGS).isEmpty());
      assertThat(editor.summary(SETTINGS)).anyMatch(it -> it.contains("ltl-violation"));
    }
  }
}
