package dev.vigil.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.source.Resources;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

class CheckersTest {
  static final List<String> BUILT_IN = Checkers.BUILT_IN_MONITORS;

  private static final String MONITOR =
      """
      {
        "version": 1, "name": "m",
        "specs": ["f(p) { effect go(p); }"],
        "states": ["a", "b"], "start": "a",
        "effects": {"go": "goes"},
        "transitions": [{"from": "a", "on": "go", "to": "b"},
                        {"from": "b", "on": "go", "to": "bad"}],
        "errors": {"bad": {"message": "bad"}}
      }
      """;

  @ParameterizedTest
  @FieldSource("BUILT_IN")
  void builtInMonitorFitsTheSchema(String name) {
    assertThat(problems("copy.monitor.json", Resources.text("/monitors/" + name + ".monitor.json")))
        .isEmpty();
  }

  @Test
  void monitorBringsItsRuleHoweverItWasSaved() {
    Checkers checkers =
        Checkers.load(Map.of(Path.of("M.Monitor.JSON"), "\uFEFF" + MONITOR.replace("\n", "\r\n")));
    assertThat(checkers.problems()).isEmpty();
    assertThat(checkers.rules()).contains("bad", "double-lock");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      "start": "a"     | "start": "z"     | 4: 'z' is not a state; the states are a, b
      "to": "bad"      | "to": "worse"    | 7: 'worse' is not a state
      "b", "on": "go"  | "b", "on": "run" | 7: 'run' is not among the monitor's effects
      "from": "b"      | "from": "a"      | 7: 'a' already has a transition on 'go'
      go(p);           | og(p);           | 3: no monitor listens to the effect 'og'
      go(p);           | go(q);           | 3: 'q' is not a parameter
      "version": 1     | "version": 2     | 2:
      "effects"        | effects          | 5: invalid JSON
      """)
  void mistakeInAMonitorIsPlaced(String right, String wrong, String expected) {
    assertThat(problems("m.monitor.json", MONITOR.replace(right, wrong)))
        .singleElement()
        .asString()
        .startsWith(expected);
  }

  @Test
  void otherToolsSpecFilesAreIgnoredButOursNeedTheirVersion() {
    assertThat(problems("tool.spec", "Name: tool\nVersion: %{version}\n%build\nmake\n")).isEmpty();
    assertThat(problems("ours.spec", "f(p) { effect free(q) }"))
        .containsExactly("1: a spec file starts with the line 'vigil-spec 1'");
  }

  private static List<String> problems(String name, String text) {
    return Checkers.load(Map.of(Path.of(name), text)).problems().stream()
        .map(problem -> problem.location().line() + ": " + problem.message())
        .toList();
  }
}
