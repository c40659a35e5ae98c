package dev.vigil.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.Project;
import dev.vigil.Run;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerdictsTest {
  private static final String FUNCTIONS =
      """
      int one(void) { return 1; }
      int get(int *p) { return *p; }
      int bad(void) { int *p = 0; return *p; }
      """;

  @TempDir Path root;

  private List<String> verdicts(String... arguments) {
    return Run.json(root, arguments)
        .list("functions")
        .map(each -> each.get("name").asText() + " " + each.get("verdict").asText())
        .toList();
  }

  @Test
  void givesThoseOfTheEntryPointsAndAnalysesThatAreChosen() {
    new Project(root).write("a.c", FUNCTIONS);
    assertThat(verdicts()).containsExactly("one safe", "get safe-if", "bad bug");
    assertThat(verdicts("--entry-points=get")).containsExactly("get safe-if");
    assertThat(verdicts("--only=monitors,shape")).isEmpty();
    new Project(root).write("vigil.json", "{\"analyses\": [\"monitors\"]}");
    assertThat(verdicts()).isEmpty();
    assertThat(verdicts("--only=safety")).hasSize(3);
  }

  @Test
  void provesNothingPastASetjmp() {
    new Project(root)
        .write(
            "a.c",
            """
            #include <setjmp.h>
            static jmp_buf back;
            static int d;
            int jump(void) { d = 1; if (setjmp(back)) return 10 / d; d = 0; longjmp(back, 1); }
            """);
    assertThat(verdicts()).containsExactly("jump unknown");
  }

  @Test
  void listsThemForOneFileAndCountsThemForMany() {
    new Project(root).write("a.c", FUNCTIONS);
    assertThat(Run.of(root, "check").out())
        .contains("a.c:2:5: safe-if: get\n    requires ", "Functions: 1 safe, 1 safe-if, 1 bug\n");
    new Project(root).write("b.c", "void nothing(void) {}");
    assertThat(Run.of(root, "check").out()).doesNotContain("safe-if: get").contains("2 safe,");
    assertThat(Run.of(root, "check", "--verdicts").out()).contains("safe-if: get");
  }

  @Test
  void aFunctionThatDoesNotCompileIsUnknownAndItsNeighboursAreNot() {
    Project project = new Project(root);
    project.write("a.c", "int f(int n) { return n +; }\nint g(void) { return 1; }\n");
    project.write(
        "B.java",
        "class B {\n  int f() { return 1 +; }\n  int g() { return 1; }\n  int h() { return x; }\n}\n");
    assertThat(verdicts())
        .contains("B.f unknown", "B.g safe", "B.h unknown", "f unknown", "g safe");
    assertThat(
            Run.json(root)
                .list("functions")
                .filter(it -> it.get("verdict").asText().equals("unknown")))
        .allMatch(it -> it.get("reason").asText().startsWith("it does not compile: "));
  }

  @Test
  void aFaultThatTheMonitorsFindIsOneFindingAndRulesOutSafe() {
    new Project(root)
        .write(
            "a.c",
            """
            #include <stdio.h>
            #include <stdlib.h>
            void twice(void) { int *p = malloc(4); free(p); free(p); }
            void closed(FILE *f) { fclose(f); fputc(1, f); }
            """);
    assertThat(verdicts()).containsExactly("twice bug", "closed bug");
    List<String> ids = Run.json(root).list("findings").map(it -> it.get("id").asText()).toList();
    assertThat(Run.json(root, "--only=monitors").list("findings").map(it -> it.get("id").asText()))
        .hasSize(2)
        .isEqualTo(ids);
  }
}
