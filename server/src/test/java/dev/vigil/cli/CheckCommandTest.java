package dev.vigil.cli;

import static dev.vigil.Project.CLEAN;
import static dev.vigil.Project.FAULTY;
import static dev.vigil.Project.LOCK;
import static dev.vigil.Project.UNLOCK;
import static dev.vigil.Project.c;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.Project;
import dev.vigil.Run;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckCommandTest {
  private static final String FAULTY_IF_DEFINED = c(LOCK, "#ifdef TWICE", LOCK, "#endif", UNLOCK);

  @TempDir Path root;
  private Project project;

  @BeforeEach
  void createProject() {
    project = new Project(root);
  }

  @Test
  void exitsWithZeroOrOne() {
    project.write("clean.c", CLEAN);
    project.write("faulty.c", FAULTY);
    assertThat(Run.of(root, "check", "--only=monitors", "clean.c"))
        .isEqualTo(new Run(0, "0 findings in 1 function of 1 file\n", ""));
    Run run = Run.of(root, "check", "--no-cache", "--only", "monitors");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out())
        .startsWith("faulty.c:5:1: error: ")
        .contains("[double-lock]", "    5 | " + LOCK, "faulty.c:4:1: ");
  }

  @ParameterizedTest
  @CsvSource({
    "--only=monitor, 'monitor'",
    "--soundness=exact, 'exact'",
    "-j0, at least 1",
    "--format=xml, --format",
    "-ono/such/file, does not exist",
    "-oa.c, must not replace",
    "--entry-points=g, no function 'g'",
    "--frobnicate, Unknown option"
  })
  void rejectsWrongUsage(String option, String message) {
    project.write("a.c", CLEAN);
    Run run = Run.of(root, "check", option);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message);
  }

  @Test
  void runsOnlyTheAnalysesAskedFor() {
    project.write("a.c", FAULTY);
    assertThat(Run.json(root, "--only", "monitors,safety").findings()).hasSize(1);
    assertThat(Run.json(root, "--only", "safety").findings()).isEmpty();
  }

  @Test
  void saysWhyNothingWasAnalysed() {
    project.write("notes.txt", "");
    Run run = Run.json(root);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("nothing was analysed", "no .c, .i or .java file");

    project.write("Prose.java", "This is not Java at all.");
    assertThat(Run.json(root).status()).isEqualTo(2);
  }

  @Test
  void skipsBadInputsAndAnalysesTheRest() {
    project.write("a.c", FAULTY);
    project.write("notes.txt", "");
    project.write("prose.c", "This is not C at all.");
    Run run = Run.json(root, "a.c", "gone.c", "notes.txt", "prose.c");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.findings()).containsExactly("a.c:5 double-lock");
    assertThat(run.skipped())
        .satisfiesExactly(
            gone -> assertThat(gone).isEqualTo("gone.c: no such file or folder"),
            notes -> assertThat(notes).startsWith("notes.txt: not a .c"),
            prose -> assertThat(prose).startsWith("prose.c: no function could be read"));
  }

  @Test
  void passesOverBuildOutputHeadersAndLinks() throws IOException {
    for (String name :
        new String[] {
          "src/build/é b.c", "src/UPPER.C", "pre.i", "a.h", ".git/a.c", "out/a.c", "target/a.c"
        }) {
      project.write(name, FAULTY);
    }
    project.write("out/CMakeCache.txt", "");
    project.write("pom.xml", "");
    Files.createSymbolicLink(root.resolve("src/loop"), root);
    Files.createSymbolicLink(root.resolve("alias.i"), root.resolve("pre.i"));
    assertThat(Run.json(root).findings())
        .containsExactly(
            "pre.i:5 double-lock", "src/UPPER.C:5 double-lock", "src/build/é b.c:5 double-lock");
    assertThat(Run.json(root, "a.h").findings()).containsExactly("a.h:5 double-lock");
  }

  @Test
  void takesFilesAndFlagsFromADatabase() {
    project.write("listed.c", FAULTY_IF_DEFINED);
    project.write("unlisted.c", FAULTY);
    project.write("elsewhere/compile_commands.json", project.database("listed.c", "-DTWICE"));
    Run run = Run.json(root, "-p", "elsewhere");
    assertThat(run.findings()).containsExactly("listed.c:6 double-lock");
    assertThat(run.err()).contains("not checked: 1", "unlisted.c");
  }

  @Test
  void takesFlagsAfterTwoDashes() {
    project.write("a.c", FAULTY_IF_DEFINED);
    assertThat(Run.json(root).findings()).isEmpty();
    assertThat(Run.json(root, "--", "-DTWICE").findings()).containsExactly("a.c:6 double-lock");
  }

  @Test
  void reportsOnEntryPointsAlone() {
    project.write("a.c", FAULTY + "void g(void) { " + LOCK + LOCK + UNLOCK + " }");
    assertThat(Run.json(root, "--entry-points", "g").findings())
        .containsExactly("a.c:8 double-lock");
  }

  @ParameterizedTest
  @CsvSource({
    "compile_commands.json, [",
    "vigil.json, {",
    "a.monitor.json, {",
    ".vigil/a.spec, ''"
  })
  void failsOnBrokenConfigurationYetAnalyses(String name, String start) {
    project.write("a.c", FAULTY);
    project.write(name, start + "\n???\n");
    Run run = Run.json(root);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.errors()).first().asString().startsWith(name + ":2 ");
    assertThat(run.findings()).containsExactly("a.c:5 double-lock");
  }

  @Test
  void writesTheSameOnAnyNumberOfThreads() throws IOException {
    for (int i = 0; i < 12; i++) {
      project.write(i + ".c", FAULTY);
    }
    assertThat(Run.json(root, "-j", "4", "-o", "report.json").out()).isEmpty();
    assertThat(Files.readString(root.resolve("report.json")))
        .isEqualTo(Run.json(root, "-j", "1").out());
  }

  @ParameterizedTest
  @CsvSource({
    "a.c, headers/lib/locks.h, .",
    "src/one/a.c, src/two/lib/locks.h, .",
    "src/a.c, common/lib/locks.h, src",
    "a/b/c/d/a.c, x/y/include/lib/locks.h, a/b/c/d/a.c"
  })
  void aPlainFolderFindsHeadersInItsSubfolders(String source, String header, String named) {
    project.write(source, FAULTY.replace(Project.PRELUDE, "#include <lib/locks.h>\n\n"));
    project.write(header, "#include \"inner.h\"\n");
    project.write("misc/inner.h", Project.PRELUDE);
    Run run = Run.json(root, named);
    assertThat(run.list("problems")).isEmpty();
    assertThat(run.findings()).containsExactly(source + ":5 double-lock");
  }

  @Test
  void theNearestHeaderOfANameWins() {
    project.write("b/code/a.c", "#include \"config.h\"\n" + FAULTY_IF_DEFINED);
    project.write("a/config.h", "");
    project.write("b/deep/down/config.h", "#define TWICE\n");
    assertThat(Run.json(root).findings()).containsExactly("b/code/a.c:7 double-lock");
  }

  @Test
  void aCmakeTreeIsToldOnceHowToMakeADatabase() {
    project.write("CMakeLists.txt", "");
    project.write("a.c", CLEAN);
    project.write("b.c", CLEAN);
    assertThat(Run.json(root).list("problems").map(String::valueOf))
        .singleElement()
        .asString()
        .contains("CMakeLists.txt", "CMAKE_EXPORT_COMPILE_COMMANDS");
  }

  @Test
  void aPathThatIsNotUtf8IsSkippedAloud() throws IOException {
    project.write("a.c", CLEAN);
    Files.writeString(Path.of(URI.create(root.toUri() + "caf%E9.c")), FAULTY);
    assertThat(Run.json(root).skipped()).singleElement().asString().contains("not valid UTF-8");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "void g(int x) {\n  if (x) { x++;\n}\nstatic int between;",
        "void g(int x) {\r\n  while (x) { if (x) { x++;\r\n}\r\n",
        "void g(int x) {\n  x++;\n\n/* The next one. */",
        "void g(int x) {\n  x++;\n  x++;\n  x++;",
        "void g(int x) {\n  g(\"open);\n}\n",
        "void g(int x) {\n  switch (x) { case 1: do {\n}\n"
      })
  void aMissingBraceCostsOnlyItsOwnFunction(String broken) {
    project.write("a.c", FAULTY.replace("void f(void) {", broken + "\nvoid f(void)\n{"));
    Run run = Run.json(root);
    assertThat(run.findings()).containsExactly("a.c:10 double-lock");
    assertThat(run.list("problems").map(each -> each.get("line").asInt()))
        .isNotEmpty()
        .allMatch(line -> line <= 7);
  }

  @Test
  void aMissingCommandIsExplained(@TempDir Path folder) {
    new Project(folder).write("a.c", Project.CLEAN);
    assertThat(Run.of(folder).err()).contains("Commands:", "check");
    Run run = Run.of(folder, "a.c");
    assertThat(run.err()).contains("put 'check' before");
    assertThat(run.status()).isEqualTo(2);
  }
}
