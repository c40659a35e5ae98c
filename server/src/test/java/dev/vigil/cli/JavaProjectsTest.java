package dev.vigil.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.Project;
import dev.vigil.Run;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JavaProjectsTest {
  /** Leaks on line 2; takes further members. */
  private static final String LEAKING =
      """
      class A {
        int f() throws Exception { return new java.io.FileReader("a").read(); }
        %s
      }
      """;

  @TempDir Path root;
  private Project project;

  @BeforeEach
  void createProject() {
    project = new Project(root);
  }

  @ParameterizedTest
  @ValueSource(strings = {"../x ../y", "../y/b/User.java ../x/a/Opener.java"})
  void looseSourcesNamedTogetherAreLinked(String named) throws IOException {
    project.write(
        "x/a/Opener.java",
        """
        package a;
        public class Opener {
          public static java.io.Reader open() throws Exception { return new java.io.FileReader("a"); }
        }
        """);
    Path user =
        project.write(
            "y/b/User.java",
            "package b; class User { int f() throws Exception { return a.Opener.open().read(); } }");
    Run run = Run.json(Files.createDirectory(root.resolve("elsewhere")), named.split(" ", -1));
    assertThat(run.findings()).containsExactly(user + ":1 resource-leak");
  }

  @Test
  void anotherProjectsBrokenPomFailsOnlyItsOwnFiles() {
    project.write("good/A.java", "class A { void f() {} }");
    project.write("bad/pom.xml", "<project>");
    project.write("bad/src/main/java/B.java", "class B {}");
    assertThat(Run.json(root, "good/A.java").status()).isZero();
    assertThat(Run.json(root).errors()).singleElement().asString().startsWith("bad/pom.xml:1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"int x = ;", "private", "int a#b;"})
  void aBrokenDeclarationLeavesTheMethodBeforeItAnalysed(String declaration) {
    project.write("A.java", LEAKING.formatted(declaration));
    assertThat(Run.json(root).findings()).containsExactly("A.java:2 resource-leak");
  }

  @Test
  void aFileOfWhichNothingParsesIsSkipped() {
    project.write("A.java", "garbage (");
    project.write("B.java", "import absent.C; interface B { C f(); }");
    assertThat(Run.json(root).skipped()).singleElement().asString().startsWith("A.java: ");
  }

  @Test
  void latin1NamesAreNoErrors() throws IOException {
    Files.writeString(
        root.resolve("A.java"), LEAKING.formatted("int café = 'é';"), StandardCharsets.ISO_8859_1);
    assertThat(Run.json(root).list("problems")).isEmpty();
  }

  @Test
  void aCallThatFitsButForTypeArgumentsIsFollowed() {
    project.write(
        "A.java",
        """
        class A {
          java.io.Reader take(java.util.List<String> names) throws Exception {
            return new java.io.FileReader("a"); }
          void take(int... numbers) {}
          void f(java.util.List<Integer> numbers) throws Exception { take(numbers); }
          void g() { take(new Object()); }
        }
        """);
    Run run = Run.json(root);
    assertThat(run.findings()).containsExactly("A.java:5 resource-leak");
    assertThat(run.list("problems").map(each -> each.get("line").asInt())).containsExactly(6);
  }
}
