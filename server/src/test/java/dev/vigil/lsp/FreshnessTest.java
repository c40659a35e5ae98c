package dev.vigil.lsp;

import static dev.vigil.Project.FAULTY;
import static dev.vigil.Project.LOCK;
import static dev.vigil.Project.PRELUDE;
import static dev.vigil.Project.UNLOCK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.Project;
import dev.vigil.Watched;
import dev.vigil.workspace.engine.CachePlace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.WorkspaceFoldersChangeEvent;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Diagnostics follow everything that they depend on. */
class FreshnessTest {
  /** Has a double lock on line 4 if {@code step} locks. */
  private static final String USER =
      "#include \"step.h\"\nvoid f(void) {\n" + LOCK + "\nstep();\n" + UNLOCK + "\n}\n";

  private static final String LOCKING = header(LOCK);

  /** As long as {@link #LOCKING}, since clang tells changed headers by size and second. */
  private static final String HARMLESS = header(" ".repeat(LOCK.length()));

  @TempDir Path root;
  private Project project;
  private Editor editor;

  private static String header(String body) {
    return PRELUDE + "static inline void step(void) {\n" + body + "\n}\n";
  }

  @BeforeEach
  void start() throws IOException {
    project = new Project(root);
    editor = new Editor(root);
  }

  @AfterEach
  void stop() throws IOException {
    editor.close();
  }

  @Test
  void anUnsavedHeaderChangesItsIncludersUntilItIsClosed() throws IOException {
    project.write("real/step.h", HARMLESS);
    Files.createSymbolicLink(root.resolve("link"), root.resolve("real"));
    editor.open("real/a.c", USER);
    editor.open("link/step.h");
    assertThat(editor.summary("real/a.c")).isEmpty();
    editor.replace("link/step.h", LOCKING);
    assertThat(editor.summary("real/a.c")).containsExactly("4 double-lock");
    editor.close("link/step.h");
    assertThat(editor.summary("real/a.c")).isEmpty();
  }

  @Test
  void aHeaderGetsTheFlagsOfAnOpenIncluder() throws IOException {
    project.write(
        "include/step.h", header(LOCK + "\n#ifdef TWICE\n" + LOCK + "\n#endif\n" + UNLOCK));
    project.write("include/neighbour.c", "");
    project.write("src/a.c", "#include \"step.h\"\n");
    project.write(
        "compile_commands.json",
        (project.database("include/neighbour.c", "")
                + project.database("src/a.c", "-Iinclude -DTWICE"))
            .replace("][", ","));
    editor.open("include/step.h");
    assertThat(editor.summary("include/step.h")).isEmpty();
    editor.open("src/a.c");
    assertThat(editor.summary("include/step.h")).containsExactly("6 double-lock");
  }

  @Test
  void sharesWhatItParsesForLinkingWithTheCommandLineUnlessItIsUnsaved() throws Exception {
    project.write("free.h", "void free(void *);\n#define DROP(p) free(p)\n");
    project.write("box.c", "#include \"free.h\"\nvoid drop(int *p) { DROP(p); }\n");
    project.write("use.c", "void drop(int *);\nint use(int *p) { drop(p); return *p; }\n");
    Watched command =
        new Watched(root, Optional.of(CachePlace.in(root.resolve(Editor.CACHE), 1024)));
    editor.open("use.c");
    assertThat(editor.summary("use.c")).containsExactly("2 use-after-free");
    editor.open("free.h");
    editor.replace("free.h", "#define DROP(p) (void) p\n");
    assertThat(editor.summary("use.c")).isEmpty();
    assertThat(command.run("check", "--whole-program", "--format=json", "use.c").findings())
        .containsExactly("use.c:2 use-after-free");
    assertThat(command.parsed).containsExactly("use.c");
  }

  @Test
  void noticesAHeaderChangeUnprompted() throws InterruptedException {
    project.write("step.h", HARMLESS);
    editor.open("a.c", USER);
    assertThat(editor.summary("a.c")).isEmpty();
    project.write("step.h", LOCKING);
    Editor.await(() -> editor.onShow("a.c").size() == 1);
  }

  @Test
  void noticesALinkThatIsPointedElsewhere() throws IOException {
    project.write("old/step.h", HARMLESS);
    project.write("new/step.h", LOCKING);
    Path link = Files.createSymbolicLink(root.resolve("arch"), root.resolve("old"));
    editor.open("src/a.c", USER.replace("step.h", link + "/step.h"));
    assertThat(editor.summary("src/a.c")).isEmpty();
    Files.delete(link);
    Files.createSymbolicLink(link, root.resolve("new"));
    assertThat(editor.summary("src/a.c")).containsExactly("4 double-lock");
  }

  @Test
  void noticesHeadersThatComeAndGo() throws IOException {
    Files.createDirectory(root.resolve("sub"));
    editor.open("a.c", USER.replace("step.h", "sub/step.h"));
    assertThat(editor.summary("a.c")).isNotEmpty().doesNotContain("4 double-lock");
    Path header = project.write("sub/step.h", LOCKING);
    assertThat(editor.summary("a.c")).containsExactly("4 double-lock");
    Files.delete(header);
    assertThat(editor.summary("a.c")).isNotEmpty().doesNotContain("4 double-lock");
  }

  @Test
  void noticesTheDatabaseSettingsAndCheckers() throws IOException {
    project.write("src/a.c", Project.c(LOCK, "#ifdef TWICE", LOCK, "#endif", UNLOCK));
    editor.open("src/a.c");
    assertThat(editor.summary("src/a.c")).isEmpty();

    project.write("build/compile_commands.json", project.database("src/a.c", "-DTWICE"));
    assertThat(editor.summary("src/a.c")).containsExactly("6 double-lock");

    Path settings = project.write("vigil.json", "{\"rules\": {\"double-lock\": \"off\"}}");
    assertThat(editor.summary("src/a.c")).isEmpty();
    Files.delete(settings);
    assertThat(editor.summary("src/a.c")).containsExactly("6 double-lock");

    project.write(".vigil/a.spec", "???");
    assertThat(editor.summary(".vigil/a.spec")).contains("1 Error");
    project.write(".vigil/a.spec", "vigil-spec 1");
    assertThat(editor.summary(".vigil/a.spec")).isEmpty();
  }

  @Test
  void followsRenamingAndDeleting() throws IOException {
    Path old = project.write("old.c", FAULTY);
    editor.open("old.c");
    Path renamed = Files.move(old, root.resolve("new.c"));
    editor.close("old.c");
    editor.open("new.c");
    assertThat(editor.summary("old.c")).isEmpty();
    assertThat(editor.summary("new.c")).containsExactly("5 double-lock");
    Files.delete(renamed);
    editor.replace("new.c", "\n" + FAULTY);
    assertThat(editor.summary("new.c")).containsExactly("6 double-lock");
  }

  @Test
  void keepsWorkspaceFoldersApart() {
    project.write("one/vigil.json", "{\"rules\": {\"double-lock\": \"off\"}}");
    project.write("two/a.spec", "vigil-spec 1 ???");
    changeFolders(List.of(editor.folder("one")), List.of(editor.folder("")));
    editor.open("one/src/a.c", FAULTY);
    editor.open("two/src/a.c", FAULTY);
    assertThat(editor.summary("one/src/a.c")).isEmpty();
    assertThat(editor.summary("two/src/a.c")).containsExactly("5 double-lock");
    assertThat(editor.summary("two/a.spec")).isEmpty();
    changeFolders(List.of(editor.folder("two")), List.of());
    assertThat(editor.summary("two/a.spec")).contains("1 Error");
  }

  private void changeFolders(List<WorkspaceFolder> added, List<WorkspaceFolder> removed) {
    editor
        .server
        .getWorkspaceService()
        .didChangeWorkspaceFolders(
            new DidChangeWorkspaceFoldersParams(new WorkspaceFoldersChangeEvent(added, removed)));
  }

  @Test
  void followsJavaCalleesAndThePom() throws IOException {
    String helper =
        "class Helper { static void release(java.util.concurrent.locks.Lock lock) { %s } }";
    String pom = Files.readString(Project.demo("java-ledger/pom.xml"));
    project.write("pom.xml", pom);
    project.write("src/main/java/Helper.java", helper.formatted(""));
    String user = "src/main/java/User.java";
    project.write(
        user,
        """
        class User {
          void f(java.util.concurrent.locks.Lock lock, boolean early) {
            lock.lock();
            if (early) { Helper.release(lock); return; }
            lock.unlock();
          }
        }
        """);
    editor.open(user);
    assertThat(editor.summary(user)).containsExactly("4 lock-held-at-return");
    project.write("src/main/java/Helper.java", helper.formatted("lock.unlock();"));
    assertThat(editor.summary(user)).isEmpty();
    editor.open("src/main/java/Helper.java", helper.formatted(""));
    assertThat(editor.summary(user)).containsExactly("4 lock-held-at-return");

    project.write("pom.xml", pom.replace("</groupId>", "</oops>"));
    assertThat(editor.summary("pom.xml")).containsExactly("4 Error");
  }

  @Test
  void aPlainFolderFollowsAHeaderThatAppearsAndMoves() throws IOException {
    project.write("lib/deep/other.h", "");
    editor.open("src/a.c", USER);
    assertThat(editor.summary("src/a.c")).doesNotContain("4 double-lock");
    project.write("lib/deep/step.h", LOCKING);
    assertThat(editor.summary("src/a.c")).containsExactly("4 double-lock");
    Files.move(root.resolve("lib"), root.resolve("moved"));
    project.write("moved/deep/step.h", HARMLESS);
    assertThat(editor.summary("src/a.c")).isEmpty();
  }

  @Test
  void aDatabaseIsNoticedInANewBuildFolderOfAnyName() {
    editor.open("src/a.c", Project.c(LOCK, "#ifdef TWICE", LOCK, "#endif", UNLOCK));
    assertThat(editor.summary("src/a.c")).isEmpty();
    project.write("cmake-build-debug/CMakeCache.txt", "");
    assertThat(editor.summary("src/a.c")).isEmpty();
    project.write(
        "cmake-build-debug/compile_commands.json", project.database("src/a.c", "-DTWICE"));
    assertThat(editor.summary("src/a.c")).containsExactly("6 double-lock");
  }

  @Test
  void findingsStayWhileABlockAboveThemIsBeingTyped() {
    String text = Project.FAULTY.replace("void f", "void g(int x) {\n  %s\n}\nvoid f");
    editor.open("a.c", text.formatted(""));
    for (String typed : List.of("if (x) {", "if (x) { x++;", "if (x) { x++; }")) {
      editor.replace("a.c", text.formatted(typed));
      assertThat(editor.summary("a.c")).contains("8 double-lock");
    }
    assertThat(editor.summary("a.c")).hasSize(1);
  }

  @Test
  void aJavaFileCountsBeforeItAndItsFolderAreSaved() {
    String user = "class User { int f() throws Exception { return a.Opener.open().read(); } }";
    project.write("User.java", user);
    editor.open("User.java", user);
    assertThat(editor.summary("User.java")).doesNotContain("1 resource-leak");
    editor.open(
        "a/Opener.java",
        """
        package a;
        public class Opener {
          public static java.io.Reader open() throws Exception { return new java.io.FileReader("a"); }
        }
        """);
    assertThat(editor.summary("User.java")).containsExactly("1 resource-leak");
    editor.close("a/Opener.java");
    assertThat(editor.summary("User.java")).doesNotContain("1 resource-leak");
  }

  @Test
  void followsACalleeInAnotherFileWhetherItIsOpenOrNot() throws IOException, InterruptedException {
    String frees = "void free(void *);\nvoid drop(int *p) { free(p); }\n";
    String keeps = "void drop(int *p) { *p = 0; }\n";
    Project files = new Project(root);
    files.write("use.c", "void drop(int *);\nint use(int *p) { drop(p); return *p; }\n");
    try (Editor editor = new Editor(root)) {
      editor.open("use.c");
      assertThat(editor.summary("use.c")).isEmpty();
      files.write("box.c", frees);
      assertThat(editor.summary("use.c")).containsExactly("2 use-after-free");
      editor.open("box.c", keeps);
      assertThat(editor.summary("use.c")).isEmpty();
      editor.close("box.c");
      assertThat(editor.summary("use.c")).containsExactly("2 use-after-free");
      files.write("box.c", keeps);
      Editor.await(() -> editor.onShow("use.c").isEmpty());
    }
  }
}
