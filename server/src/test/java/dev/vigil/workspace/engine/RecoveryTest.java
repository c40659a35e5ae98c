package dev.vigil.workspace.engine;

import static dev.vigil.Project.FAULTY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.Project;
import dev.vigil.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real engine processes, brought down by what they are given. */
class RecoveryTest {
  @TempDir Path root;

  private Run check() {
    List<ProcessHandle> started = new ArrayList<>();
    Run run =
        Run.json(
            () -> {
              Engine engine = EngineProcess.start();
              ProcessHandle.current().children().forEach(started::add);
              return engine;
            },
            root);
    assertThat(started).isNotEmpty().noneMatch(ProcessHandle::isAlive);
    assertThat(Path.of(System.getProperty("java.io.tmpdir")).toFile().list())
        .noneMatch(name -> name.startsWith("vigil-" + ProcessHandle.current().pid() + "-"));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.findings()).containsExactly("a.c:5 double-lock", "c.c:5 double-lock");
    return run;
  }

  /** Puts a file, with settings of its own, between two that must come through unharmed. */
  private Project projectWith(String guiltyText, String budgets) {
    Project project = new Project(root);
    project.write("a.c", FAULTY);
    project.write("b/guilty.c", guiltyText);
    project.write("b/vigil.json", "{\"budgets\": {" + budgets + "}}");
    project.write("c.c", FAULTY);
    return project;
  }

  private void blockForEver() throws IOException, InterruptedException {
    assertThat(new ProcessBuilder("mkfifo", root.resolve("b/pipe").toString()).start().waitFor())
        .isZero();
  }

  @Test
  void skipsAFileThatOverrunsItsDeadline() throws IOException, InterruptedException {
    projectWith("#include \"pipe\"\n", "\"seconds\": 1");
    blockForEver();
    assertThat(check().skipped())
        .containsExactly("b/guilty.c: the analysis took longer than 1 s (budgets.seconds)");
  }

  @Test
  void skipsAFileThatOverrunsTheMemoryCap() throws IOException, InterruptedException {
    projectWith("#include \"pipe\"\n", "\"megabytes\": 1");
    blockForEver();
    assertThat(check().skipped())
        .containsExactly("b/guilty.c: the analysis needed more than 1 MiB (budgets.megabytes)");
  }

  @Test
  void skipsAFileWhoseMacroDoublesFortyTimes() {
    projectWith(
        "#define D(x) x + x\nint x = " + "D(".repeat(40) + "1" + ")".repeat(40) + ";\n",
        "\"megabytes\": 1200");
    assertThat(check().skipped())
        .singleElement()
        .asString()
        .matches("b/guilty.c: the analysis needed more than \\d+ MiB to parse it.*");
  }

  @Test
  void skipsAFileThatCrashesClang() {
    projectWith(Project.CRASHING, "");
    assertThat(check().skipped())
        .singleElement()
        .asString()
        .startsWith("b/guilty.c: the analysis crashed");
  }
}
