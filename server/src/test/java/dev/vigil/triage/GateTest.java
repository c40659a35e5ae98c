package dev.vigil.triage;

import static dev.vigil.Project.CLEAN;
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
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What makes a CI run fail. */
class GateTest {
  @TempDir Path root;

  private Path write(String name, String text) {
    return new Project(root).write(name, text);
  }

  private void saveBaseline() {
    Run.of(root, "check", "--format", "sarif", "-o", "base.sarif");
  }

  private Run againstBaseline(String... paths) {
    List<String> arguments = new ArrayList<>(List.of(paths));
    arguments.addAll(List.of("--baseline", "base.sarif"));
    return Run.json(root, arguments.toArray(String[]::new));
  }

  private void git(String... arguments) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(List.of("git", "-c", "user.name=t", "-c", "user.email=t@example.org"));
    command.addAll(List.of(arguments));
    assertThat(new ProcessBuilder(command).directory(root.toFile()).start().waitFor()).isZero();
  }

  private void commitAll() throws IOException, InterruptedException {
    git("init", "-q");
    git("add", "-A");
    git("commit", "-q", "--no-gpg-sign", "-m", "base");
  }

  @Test
  void aFindingStaysKnownWhenItMovesButItsTwinIsNew() throws IOException {
    write("é x/a.c", FAULTY);
    saveBaseline();
    Path moved = write("é x/a.c", "\n\n" + FAULTY.replace("\n", "\r\n\t  "));
    assertThat(againstBaseline().status()).isZero();

    write("b/a.c", FAULTY);
    assertThat(againstBaseline().findings()).containsExactly("b/a.c:5 double-lock");
    assertThat(againstBaseline("b").status()).isEqualTo(1);
    assertThat(Run.json(root).list("findings").map(each -> each.get("id")))
        .hasSize(2)
        .doesNotHaveDuplicates();

    Files.delete(moved);
    assertThat(againstBaseline().status()).isZero();
  }

  @Test
  void aNewFindingAboveAnOldOneIsTheNewOne() {
    String function =
        PRELUDE + "int f(int a, int b) {" + LOCK + "\n%s\nif (b) return 2;\nreturn " + UNLOCK + "}";
    write("a.c", function.formatted(""));
    saveBaseline();
    write("a.c", function.formatted("if (a) return 1;"));
    assertThat(againstBaseline().findings()).containsExactly("a.c:4 lock-held-at-return");
  }

  @Test
  void aBaselineHoldsInAnotherCheckout() {
    write("one/a.c", FAULTY);
    write("two/a.c", FAULTY);
    Run.of(root.resolve("one"), "check", "--format", "sarif", "-o", "../base.sarif");
    assertThat(Run.json(root.resolve("two"), "--baseline", "../base.sarif").status()).isZero();
  }

  @Test
  void onlyNewlySkippedFilesAndNewlyUnsuppressedFindingsFail() {
    write("a.c", FAULTY.replace(LOCK, LOCK + "// vigil-ignore double-lock: why"));
    write("old.c", "}}} not C");
    saveBaseline();
    assertThat(againstBaseline().status()).isZero();
    write("a.c", FAULTY);
    assertThat(againstBaseline().status()).isEqualTo(1);
    write("new.c", "}}} not C");
    assertThat(againstBaseline().status()).isEqualTo(2);
  }

  @Test
  void aFindingWhoseSuppressionWasRejectedIsStillKnown() throws IOException {
    write("a.c", FAULTY.replace(LOCK, LOCK + "// vigil-ignore double-lock: why"));
    saveBaseline();
    String log = Files.readString(root.resolve("base.sarif"));
    write("base.sarif", log.replace("\"inSource\"", "\"inSource\", \"status\": \"rejected\""));
    write("a.c", FAULTY);
    assertThat(againstBaseline().status()).isZero();
  }

  @Test
  void aBadBaselineIsAnError() {
    write("a.c", CLEAN);
    assertThat(againstBaseline().err()).contains("base.sarif: no such file");
    write("base.sarif", Run.json(root).out());
    assertThat(againstBaseline().status()).isEqualTo(2);
  }

  @Test
  void failOnSetsTheSeverityThatFails() {
    write("a.c", FAULTY);
    write("vigil.json", "{\"rules\": {\"double-lock\": \"warning\"}}");
    assertThat(List.of("error", "warning", "hint", "never"))
        .map(severity -> Run.json(root, "--fail-on", severity).status())
        .containsExactly(0, 1, 1, 0);
  }

  @Test
  void aFaultInAHeaderIsOneFindingForAllIncluders() {
    write("include/h.h", FAULTY.replace("void f", "static inline void f"));
    for (String name : List.of("a", "b", "c")) {
      write(name + ".c", "#include \"h.h\"\nvoid " + name + "(void) { f(); }");
    }
    assertThat(Run.json(root).findings()).containsExactly("include/h.h:5 double-lock");
    assertThat(Run.of(root, "check").out())
        .contains("stands for 3 findings", "also reached through c.c");
    write("vigil.json", "{\"exclude\": [\"include\"]}");
    assertThat(Run.json(root).findings()).isEmpty();
  }

  @Test
  void aBugThatCallersInheritFromAHeaderIsOneFinding() {
    write("h.h", "static inline int f(int x) {\nint zero = 0;\nreturn x / zero; }");
    write("a.c", "#include \"h.h\"\nint a(int x) { return f(x); }\nint c(int x) { return f(x); }");
    write("b.c", "#include \"h.h\"\nint b(int x) { return f(x); }");
    assertThat(Run.json(root).findings()).containsExactly("h.h:3 division-by-zero");
    assertThat(Run.of(root, "check").out()).contains("stands for 2 findings");
  }

  @Test
  void changedSinceTakesChangedFilesAndTheirIncluders() throws Exception {
    write("same.c", FAULTY);
    write("edited.c", FAULTY);
    write("includer.c", FAULTY + "#include \"outer.h\"\n");
    write("outer.h", "#include \"sub/inner.h\"\n");
    write("sub/inner.h", "");
    commitAll();
    write("same.c", FAULTY.replace("\n", "\r\n"));
    assertThat(Run.json(root, "--changed-since", "HEAD").status()).isZero();

    write("edited.c", FAULTY + "\n");
    write("sub/inner.h", "int x;\n");
    write("untracked.c", FAULTY);
    assertThat(Run.json(root, "--changed-since", "HEAD").findings())
        .containsExactly(
            "edited.c:5 double-lock", "includer.c:5 double-lock", "untracked.c:5 double-lock");
    write("vigil.json", "{}");
    assertThat(Run.json(root, "--changed-since", "HEAD").findings()).hasSize(4);
    assertThat(Run.json(root, "--changed-since=--name-only").err())
        .contains("cannot read the revision");
  }

  @Test
  void changedSinceTakesCallersAndStillLinksTheirCallees() throws Exception {
    String declarations = PRELUDE + "void take(void), drop(void);\n";
    write("drop.c", declarations + "void\ndrop(void)\n{}");
    write("user.c", declarations + "void user(void) { take(); drop(); }");
    write("other.c", FAULTY);
    write("take.c", PRELUDE + "void take(void) {" + UNLOCK + "}");
    commitAll();
    write("drop.c", PRELUDE + "void\ndrop(void)\n{" + UNLOCK + "}");
    assertThat(Run.json(root, "--changed-since", "HEAD").findings())
        .containsExactly("user.c:4 double-unlock");
  }

  @Test
  void gitRunsNothingThatTheRepositoryConfigures() throws Exception {
    write("a.c", CLEAN);
    write(".gitattributes", "*.c filter=x diff=x");
    commitAll();
    for (String key :
        List.of(
            "core.fsmonitor", "core.pager", "filter.x.clean", "diff.x.textconv", "diff.external")) {
      git("config", key, "touch '" + root.resolve("ran") + "'; cat");
    }
    write("a.c", FAULTY);
    assertThat(Run.json(root, "--changed-since", "HEAD").findings()).hasSize(1);
    assertThat(root.resolve("ran")).doesNotExist();
  }
}
