package dev.vigil.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.frontend.c.CFile;
import dev.vigil.frontend.c.Clang;
import dev.vigil.ir.Function;
import dev.vigil.ir.Program;
import dev.vigil.report.Analysis;
import dev.vigil.source.SourceText;
import dev.vigil.workspace.cache.DiskCache;
import dev.vigil.workspace.engine.CachePlace;
import dev.vigil.workspace.link.Layout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedFunctionsTest {
  private static final String TEXT =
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
  private static final Clang CLANG = Clang.load();

  @TempDir Path folder;

  private List<String> redone(String text) {
    Path file = folder.resolve("a.c");
    List<String> names = new ArrayList<>();
    try (CFile parsed = new CFile(CLANG, file, folder, List.of(), false);
        DiskCache cache = new DiskCache(Optional.of(CachePlace.in(folder, 1)), List.of())) {
      Program program = parsed.parse(Map.of(file, text)).program();
      Layout layout = Layout.of(new SourceText(file, text), program.functions(), Extents::code);
      SavedFunctions saved =
          new SavedFunctions(
              cache, "key", layout.frame(), Map.of(file.toString(), layout), program);
      saved.run(
          Analysis.SAFETY,
          program.functions(),
          new Gathered().from(Analysis.SAFETY, () -> {}),
          (left, results) -> {
            for (Function function : left) {
              results.turnTo(function);
              names.add(function.name());
            }
          });
      saved.save();
    }
    return names;
  }

  @BeforeEach
  void doesAllAtFirst() {
    assertThat(redone(TEXT)).hasSize(5);
  }

  @Test
  void redoesAChangedBodyAndWhatReachesIt() {
    assertThat(redone(TEXT.replace("a + 1", "a + 2"))).containsExactly("leaf", "caller", "hooked");
  }

  @Test
  void keepsWhatHasOnlyMovedUnlessItKnowsItsLine() {
    assertThat(redone(TEXT.replace("  return a * N", "\n  return a * N")))
        .containsExactly("apart", "placed");
  }

  @Test
  void redoesAllAfterAChangeThatReachesBeyondABody() {
    assertThat(redone(TEXT.replace("N 1", "N 2"))).hasSize(5);
    assertThat(redone(TEXT.replace("  return a + 1;", "#undef X\nreturn a;"))).hasSize(5);
  }
}
