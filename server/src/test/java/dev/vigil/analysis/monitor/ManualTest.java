package dev.vigil.analysis.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.workspace.Checkers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The examples of the manual do what it says. */
class ManualTest {
  private static final Path DOCS = Path.of("..", "docs");

  @TempDir Path folder;

  static Set<String> rules() {
    return Checkers.load(Map.of()).rules();
  }

  @ParameterizedTest
  @MethodSource("rules")
  void eachRuleHasAPageWithAnExample(String rule) throws IOException {
    String example = block("rules/" + rule + ".md", "c");
    assertThat(example).contains("// " + rule);
    check(example, Map.of());
  }

  @Test
  void monitor() throws IOException {
    check(
        block("monitors.md", "c"), Map.of(Path.of("w.monitor.json"), block("monitors.md", "json")));
  }

  @Test
  void specs() throws IOException {
    check(block("specs.md", "c"), Map.of(Path.of("bus.spec"), block("specs.md", "")));
  }

  private void check(String source, Map<Path, String> checkerFiles) throws IOException {
    Fixture.assertExpectationsHold(
        Fixture.analysis(checkerFiles), Files.writeString(folder.resolve("example.c"), source));
  }

  private static String block(String page, String language) throws IOException {
    Matcher block =
        Pattern.compile("(?s)\n\n```" + language + "\n(.*?)```")
            .matcher(Files.readString(DOCS.resolve(page)));
    assertThat(block.find()).isTrue();
    return block.group(1);
  }
}
