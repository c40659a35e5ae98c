package dev.vigil.lsp;

import static dev.vigil.Project.FAULTY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.Project;
import dev.vigil.protocol.FileStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.WorkDoneProgressKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LifeCycleTest {
  @TempDir Path root;

  private static ProcessHandle engine(Editor editor) {
    return editor.process.children().findFirst().orElseThrow();
  }

  private static List<String> scratchFolders(Editor editor) {
    return List.of(
        Path.of(System.getProperty("java.io.tmpdir"))
            .toFile()
            .list((_, name) -> name.startsWith("vigil-" + editor.process.pid() + "-")));
  }

  @Test
  void shutsDownCleanly() throws IOException {
    try (Editor editor = new Editor(root)) {
      ProcessHandle engine = engine(editor);
      Editor.answer(editor.server.shutdown());
      editor.server.exit();
      assertThat(Editor.answer(editor.process.onExit()).exitValue()).isZero();
      assertThat(engine.isAlive()).isFalse();
      assertThat(scratchFolders(editor)).isEmpty();
    }
  }

  @Test
  void exitsWhenItsEditorIsGone() throws IOException {
    Process owner = new ProcessBuilder("cat").start();
    try (Editor editor = new Editor(root, params -> params.setProcessId((int) owner.pid()))) {
      ProcessHandle engine = engine(editor);
      owner.destroy();
      assertThat(Editor.answer(editor.process.onExit()).exitValue()).isEqualTo(1);
      assertThat(engine.isAlive()).isFalse();
    }
  }

  @Test
  void theEngineCleansUpAfterAKilledFront() throws IOException, InterruptedException {
    try (Editor editor = new Editor(root)) {
      assertThat(scratchFolders(editor)).hasSize(1);
      editor.process.destroyForcibly();
      Editor.await(() -> scratchFolders(editor).isEmpty());
    }
  }

  @Test
  void theNextEngineCleansUpAfterBothWereKilled() throws IOException, InterruptedException {
    try (Editor killed = new Editor(root)) {
      killed.settledStatus("none.c");
      ProcessHandle engine = engine(killed);
      // Stopped first, so that neither sees the other go.
      assertThat(new ProcessBuilder("sh", "-c", "kill -STOP " + engine.pid()).start().waitFor())
          .isZero();
      Editor.answer(killed.process.destroyForcibly().onExit());
      engine.destroyForcibly();
      try (Editor next = new Editor(root)) {
        Editor.await(() -> scratchFolders(killed).isEmpty());
        assertThat(scratchFolders(next)).hasSize(1);
      }
    }
  }

  @Test
  void replacesAKilledEngine() throws IOException {
    try (Editor editor = new Editor(root)) {
      editor.open("a.c", FAULTY);
      assertThat(editor.summary("a.c")).containsExactly("5 double-lock");
      engine(editor).destroyForcibly();
      editor.replace("a.c", "\n" + FAULTY);
      assertThat(editor.summary("a.c")).containsExactly("6 double-lock");
    }
  }

  @Test
  void setsAsideTextThatCrashesTheEngineUntilItChanges() throws IOException {
    try (Editor editor = new Editor(root)) {
      editor.open("guilty.c", Project.CRASHING);
      editor.open("innocent.c", FAULTY);
      FileStatus status = editor.settledStatus("guilty.c");
      assertThat(status.state()).isEqualTo(FileStatus.SKIPPED);
      assertThat(status.message()).contains("crashed");
      assertThat(editor.summary("innocent.c")).containsExactly("5 double-lock");
      assertThat(editor.progress)
          .startsWith(WorkDoneProgressKind.begin)
          .endsWith(WorkDoneProgressKind.end);

      editor.replace("guilty.c", FAULTY);
      assertThat(editor.summary("guilty.c")).containsExactly("5 double-lock");
    }
  }
}
