package dev.vigil.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class JsonFileTest {
  private static final Path FILE = Path.of("/a.json");

  private static List<String> problems(String text) {
    return JsonFile.parse(FILE, text, "/dev/vigil/source/sample.schema.json").problems().stream()
        .map(p -> p.location().line() + ":" + p.location().column() + " " + p.message())
        .toList();
  }

  @Test
  void acceptsByteOrderMarkAndCrlf() {
    assertThat(problems("\uFEFF{\r\n\"name\": \"x\"\r\n}")).isEmpty();
  }

  @Test
  void placesSchemaErrorsOnTheValue() {
    assertThat(problems("{\"name\": \"x\",\n \"sizes\": [1, \"2\"],\n \"nme\": {}}"))
        .containsExactly(
            "2:15 sizes/1: string found, integer expected", "3:2 unknown member 'nme'");
  }

  @Test
  void reportsSyntaxErrorsWithoutParserInternals() {
    for (String text :
        List.of("{\n\"a\": [1", "{\n// no\n}", "{}\n{}", "{\"a\":1,\n\"a\":2}", "[\n}")) {
      assertThat(problems(text))
          .singleElement()
          .asString()
          .startsWith("2:")
          .doesNotContain("`", "Feature");
    }
    assertThat(problems(" ")).singleElement().asString().contains("empty");
  }

  @Test
  void locatesPointers() {
    JsonFile json = JsonFile.parse(FILE, "[{\"a\": \"é\\n\"},\n {\"b/c\": 12}]");
    assertThat(json.location("/0/a")).isEqualTo(new Location("/a.json", 1, 8, 1, 13));
    assertThat(json.location("/1/b~1c")).isEqualTo(new Location("/a.json", 2, 10, 2, 12));
    assertThat(json.location("/1/absent")).isEqualTo(new Location("/a.json", 2, 2, 2, 3));
  }
}
