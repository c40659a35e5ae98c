package dev.vigil.workspace.editor;

import dev.vigil.analysis.monitor.MonitorAnalysis;
import dev.vigil.frontend.c.CFile;
import dev.vigil.frontend.c.Clang;
import dev.vigil.report.Finding;
import dev.vigil.source.Cancellation;
import dev.vigil.source.Resources;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Opens and edits a sample, so that the user's first file finds libclang, Z3 and our code loaded.
 */
final class WarmUp {
  private static final String SAMPLE = "warm-up.c";

  private WarmUp() {}

  /** Returns the findings after the edit, which show that every stage was reached. */
  static List<Finding> run(Clang clang, MonitorAnalysis analysis) {
    String text = Resources.text("/" + SAMPLE);
    Path folder = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath().normalize();
    Path file = folder.resolve(SAMPLE);
    try (CFile parsed = new CFile(clang, file, folder, List.of(), true)) {
      analysis.check(parsed.parse(Map.of(file, text)).program(), Cancellation.NEVER);
      String edited = text.replace("/* edit */", "a++;");
      return analysis
          .check(parsed.parse(Map.of(file, edited)).program(), Cancellation.NEVER)
          .findings();
    }
  }
}
