package dev.vigil.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.Project;
import dev.vigil.Run;
import dev.vigil.workspace.engine.EngineProcess;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinkingTest {
  private static final String FREES = "void free(void *);\nvoid drop(int *p) { free(p); }\n";
  private static final String KEEPS = "void drop(int *p) { *p = 0; }\n";
  private static final String USE = "void drop(int *);\nint use(int *p) { drop(p); return *p; }\n";
  private static final String FAULT = "use.c:2 use-after-free";

  @TempDir Path root;
  private Project project;

  @BeforeEach
  void writeTheUser() {
    project = new Project(root);
    project.write("use.c", USE);
  }

  private List<String> findings(String... arguments) {
    return Run.json(
            root,
            Stream.concat(Stream.of("--only=monitors"), Stream.of(arguments))
                .toArray(String[]::new))
        .findings();
  }

  @Test
  void linksTheNamedFilesOrTheWholeProgram() {
    project.write("box.c", FREES);
    assertThat(findings("use.c")).isEmpty();
    assertThat(findings("use.c", "box.c")).containsExactly(FAULT);
    assertThat(findings("--whole-program", "use.c")).containsExactly(FAULT);
    assertThat(Run.of(root, "check").out()).contains("box.c:2:");
  }

  @Test
  void followsCallsThroughMacrosAndBackAgain() {
    project.write("use.h", "void relay(int *);\n#define RELAY(p) relay(p)\n");
    project.write(
        "use.c", "#include \"use.h\"\nint use(int *p) { RELAY(p); return *p; }\n" + FREES);
    project.write("relay.c", "void drop(int *);\nvoid relay(int *p) { drop(p); }\n");
    assertThat(findings("-j1")).containsExactly(FAULT);
    assertThat(findings("-j4")).containsExactly(FAULT);
  }

  @Test
  void followsALargeCalleeThroughItsOwnFileButNoFurther() {
    String large =
        "void tick(void);\nvoid drop(int *p) {" + " tick();".repeat(700) + " last(p); }\n";
    project.write("box.c", FREES.replace("void drop", "static void last") + large);
    Run run = Run.of(root, "check", "--only=monitors");
    assertThat(run.out()).contains("use.c:2:", "box.c:2:", "[use-after-free]");
    project.write("box.c", "void last(int *);\n" + large);
    project.write("far.c", FREES.replace("void drop", "void last"));
    assertThat(findings()).isEmpty();
  }

  @Test
  void seesTheValueOfAConstant() {
    project.write(
        "use.c",
        "extern const int on; void free(void *);\nint use(int *p) { if (on) free(p); return *p; }\n");
    project.write("flag.c", "const int on = 0;\n");
    assertThat(findings("use.c")).containsExactly(FAULT);
    assertThat(findings()).isEmpty();
  }

  @Test
  void keepsStaticFunctionsToTheirFiles() {
    project.write("box.c", FREES.replace("void drop", "static void drop"));
    assertThat(findings()).isEmpty();
    project.write(
        "box.c", "#define LOCAL static\n" + FREES.replace("void drop", "LOCAL void drop"));
    assertThat(findings()).isEmpty();
  }

  @Test
  void prefersAStrongDefinitionToAWeakOneThatIsNearer() {
    project.write("weak.c", "__attribute__((weak)) " + KEEPS);
    project.write("arch/box.c", FREES);
    assertThat(findings()).containsExactly(FAULT);
  }

  @Test
  void aFilesOwnWeakDefinitionGivesWayToAStrongOneAlone() {
    project.write("use.c", USE + "__attribute__((weak)) " + KEEPS);
    project.write("box.c", FREES.replace("void drop", "__attribute__((weak)) void drop"));
    assertThat(findings()).isEmpty();
    project.write("box.c", FREES);
    assertThat(findings()).containsExactly(FAULT);
  }

  @Test
  void aWeakDefinitionThatGivesWayIsStillChecked() {
    project.write(
        "use.c",
        USE
            + "void free(void *);\n__attribute__((weak)) void drop(int *p) { free(p); free(p); }\n");
    project.write("box.c", KEEPS);
    assertThat(findings()).containsExactly("use.c:4 double-free");
  }

  @Test
  void aLinkedFilesWeakDefinitionGivesWayToo() {
    project.write(
        "box.c", "__attribute__((weak)) void hook(int *p) {}\nvoid drop(int *p) { hook(p); }\n");
    assertThat(findings()).isEmpty();
    project.write("arch/hook.c", FREES.replace("drop", "hook"));
    assertThat(findings()).containsExactly(FAULT);
  }

  @Test
  void takesTheNearestOfSeveralDefinitionsAndNoneOfEqualOnes() {
    project.write("box.c", FREES);
    project.write("other/box.c", KEEPS);
    assertThat(findings()).containsExactly(FAULT);
    project.write("box_win32.c", KEEPS);
    assertThat(findings()).isEmpty();
  }

  @Test
  void keepsProgramsApart() {
    String main = "int main(void) { return 0; }\n";
    project.write("use.c", USE + main);
    project.write("box.c", FREES + main);
    assertThat(findings()).isEmpty();
  }

  @Test
  void takesNoNamesakeOfAnotherType() {
    project.write("box.c", FREES.replace("int *p", "int *p, int how"));
    assertThat(findings()).isEmpty();
  }

  @Test
  void takesNoFunctionWhoseHeaderMeansSomethingElseThere() {
    project.write("box.h", "void free(void *);\nstatic inline void put(int *p) { PUT; }\n");
    project.write(
        "box.c", "#define PUT (void) p\n#include \"box.h\"\nvoid drop(int *p) { put(p); }\n");
    project.write(
        "use.c", "#define PUT free(p)\n#include \"box.h\"\nvoid f(int *p) { put(p); }\n" + USE);
    assertThat(findings()).isEmpty();
  }

  @Test
  void aFileThatCrashesClangCostsOnlyItsLinks() {
    project.write("box.c", FREES + Project.CRASHING);
    project.write("use.c", USE + "void free(void *);\nvoid f(int *p) { free(p); free(p); }\n");
    Run run = Run.json(EngineProcess::start, root, "--whole-program", "--only=monitors", "use.c");
    assertThat(run.findings()).containsExactly("use.c:4 double-free");
    assertThat(run.skipped()).isEmpty();
  }

  @Test
  void theWholeProgramIsAllThatTheDatabaseListsFromWhereverItIsChecked() {
    project.write("lib/box.c", FREES);
    project.write("app/unlisted.c", KEEPS);
    project.write("app/use.c", USE);
    String both = project.database("app/use.c", "") + project.database("lib/box.c", "");
    project.write("compile_commands.json", both.replace("][", ","));
    assertThat(
            Run.json(root.resolve("app"), "--whole-program", "--only=monitors", "use.c").findings())
        .containsExactly(FAULT);
  }

  @Test
  void linksMoreFilesThanItHoldsAtOnce() {
    for (int i = 0; i < 150; i++) {
      project.write(
          "f" + i + ".c",
          "void free(void *), drop%2$d(int *);\nvoid drop%1$d(int *p) { free(p); }\nint use%1$d(int *p) { drop%2$d(p); return *p; }\n"
              .formatted(i, (i * 7 + 1) % 150));
    }
    assertThat(findings()).hasSize(150);
  }

  @Test
  void aPointerThatIsCutToAnIntIsNotTakenForLost() {
    project.write(
        "box.c",
        "void *malloc(unsigned long);\nvoid *make(void) { return malloc(1); }\nvoid *again(void) { return make(); }\n");
    project.write(
        "use.c",
        "void *again(void);\nvoid *first(void) { return again(); }\nint use(void) { return make() != 0; }\n");
    assertThat(findings()).isEmpty();
  }
}
