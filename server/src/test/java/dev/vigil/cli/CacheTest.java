package dev.vigil.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.Project;
import dev.vigil.Run;
import dev.vigil.Watched;
import dev.vigil.workspace.engine.CachePlace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheTest {
  private static final String USE =
      """
      #include <box.h>
      int use(int *p) {
        drop(p);
        return ON ? *p : 0;
      }
      """;
  private static final String FREES = "void free(void *);\nvoid drop(int *p) {\n  free(p);\n}\n";
  private static final String FAULT = "use.c:4 use-after-free";

  @TempDir Path root;
  @TempDir Path folder;
  private Project project;
  private Watched vigil;
  private CachePlace place;

  @BeforeEach
  void checkOnce() throws Exception {
    project = new Project(root);
    place = CachePlace.in(folder.resolve("caf\u00e9 #1?"), 10);
    vigil = new Watched(root, Optional.of(place));
    project.write("use.c", USE);
    project.write("box.c", FREES);
    project.write("other.c", "int other(int a) {\n  return 1 / a;\n}\n");
    project.write("far/box.h", "void drop(int *);\n#ifndef ON\n#define ON 1\n#endif\n");
    project.write("vigil.json", "{\"exclude\": [\"gen\"]}");
    assertThat(check().findings()).containsExactly(FAULT);
  }

  /** Also holds that the cache makes no difference. */
  private Run check(String... flags) throws InterruptedException {
    List<String> arguments =
        new ArrayList<>(List.of("check", "--format=json", "--", "-Inear", "-Ifar"));
    arguments.addAll(List.of(flags));
    Run afresh = new Watched(root, Optional.empty()).run(arguments.toArray(String[]::new));
    Run cached = vigil.run(arguments.toArray(String[]::new));
    assertThat(cached).isEqualTo(afresh);
    return cached;
  }

  @Test
  void redoesNothingWhenNoContentHasChanged() throws Exception {
    project.write("use.c", USE);
    check();
    assertThat(vigil.analysed).isEmpty();
  }

  @Test
  void redoesAllWhenToldTo() throws Exception {
    vigil.run("check", "--no-cache", "--", "-Inear", "-Ifar");
    assertThat(vigil.analysed).hasSize(3);
  }

  @Test
  void redoesAChangedFileAndThoseLinkedWithIt() throws Exception {
    project.write("box.c", FREES.replace("  free(p);", "  *p = 1;;"));
    assertThat(check().findings()).isEmpty();
    assertThat(vigil.analysed).containsExactly("box.c", "use.c");
  }

  @Test
  void linksWithAFileThatItKeptInsteadOfParsing() throws Exception {
    for (String comment : List.of("// one\n", "// two\n")) {
      project.write("use.c", USE + comment);
      assertThat(check().findings()).containsExactly(FAULT);
      assertThat(vigil.analysed).containsExactly("use.c");
    }
  }

  @Test
  void parsesEachFileOnceThoughTheyCallEachOtherAndThenOnlyTheChangedOne() throws Exception {
    String back = "int use(int *);\nint back(int *p) {\n  return use(p);\n}\n";
    project.write("box.c", FREES + back);
    project.write("use.c", USE + "\n");
    assertThat(check().findings()).containsExactly(FAULT);
    assertThat(vigil.parsed).containsExactlyInAnyOrder("box.c", "use.c");
    project.write("box.c", FREES.replace("free(p);", "*p = 1;") + back);
    assertThat(check().findings()).isEmpty();
    assertThat(vigil.parsed).containsExactly("box.c");
  }

  @Test
  void readsTheContractsOfAFileThatItKeptForLinking() throws Exception {
    project.write(
        "box.c",
        FREES
            + "#define LEAST 5\nint use(int *);\n/*@ requires n >= LEAST; */ void need(int n);\n"
            + "int back(int *p) { need(4); return use(p); }\n");
    check();
    project.write("use.c", USE + "\n");
    assertThat(check().findings()).contains("box.c:8 precondition-violation");
  }

  @Test
  void seesARivalDefinition() throws Exception {
    project.write("rival.c", "void drop(int *p) {}\n");
    assertThat(check().findings()).isEmpty();
  }

  @Test
  void seesAHeaderChangeThatKeepsItsDateAndSize() throws Exception {
    Path header = root.resolve("far/box.h");
    FileTime date = Files.getLastModifiedTime(header);
    project.write("far/box.h", Files.readString(header).replace("ON 1", "ON 0"));
    Files.setLastModifiedTime(header, date);
    assertThat(check().findings()).isEmpty();
  }

  @Test
  void seesAHeaderThatHidesAnother() throws Exception {
    project.write("near/box.h", "void drop(int *);\n#define ON 0\n");
    assertThat(check().findings()).isEmpty();
  }

  @Test
  void seesAHeaderThatIsOnlyTestedFor() throws Exception {
    project.write("use.c", "#if __has_include(\"off.h\")\n#define ON 0\n#endif\n" + USE);
    assertThat(check().findings()).hasSize(1);
    project.write("off.h", "");
    assertThat(check().findings()).isEmpty();
  }

  @Test
  void seesAMissingHeaderTurnUpAnywhereInTheProject() throws Exception {
    project.write("use.c", "#include \"off.h\"\n" + USE);
    assertThat(check().list("problems")).isNotEmpty();
    project.write("deep/down/off.h", "#define ON 0\n");
    assertThat(check().list("problems")).isEmpty();
  }

  @Test
  void seesFlagsSettingsAndSpecs() throws Exception {
    assertThat(check("-DON=0").findings()).isEmpty();
    project.write("vigil.json", "{\"rules\": {\"use-after-free\": \"off\"}}");
    assertThat(check().findings()).isEmpty();
    project.write("own.spec", "vigil-spec 1\nnonsense\n");
    assertThat(check().errors()).isNotEmpty();
  }

  @Test
  void appliesABaselineAfresh() throws Exception {
    vigil.run("check", "--format=sarif", "-o", "old.sarif", "--", "-Inear", "-Ifar");
    Run run = vigil.run("check", "--baseline=old.sarif", "--", "-Inear", "-Ifar");
    assertThat(vigil.analysed).isEmpty();
    assertThat(run.status()).isZero();
  }

  @Test
  void movesWhatItKeepsOfFunctionsBelowAnEdit() throws Exception {
    String below =
        """
        static int half(int a) {
          return 8 / a;
        }
        int bad(void) {
          int n = 0;
          for (int i = 0; i < 3; i++) n *= 2;
          return half(0) + n;
        }
        """;
    project.write("other.c", "int top(void) {\n  return 0;\n}\n" + below);
    assertThat(check().findings()).contains("other.c:10 division-by-zero");
    project.write("other.c", "int top(void) {\n\n\n  return 1;\n}\n" + below);
    assertThat(check().findings()).contains("other.c:12 division-by-zero");
    project.write("other.c", "int top(void) {\n  return 1;\n}\n" + below.replace("8 / a", "a"));
    assertThat(check().findings()).containsExactly(FAULT);
  }

  @Test
  void redoesJavaWhenAnyOfItsProjectChanges() throws Exception {
    project.write("A.java", "class A { int f() { return 1 / B.n(); } }");
    project.write("B.java", "class B { static int n() { return 1; } }");
    check();
    assertThat(check().findings()).containsExactly(FAULT);
    assertThat(vigil.analysed).isEmpty();
    project.write("B.java", "class B { static int n() { return 0; } }");
    assertThat(check().findings()).contains("A.java:1 division-by-zero");
  }

  @Test
  void startsAgainFromAFileThatIsRuined() throws Exception {
    Files.writeString(Path.of(place.file()), "not a database ".repeat(1000));
    check();
    assertThat(vigil.analysed).hasSize(3);
    check();
    assertThat(vigil.analysed).isEmpty();
  }

  @Test
  void goesOnWhereNothingCanBeWritten() throws Exception {
    vigil = new Watched(root, Optional.of(CachePlace.in(root.resolve("use.c"), 10)));
    assertThat(check().findings()).containsExactly(FAULT);
  }
}
