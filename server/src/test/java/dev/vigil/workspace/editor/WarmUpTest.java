package dev.vigil.workspace.editor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.frontend.c.Clang;
import dev.vigil.report.Finding;
import dev.vigil.workspace.Checkers;
import dev.vigil.workspace.Settings;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WarmUpTest {
  @Test
  void findsEveryFaultOfTheSample() throws IOException {
    var analysis = Checkers.load(Map.of()).analysis(Settings.DEFAULT.budget());

    assertThat(WarmUp.run(Clang.load(), analysis))
        .extracting(Finding::rule)
        .containsExactlyInAnyOrder("lock-held-at-return", "double-lock", "double-free");
  }
}
