package dev.vigil.analysis.shape;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vigil.Project;
import dev.vigil.Run;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommentsTest {
  /** "Violated" is confirmed, and "doubtful" is not. Memory is safe unless a function says so. */
  private static final Pattern VERDICT =
      Pattern.compile("// (satisfied|violated|doubtful|unknown)$");

  private static final Pattern FAULT = Pattern.compile("// expect ([a-z-]+)");

  @TempDir Path root;

  @ParameterizedTest
  @ValueSource(strings = {"Lists.java", "Trees.java", "lists.c"})
  void givesTheVerdictsBesideTheFormulas(String name) throws IOException {
    String text;
    try (InputStream in = getClass().getResourceAsStream("/shapes/" + name)) {
      text = new String(in.readAllBytes(), UTF_8);
    }
    Run run = check(name, text);
    assertThat(run.errors()).isEmpty();
    assertThat(
            run.list("properties")
                .filter(
                    it ->
                        !(it.get("formula").asText() + verdict(it)).equals("memory-safesatisfied"))
                .map(it -> name + ":" + it.get("line") + " " + verdict(it)))
        .containsExactlyElementsOf(marked(name, text, VERDICT));
    assertThat(run.findings().stream().filter(finding -> !finding.endsWith("ltl-violation")))
        .containsExactlyElementsOf(marked(name, text, FAULT));
  }

  @Test
  void saysWhatIsWrongAndWithWhichInput() {
    Run run =
        checkCell(
            "G ({terminated} -> {L(SLL)})", "if (a != null && a.next != null) a.next.next = a;");
    JsonNode finding = run.list("findings").findFirst().orElseThrow();
    assertThat(finding.get("message").asText())
        .endsWith("the heap is not a singly linked list: the links run in a cycle, #1 → #2 → #1");
    assertThat(finding.get("inputs").toString())
        .contains("a = #1", "#1.next = #2", "#2.next = null");
    assertThat(finding.get("trace").toString()).contains("#2.next = #1");
    assertThat(finding.get("severity").asText()).isEqualTo("error");
    assertThat(run.list("properties").findFirst().orElseThrow().get("assumptions").toString())
        .contains("a is null or a singly linked list (next)");
  }

  @Test
  void onlyWarnsOfWhatItCannotConfirm() {
    Run run = checkCell("G !{lost}", "int n = 4; if (a != null && n * n == 15) a.next = null;");
    JsonNode finding = run.list("findings").findFirst().orElseThrow();
    assertThat(finding.get("severity").asText()).isEqualTo("warning");
    assertThat(finding.get("message").asText()).contains("may be spurious");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          G ({terminated} -> {L(SLL)}   # 36 # expected ')'
          G {sorted}                    # 12 # unknown atom 'sorted'
          G {b == null}                 # 12 # has no variable 'b'
          F {a.nxt == null}             # 12 # 'nxt' is no field
          G {isReachable(a,a,[value])}  # 12 # 'value' is no field
          G {L(DLL)}                    # 12 # there is no shape 'DLL' here, only SLL
          G {btree}                     # 12 # needs an indexed grammar
          G terminated                  # 11 # expected an atom in braces
          assume a: DLL                 # 16 # name the fields
          assume b: nonempty            # 16 # 'b' is no pointer
          assume a: round               # 19 # expected SLL, DLL, BT
          """)
  void placesEachMistake(String clause, int column, String message) {
    Run run = checkCell(clause, "");
    assertThat(run.list("errors"))
        .singleElement()
        .satisfies(
            error -> {
              assertThat(error.get("line") + ":" + error.get("column")).isEqualTo("2:" + column);
              assertThat(error.get("message").asText()).contains(message);
            });
    assertThat(run.list("properties").map(CommentsTest::verdict).findFirst()).hasValue("unknown");
    assertThat(run.status()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({
    "{terminated} -> {a == null}, true",
    "F (X {terminated} -> {a == null}), true",
    "G ({terminated} -> {L(SLL)}), false",
    "X ({a == a}), false"
  })
  void saysWhenAFormulaSaysNothing(String formula, boolean isEmpty) {
    JsonNode property =
        checkCell(formula, "a = a; a = a;").list("properties").findFirst().orElseThrow();
    assertThat(verdict(property)).isEqualTo("satisfied");
    assertThat(property.get("reason").asText().contains("settled in the first state"))
        .isEqualTo(isEmpty);
  }

  @Test
  void saysHowToRuleOutAnEmptyList() {
    assertThat(checkCell("G {L(SLL)}", "a = a.next;").out())
        .contains("add 'ltl assume a: nonempty;'");
  }

  @Test
  void refusesAFormulaWithTooManyCases() {
    String formula =
        IntStream.range(0, 24).mapToObj(i -> "G {a == " + i + "}").collect(joining(" | "));
    assertThat(checkCell(formula, "").errors())
        .singleElement()
        .asString()
        .contains("too many cases");
  }

  @Test
  void leavesOtherFunctionsAlone() {
    Run run =
        check("Cell.java", "class Cell { Cell next; Cell f(Cell a) { return a.next.next; } }");
    assertThat(run.list("properties")).isEmpty();
    assertThat(run.findings()).isEmpty();
  }

  private Run checkCell(String clause, String body) {
    return check(
        "Cell.java",
        "class Cell { Cell next; int value;\n//@ ltl %s;\nstatic void f(Cell a) { %s }\n}\n"
            .formatted(clause, body));
  }

  private Run check(String name, String text) {
    new Project(root).write(name, text);
    return Run.json(root, "--only", "shape");
  }

  private static String verdict(JsonNode property) {
    String verdict = property.get("verdict").asText();
    return verdict.equals("violated") && !property.get("confirmed").asBoolean()
        ? "doubtful"
        : verdict;
  }

  private static List<String> marked(String name, String text, Pattern mark) {
    List<String> expected = new ArrayList<>();
    List<String> lines = text.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      Matcher found = mark.matcher(lines.get(i));
      if (found.find()) {
        expected.add(name + ":" + (i + 1) + " " + found.group(1));
      }
    }
    return expected;
  }
}
