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
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The examples on the pages of the monitors' rules do what they say. */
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
    check(example);
  }

  private void check(String source) throws IOException {
    Fixture.assertExpectationsHold(
        Fixture.analysis(Map.of()), Files.writeString(folder.resolve("example.c"), source));
  }

  private static String block(String page, String language) throws IOException {
    Matcher block =
        Pattern.compile("(?s)\n\n```" + language + "\n(.*?)```")
            .matcher(Files.readString(DOCS.resolve(page)));
    assertThat(block.find()).isTrue();
    return block.group(1);
  }
}
