package dev.vigil.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.Project;
import dev.vigil.Run;
import dev.vigil.workspace.engine.EngineProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DemoTest {
  private static final Pattern EXPECTATION = Pattern.compile("/[*/] expect ([a-z-]+)");

  @ParameterizedTest
  @ValueSource(strings = {"c-cache", "java-ledger", "shapes"})
  void findsExactlyTheMarkedFaults(String name) throws IOException {
    Path demo = Project.demo(name);
    Run run = Run.json(EngineProcess::start, demo);
    assertThat(run.findings()).isNotEmpty().isEqualTo(expected(demo));
    assertThat(run.list("problems")).isEmpty();
    assertThat(run.status()).isEqualTo(1);
  }

  private static List<String> expected(Path demo) throws IOException {
    List<String> expected = new ArrayList<>();
    try (Stream<Path> files = Files.walk(demo)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        List<String> lines = Files.readAllLines(file);
        for (int i = 0; i < lines.size(); i++) {
          Matcher mark = EXPECTATION.matcher(lines.get(i));
          if (mark.find()) {
            expected.add(demo.relativize(file) + ":" + (i + 1) + " " + mark.group(1));
          }
        }
      }
    }
    return expected;
  }
}
