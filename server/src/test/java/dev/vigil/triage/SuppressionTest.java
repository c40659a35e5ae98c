package dev.vigil.triage;

import static dev.vigil.Project.LOCK;
import static dev.vigil.Project.PRELUDE;
import static dev.vigil.Project.UNLOCK;
import static dev.vigil.Project.c;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.Project;
import dev.vigil.Run;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SuppressionTest {
  @TempDir Path root;

  private Run check(String source, String... options) {
    new Project(root).write("a.c", source);
    return Run.json(root, options);
  }

  private static List<String> idle(Run run) {
    return run.list("problems")
        .filter(problem -> problem.get("message").asText().contains("suppresses nothing"))
        .map(problem -> problem.get("line").asText())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "L // vigil-ignore double-lock: recursive\nL",
        "L\r\n/* vigil-ignore double-lock: recursive */\r\n\r\n// more\r\nL",
        "L\n/* vigil-ignore double-lock: recursive */ L",
        "L char q = '\"';\n/*\n * vigil-ignore double-lock:\n * recursive\n */\nL"
      })
  void aCommentAtAnyStepSuppresses(String body) {
    Run run = check(c(body.replace("L", LOCK), UNLOCK));
    assertThat(run.status()).isZero();
    assertThat(idle(run)).isEmpty();
    assertThat(run.list("hidden").map(hidden -> hidden.at("/judgements/0/reason").asText()))
        .containsExactly("recursive");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "L // vigil-ignore double-unlock: another rule\nL",
        "L // vigil-ignore double-lock\nL",
        "L // vigil-ignore: no rule\nL",
        "int x; // vigil-ignore double-lock: another line\nL\nL"
      })
  void aCommentThatSuppressesNothingIsPointedOut(String body) {
    Run run = check(c(body.replace("L", LOCK), UNLOCK));
    assertThat(run.findings()).hasSize(1);
    assertThat(idle(run)).containsExactly("4");
  }

  @Test
  void aStringIsNoComment() {
    Run run = check(c(LOCK, LOCK + "char *s = \"\\\" // vigil-ignore double-lock: no\";", UNLOCK));
    assertThat(run.findings()).hasSize(1);
    assertThat(idle(run)).isEmpty();
  }

  @Test
  void aCommentInACalleeServesEveryPathThroughIt() {
    new Project(root)
        .write(
            "h.h",
            PRELUDE + "static void take(void) {\n" + LOCK + "// vigil-ignore double-lock: ok\n}");
    assertThat(check("#include \"h.h\"\nvoid f(void) { take(); take(); " + UNLOCK + "}").findings())
        .isEmpty();
  }

  @Test
  void aCommentIsNotBlamedForAnAnalysisThatDidNotRun() {
    String source = c("// vigil-ignore division-by-zero: checked", LOCK, UNLOCK);
    assertThat(idle(check(source))).hasSize(1);
    assertThat(idle(check(source, "--only", "monitors"))).isEmpty();
  }
}
