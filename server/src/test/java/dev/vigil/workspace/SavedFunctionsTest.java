package dev.vigil.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.analysis.Budget;
import dev.vigil.analysis.Task;
import dev.vigil.frontend.c.CFile;
import dev.vigil.frontend.c.Clang;
import dev.vigil.ir.Function;
import dev.vigil.ir.Program;
import dev.vigil.report.Analysis;
import dev.vigil.source.Cancellation;
import dev.vigil.source.SourceText;
import dev.vigil.spec.Contracts;
import dev.vigil.spec.Soundness;
import dev.vigil.spec.SpecLibrary;
import dev.vigil.workspace.cache.DiskCache;
import dev.vigil.workspace.engine.CachePlace;
import dev.vigil.workspace.java.JavaLanguage;
import dev.vigil.workspace.link.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedFunctionsTest {
  private static final String C =
      """
      #define N 1
      int leaf(int a) {
        return a + 1;
      }
      int (*const hook)(int) = leaf;
      int caller(int a) { return leaf(a); }
      int hooked(int a) { return hook(a); }
      int apart(int a) {
        return a * N;
      }
      int placed(void) { return __LINE__; }
      """;
  private static final String USER =
      """
      class User {
        int caller(int a) { return Helper.leaf(a); }
        int counted(Helper h) { int n = 0; for (int i = 0; i < h.size(); i++) n++; return n; }
        int apart(int a) { return a * Helper.N; }
      }
      """;
  private static final String HELPER =
      """
      class Helper {
        static final int N = 1;
        static int leaf(int a) { return a + 1; }
        int size() { return 5; }
        void unused() { }
      }
      """;
  private static final Clang CLANG = Clang.load();

  @TempDir Path folder;

  @Test
  void redoesAChangedBodyAndWhatLookedAtIt() {
    assertThat(redoneInC(C)).hasSize(5);
    assertThat(redoneInC(C.replace("a + 1", "a + 2"))).containsExactly("leaf", "caller", "hooked");
  }

  @Test
  void redoesWhatRestsOnTheStoresOfADistantCallee() {
    StringBuilder code = new StringBuilder("int g, h;\nvoid f0(void) { h = 0; }\n");
    for (int i = 1; i < 9; i++) {
      code.append("void f%d(void) {%s }\n".formatted(i, " f%d();".formatted(i - 1).repeat(4)));
    }
    String text = code + "int user(void) { g = 1; f8(); return 1 / g; }\n";
    redoneInC(text);
    assertThat(redoneInC(text.replace("h = 0", "g = 0"))).contains("user");
  }

  @Test
  void keepsWhatHasOnlyMovedUnlessItKnowsItsLine() {
    redoneInC(C);
    assertThat(redoneInC(C.replace("  return a * N", "\n  return a * N")))
        .containsExactly("apart", "placed");
  }

  @Test
  void redoesAllAfterAChangeThatReachesBeyondABody() {
    redoneInC(C);
    assertThat(redoneInC(C.replace("N 1", "N 2"))).hasSize(5);
    assertThat(redoneInC(C.replace("  return a + 1;", "#undef X\nreturn a;"))).hasSize(5);
  }

  @Test
  void redoesTheJavaMethodsThatLookedAtAChangedBodyInAnotherFile() throws IOException {
    assertThat(redoneInJava(HELPER)).hasSize(3);
    assertThat(redoneInJava("\n\n" + HELPER.replace("unused() {", "unused() { size();"))).isEmpty();
    assertThat(redoneInJava(HELPER.replace("a + 1", "a + 2"))).containsExactly("User.caller");
    assertThat(redoneInJava(HELPER.replace("5", "6")))
        .contains("User.counted")
        .doesNotContain("User.apart");
  }

  @Test
  void redoesAllJavaAfterAChangeToADeclarationOrANewSubclass() throws IOException {
    redoneInJava(HELPER);
    assertThat(redoneInJava(HELPER.replace("N = 1", "N = 2"))).hasSize(3);
    redoneInJava(HELPER);
    String subclass = "unused() { new Helper() { int size() { return 0; } };";
    assertThat(redoneInJava(HELPER.replace("unused() {", subclass))).hasSize(3);
  }

  private List<String> redoneInC(String text) {
    SourceText source = new SourceText(folder.resolve("a.c"), text);
    try (CFile parsed = new CFile(CLANG, Path.of(source.file()), folder, List.of(), false)) {
      Program program = parsed.parse(Map.of(Path.of(source.file()), text)).program();
      Layout layout = Layout.of(source, program.functions(), Extents::code);
      return redone(program, source, layout.frame(), file -> Optional.of(source));
    }
  }

  private List<String> redoneInJava(String helper) throws IOException {
    Files.writeString(folder.resolve("Helper.java"), helper);
    Path user = Files.writeString(folder.resolve("User.java"), USER);
    JavaLanguage java = new JavaLanguage(List.of());
    return java.lower(
        user,
        lowered ->
            redone(
                lowered.program(),
                new SourceText(user, USER),
                java.frame(user).orElseThrow(),
                file -> java.text(user, Path.of(file))));
  }

  private List<String> redone(
      Program program, SourceText source, String frame, CodeDigests.Sources sources) {
    Set<String> names = new LinkedHashSet<>();
    try (DiskCache cache = new DiskCache(Optional.of(CachePlace.in(folder, 1)), List.of())) {
      CodeDigests digests = new CodeDigests();
      SavedFunctions saved =
          new SavedFunctions(cache, "key", frame, symbol -> digests.of(symbol, program, sources));
      for (Analysis analysis : List.of(Analysis.SAFETY, Analysis.INVARIANTS)) {
        saved.run(
            analysis,
            program.functions(),
            new Gathered().from(analysis, () -> {}),
            (left, results) -> {
              left.forEach(function -> names.add(function.name()));
              new DeepAnalyses().get(analysis).run(task(program, left, source), results);
            });
      }
      saved.save();
    }
    return new ArrayList<>(names);
  }

  private static Task task(Program program, List<Function> functions, SourceText source) {
    return new Task(
        program,
        functions,
        source,
        new Contracts(program, new SpecLibrary(List.of(), List.of()), Soundness.INDEFINITE),
        Budget.DEFAULT,
        Set.of(),
        Optional.empty(),
        SourceText::read,
        Cancellation.NEVER);
  }
}
