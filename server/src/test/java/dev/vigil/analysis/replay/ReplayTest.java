package dev.vigil.analysis.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.Project;
import dev.vigil.Run;
import dev.vigil.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A bug is confirmed on the interpreter, and its test fails when it is really built and run. */
class ReplayTest {
  @TempDir Path folder;

  @Test
  void codeWithNoBugIsToldThatItGetsNoTest() throws IOException {
    Files.writeString(folder.resolve("fine.c"), "int one(void) { return 1; }\n");
    Run run = Run.of(folder, "generate", "tests", "fine.c");
    assertThat(run.status()).isZero();
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("no bug was found");
  }

  @Test
  void inC() throws Exception {
    List<Path> tests =
        testsOf(
            "a.c",
            """
            #include <stdlib.h>
            #include <string.h>
            struct node { struct node *next; int value; };
            extern int elsewhere(int), flag;
            static int mode;
            static void twice(int *p, int x) { if (x % 2) free(p); free(p); }
            int deep(struct node *n) {
              int z[2] = {0};
              twice(0, 0);
              return n->next && n->next->value == 42 && mode == 3 && flag ? z[n->next->value - 40] : 0;
            }
            int dice(void) { return 100 / (rand() % 5 - 3); }
            int unset(void) { return *getenv("PATH"); }
            int replies(void) { int *p = 0; return elsewhere(1) == 7 && elsewhere(2) == 9 ? *p : 0; }
            void copy(const char *s) { char b[4]; if (strlen(s) == 6) strcpy(b, s); }
            """,
            6);
    for (Path test : tests) {
      Tool.compileWithSanitizers(folder, test.toString());
      assertThat(Tool.run(folder, "./program").output())
          .as("%s", test)
          .containsPattern("ERROR: AddressSanitizer|runtime error");
    }
  }

  @Test
  void inJava() throws Exception {
    List<Path> tests =
        testsOf(
            "A.java",
            """
            public class A {
              private int n; private A next; static int flag;
              private int deep(int[] a) { return next != null && next.n == 3 && flag == 2 && a.length == 2 ? a[2] : 0; }
              static int dice() { return 10 / new java.util.Random().nextInt(3); }
              static class Inner { Inner(char c, String s) { int z = 0; if (c == 'x' && s.length() == 2) assert z == 1; } }
            }
            """,
            3);
    String[] arguments =
        Stream.concat(
                Stream.of("-proc:none", "-nowarn", "-d", folder, folder.resolve("A.java")),
                tests.stream())
            .map(Object::toString)
            .toArray(String[]::new);
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    for (Path test : tests) {
      String name = String.valueOf(test.getFileName()).replace(".java", "");
      assertThat(Tool.run(folder, java, "-cp", ".", name).output())
          .containsPattern(
              "(OutOfBoundsException|ArithmeticException|AssertionError).*\\R\\s+at A[.$]");
    }
  }

  @Test
  void whatNeedsDataThatWasReadIsNotConfirmed() {
    new Project(folder)
        .write(
            "a.c",
            "#include <stdio.h>\nint f(void) { int d = 1; scanf(\"%d\", &d); return 1 / (d == 77 ? 0 : 1); }\n");
    Run run = Run.json(folder, "a.c");
    assertThat(run.findings()).containsExactly("a.c:2 division-by-zero");
    assertThat(run.out()).doesNotContain("confirmed");
  }

  private List<Path> testsOf(String name, String source, int bugs) throws IOException {
    new Project(folder).write(name, source);
    assertThat(Run.json(folder, "--only", "safety", name).list("findings"))
        .hasSize(bugs)
        .allMatch(finding -> finding.get("trace").toString().contains("confirmed by replay"));
    assertThat(Run.of(folder, "generate", "tests", "--write", name).status()).isZero();
    try (Stream<Path> files = Files.list(folder)) {
      List<Path> tests =
          files.filter(file -> file.toString().matches("(?i).*_test\\.\\w+")).toList();
      assertThat(tests).hasSize(bugs);
      return tests;
    }
  }
}
