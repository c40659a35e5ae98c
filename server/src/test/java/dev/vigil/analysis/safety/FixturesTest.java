package dev.vigil.analysis.safety;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vigil.Run;
import dev.vigil.symbolic.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A function's line ends in its verdict, and a faulty line in its rule. After a colon come all the
 * preconditions, or a part of the reason or message.
 */
class FixturesTest {
  private static final Path FOLDER =
      Path.of("src/test/resources/dev/vigil/analysis/safety").toAbsolutePath();
  private static final Pattern EXPECTATION = Pattern.compile("\\S +// ([a-z-]+)(?:: (.*))?$");

  static Stream<String> fixtures() throws IOException {
    try (Stream<Path> files = Files.list(FOLDER)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList().stream();
    }
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void verdictsAndFindingsAreAsMarked(String name) throws IOException {
    assertMarksHold(FOLDER.resolve(name));
  }

  static Stream<String> pages() {
    return Stream.concat(
        Stream.of("safety"),
        Stream.of(Fault.values())
            .filter(fault -> !fault.isLimit())
            .map(fault -> "rules/" + fault.rule())
            .distinct());
  }

  @ParameterizedTest
  @MethodSource("pages")
  void theManualsExamplesHold(String page, @TempDir Path folder) throws IOException {
    Matcher example =
        Pattern.compile("(?s)```(c|java)\n(.*?)```")
            .matcher(Files.readString(Path.of("..", "docs", page + ".md")));
    assertThat(example.find()).isTrue();
    assertMarksHold(
        Files.writeString(folder.resolve("Example." + example.group(1)), example.group(2)));
  }

  @Test
  void eachFunctionThatOneMacroDefinesGetsAVerdict(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("pair.c"),
        """
        #define PAIR(x) int get_##x(int *p) { return *p; } int no_##x(void) { return 0; }
        PAIR(size)
        """);
    assertThat(Run.json(folder, "--only", "safety", "pair.c").list("functions"))
        .extracting(verdict -> verdict.get("name").asText())
        .containsExactly("get_size", "no_size");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
    A.java | class A { void f(Object[] all) { all[0] = "x"; } }                  | arrays that it did not make accept
    A.java | class A { void f(java.util.List<String> l) { String s = l.get(0); } } | no unchecked cast
    A.java | class A { String f() { return "" + new A(); } }                     | calls back is safe
    A.java | class A { static class B { static int n = 1; } int f() { return B.n; } } | classes that it uses are initialised
    a.c    | char *getenv(const char *); int f(void) { char *s = getenv("A"); return s ? *s : 0; } | what getenv() gives stays valid
    A.java | class A { void f() { System.arraycopy(new int[1], 0, new long[1], 0, 1); } } | arrays accept what arraycopy() stores
    a.c    | int puts(const char *); void f(char *s, int i) { s[i] = 1; puts(s); } | does not overwrite the zero
    a.c    | int n = 1; int main(void) { return 1 / n; }                         | no constructor writes globals
    a.c    | void g(int *); int f(void) { int x; g(&x); return x; }              | hands out and then reads
    a.c    | int *g(int *); int f(void) { int x = 1; *g(&x) = 0; return x; }     | to an object of its own
    a.c    | int pipe(int *); int f(void) { int b[2]; pipe(b); return b[1]; } | has written what is read
    a.c    | void g(void); /*@ assigns \\nothing; */ void f(void) { g(); }        | keeps to the assigns clause
    """)
  void whatIsNotCheckedIsAnAssumption(
      String name, String code, String assumption, @TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve(name), code);
    assertThat(Run.json(folder, "--only", "safety", name).list("functions").toList().toString())
        .contains(assumption);
  }

  @Test
  void whatBrokenCodeMayHaveWrittenIsNoBug(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("a.c"), "int f(void) {\n  int x;\n  x = MISSING + 1;\n  return x;\n}\n");
    Run run = Run.json(folder, "--only", "safety", "a.c");
    assertThat(run.list("findings")).isEmpty();
    assertThat(run.list("functions"))
        .extracting(verdict -> verdict.get("verdict").asText())
        .containsExactly("unknown");
  }

  @Test
  void aRunThatEndsAtItsBudgetCanStillBeJudged(@TempDir Path folder) throws IOException {
    StringBuilder code = new StringBuilder("void g(void);\nint d[200], r;\n");
    for (int size = 60; size < 140; size += 3) {
      code.append("void f").append(size).append("(void) { d[199] = 1; g();");
      for (int i = 0; i < size; i++) {
        code.append(" r = 1 / d[").append(i).append("];");
      }
      code.append(" }\n");
    }
    Files.writeString(folder.resolve("a.c"), code);
    Files.writeString(folder.resolve("vigil.json"), "{\"budgets\": {\"steps\": 100}}");
    assertThat(Run.json(folder, "--only", "safety", "a.c").list("functions").toList().toString())
        .contains("safe-if", "unknown")
        .doesNotContain("internal error");
  }

  @Test
  void inputsLeaveOutWhatIsBehindANullPointer(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("a.c"),
        """
        struct s { int n; };
        int f(struct s *p, int k) {
          int d = 0;
          if (k) d = p->n | 1;
          return 1 / d;
        }
        """);
    assertThat(Run.json(folder, "--only", "safety", "a.c").list("findings"))
        .singleElement()
        .extracting(finding -> finding.get("inputs").toString())
        .isEqualTo("[\"p = null\",\"k = 0\"]");
  }

  private static void assertMarksHold(Path file) throws IOException {
    Run run = Run.json(file.getParent(), "--only", "safety", file.getFileName().toString());
    assertThat(run.list("problems")).isEmpty();
    List<String> lines = Files.readAllLines(file);
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      Matcher mark = EXPECTATION.matcher(lines.get(i));
      if (mark.find()) {
        expected.add(
            (i + 1) + " " + mark.group(1) + (mark.group(2) == null ? "" : ": " + mark.group(2)));
      }
    }
    List<String> actual = new ArrayList<>();
    run.list("findings").forEach(finding -> add(finding, "rule", "message", lines, actual));
    run.list("functions").forEach(verdict -> add(verdict, "verdict", "reason", lines, actual));
    assertThat(actual.stream().filter(result -> !expected.contains(result)))
        .as("unexpected")
        .isEmpty();
    assertThat(expected.stream().filter(result -> !actual.contains(result)))
        .as("missing")
        .isEmpty();
  }

  private static void add(
      JsonNode result, String kind, String text, List<String> lines, List<String> actual) {
    int line = result.get("line").asInt();
    Matcher mark = EXPECTATION.matcher(lines.get(line - 1));
    boolean isMarked = mark.find();
    if (result.has("name") && (!isMarked || !mark.group(1).matches("safe.*|bug|unknown"))) {
      return;
    }
    String words =
        isMarked && mark.group(1).equals(result.get(kind).asText()) ? mark.group(2) : "?";
    String said =
        String.join(
            "; ", result.path("preconditions").valueStream().map(JsonNode::asText).toList());
    if (said.isEmpty() && words != null) {
      said = result.path(text).asText().contains(words) ? words : result.path(text).asText();
    }
    actual.add(line + " " + result.get(kind).asText() + (words == null ? "" : ": " + said));
  }
}
