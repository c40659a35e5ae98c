package dev.vigil.workspace.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.vigil.source.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CProjectTest {
  @TempDir Path root;

  @ParameterizedTest
  @ValueSource(strings = {".", "build", "cmake-build-debug", "out/build/linux"})
  void findsTheDatabase(String folder) throws IOException {
    Path database = database(folder, entry("src/deep/a.c", "cc -DA"));
    CompileCommand command = command("src/deep/a.c");
    assertThat(command.arguments()).containsExactly("-DA");
    assertThat(command.listed()).isTrue();
    assertThat(command.inputs()).contains(database);
  }

  @Test
  void readsArgumentsRelativePathsAndResponseFilesAsSavedOnWindows() throws IOException {
    write("é b/flags.rsp", "\uFEFF-DR\r\n@flags.rsp \"-Ix y\"\r\n");
    write(
        "compile_commands.json",
        "\uFEFF[\r\n{\"directory\": \"é b\", \"file\": \"../a.c\","
            + " \"arguments\": [\"cc\", \"@flags.rsp\", \"@gone.rsp\"]},\r\n]");
    CompileCommand command = command("a.c");
    assertThat(command.directory()).isEqualTo(root.resolve("é b"));
    assertThat(command.arguments()).containsExactly("-DR", "-I" + root.resolve("é b/x y"));
    assertThat(command.problems()).singleElement().asString().contains("gone.rsp");
  }

  @Test
  void aChosenDatabaseWinsAndUserFlagsComeLast() throws IOException {
    database(".", entry("a.c", "cc -DFOUND"));
    database("other", entry("a.c", "cc -DCHOSEN"));
    List<String> flags = CompilerFlags.of(List.of("-DUSER", "-fplugin=p.so"), root);
    assertThat(
            new CProject(root, root.resolve("other"))
                .command(root.resolve("a.c"), flags)
                .arguments())
        .containsExactly("-DCHOSEN", "-DUSER");
    assertThat(new CProject(root, root.resolve("none")).sourcesUnder(root).problems()).hasSize(1);
  }

  @Test
  void anUnlistedFileBorrowsFromItsNearestNeighbour() throws IOException {
    database(
        ".",
        entry("host/tool.c", "cc -I/host"),
        entry("net/a.c", "cc -I/k -DA"),
        entry("net/b.c", "cc -I/k -DB"));
    assertThat(command("net/b.h").arguments()).contains("-DB");
    assertThat(command("host/new.c").arguments()).containsExactly("-I/host");
    assertThat(command("include/x.h").arguments()).contains("-I/k");
    assertThat(command("net/new.c").hint().orElseThrow()).contains("a.c");
  }

  @Test
  void aFileIsFoundThroughALinkToItsTree() throws IOException {
    write("real/a.c", "");
    database("real", entry("real/a.c", "cc -DA"));
    Path link = Files.createSymbolicLink(root.resolve("link"), root.resolve("real"));
    assertThat(command("link/a.c").listed()).isTrue();
    assertThat(new CProject(root, null).sourcesUnder(link).files())
        .containsExactly(link.resolve("a.c"));
  }

  @Test
  void brokenEntriesAreReportedAndTheRestIsUsed() throws IOException {
    database(".", "{\"file\": \"x.c\"}", "7", entry("a.c", "cc -DA"), "{\"file\" oops");
    CompileCommand command = command("a.c");
    assertThat(command.arguments()).containsExactly("-DA");
    assertThat(command.problems())
        .extracting(problem -> problem.location().line(), CProjectTest::firstWords)
        .containsExactly(tuple(2, "this entry"), tuple(3, "an entry m"), tuple(5, "invalid JS"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{}", "[", "[{\"arguments\": ["})
  void anUnusableDatabaseIsReported(String text) throws IOException {
    write("compile_commands.json", text);
    assertThat(command("a.c").problems()).hasSize(1);
  }

  @Test
  void aFolderStandsForTheFilesThatAreListedOrElseForAll() throws IOException {
    for (String file : List.of("src/a.c", "src/unbuilt.c", "tools/t.c", "tools/.hidden/h.c")) {
      write(file, "");
    }
    database(".", entry("src/a.c", "cc"), entry("src/gone.c", "cc"), entry("src/b.S", "cc"));
    CProject.Sources listed = new CProject(root, null).sourcesUnder(root);
    assertThat(listed.files()).containsExactly(root.resolve("src/a.c"));
    assertThat(listed.problems()).singleElement().asString().contains("gone.c");
    assertThat(new CProject(root, null).sourcesUnder(root.resolve("tools")).files())
        .containsExactly(root.resolve("tools/t.c"));
  }

  @Test
  void aPlainFolderGetsItsIncludeFolders() throws IOException {
    write("vigil.json", "{}");
    write("include/api.h", "");
    assertThat(command("src/a.c").arguments()).contains("-I" + root.resolve("include"));
  }

  @Test
  void aTreeWithoutADatabaseIsToldHowToMakeOne() throws IOException {
    write("linux/Kbuild", "");
    write("linux/Kconfig", "");
    write("app/CMakeLists.txt", "");
    assertThat(command("linux/fs/a.c").hint().orElseThrow()).contains("make compile_commands.json");
    assertThat(command("app/a.c").hint().orElseThrow()).contains("CMAKE_EXPORT_COMPILE_COMMANDS");
  }

  private static String firstWords(Problem problem) {
    return problem.message().substring(0, 10);
  }

  private CompileCommand command(String file) {
    return new CProject(root, null).command(root.resolve(file), List.of());
  }

  private String entry(String file, String command) {
    return "{\"directory\": \"%s\", \"file\": \"%s\", \"command\": \"%s\"}"
        .formatted(root, file, command);
  }

  private Path database(String folder, String... entries) throws IOException {
    return write(folder + "/compile_commands.json", "[\n" + String.join(",\n", entries) + "\n]");
  }

  private Path write(String name, String text) throws IOException {
    Path file = root.resolve(name).normalize();
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
