package dev.vigil.analysis.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.analysis.Budget;
import dev.vigil.frontend.Lowered;
import dev.vigil.frontend.c.CFile;
import dev.vigil.frontend.c.Clang;
import dev.vigil.report.Finding;
import dev.vigil.source.Cancellation;
import dev.vigil.workspace.Checkers;
import dev.vigil.workspace.java.JavaLanguage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Checks a source file whose faulty lines end in {@code // rule} or {@code // rule: words}. A
 * question mark follows the rule of a fault that is merely possible.
 */
final class Fixture {
  static final Path FOLDER =
      Path.of("src/test/resources/dev/vigil/analysis/monitor").toAbsolutePath();

  private static final Clang CLANG = Clang.load();
  private static final Pattern EXPECTATION =
      Pattern.compile("\\S +// ([a-z]+(?:-[a-z]+)+\\??)(?:: (.*))?$");

  private Fixture() {}

  static MonitorAnalysis analysis(Map<Path, String> checkerFiles) {
    Checkers checkers = Checkers.load(checkerFiles);
    assertThat(checkers.problems()).isEmpty();
    return checkers.analysis(Budget.DEFAULT);
  }

  static MonitorAnalysis.Result check(MonitorAnalysis analysis, Path file) throws IOException {
    if (file.toString().endsWith(".java")) {
      return new JavaLanguage(List.of()).lower(file, lowered -> check(analysis, lowered));
    }
    try (CFile unit = new CFile(CLANG, file, FOLDER, List.of("-I", FOLDER.toString()), false)) {
      return check(analysis, unit.parse(Map.of()));
    }
  }

  static void assertExpectationsHold(MonitorAnalysis analysis, Path file) throws IOException {
    MonitorAnalysis.Result result = check(analysis, file);
    assertThat(result.problems()).isEmpty();
    List<String> lines = Files.readAllLines(file);
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      Matcher expectation = EXPECTATION.matcher(lines.get(i));
      if (expectation.find()) {
        expected.add((i + 1) + " " + expectation.group(1));
      }
    }
    assertThat(result.findings())
        .map(it -> it.location().line() + " " + it.rule() + (it.doubtful() ? "?" : ""))
        .containsExactlyInAnyOrderElementsOf(expected);
    for (Finding finding : result.findings()) {
      Matcher expectation = EXPECTATION.matcher(lines.get(finding.location().line() - 1));
      if (expectation.find() && expectation.group(2) != null) {
        assertThat(finding.message()).contains(expectation.group(2));
      }
    }
  }

  private static MonitorAnalysis.Result check(MonitorAnalysis analysis, Lowered lowered) {
    assertThat(lowered.problems()).isEmpty();
    return analysis.check(lowered.program(), Cancellation.NEVER);
  }
}
