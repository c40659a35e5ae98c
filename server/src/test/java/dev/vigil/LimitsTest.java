package dev.vigil;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vigil.triage.witness.Witnesses;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Broken and outsize input. What brings an engine down is in {@code RecoveryTest}. */
class LimitsTest {
  private static final String NESTED = "(".repeat(200_000) + "1" + ")".repeat(200_000);

  @TempDir Path root;

  private Run check(String name, String text) {
    new Project(root).write(name, text);
    return Run.json(root, name);
  }

  private static List<String> problems(Run run) {
    return run.list("problems")
        .map(it -> it.get("line") + " " + it.get("message").asText())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "int g(int a {return a;}",
        "int g(int a\n{\n}",
        "int g( {}",
        "int g(int a, {}",
        "int g(int a",
        "int g(int a // more"
      })
  void aHeaderWithoutItsParenthesisCostsNoOtherFunction(String broken) {
    Run run =
        check(
            "a.c",
            Project.PRELUDE + broken + "\n\n" + Project.FAULTY.substring(Project.PRELUDE.length()));
    assertThat(run.findings()).singleElement().asString().endsWith("double-lock");
    assertThat(problems(run)).anyMatch(it -> it.endsWith("expected ')'"));
    assertThat(run.list("functions").filter(it -> it.get("name").asText().equals("g")))
        .allMatch(it -> it.get("verdict").asText().equals("unknown"));
  }

  @Test
  void nestedParentheses() {
    assertThat(problems(check("a.c", "int f(void) { return " + NESTED + "; }")))
        .contains("1 bracket nesting level exceeded maximum of 256");
  }

  @Test
  void aHeaderThatIncludesItselfTwice() {
    new Project(root).write("a.h", "#include \"a.h\"\n".repeat(2));
    assertThat(problems(check("a.c", "#include \"a.h\"\n" + Project.CLEAN)))
        .anyMatch(it -> it.contains("nested too deeply"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.c", "A.java"})
  void aBinaryFile(String name) throws IOException {
    byte[] bytes = new byte[1 << 20];
    new Random(1).nextBytes(bytes);
    Files.write(root.resolve(name), bytes);
    assertThat(Run.json(root, name).skipped())
        .containsExactly(name + ": it is binary, or UTF-16 instead of UTF-8");
  }

  @Test
  void aNestedSpec() {
    new Project(root).write("a.spec", "vigil-spec 1\ng () { requires " + NESTED + "; }");
    assertThat(check("a.c", Project.CLEAN).errors())
        .singleElement()
        .asString()
        .startsWith("a.spec:2 ");
  }

  @Test
  void aLongFormula() {
    assertThat(
            check("a.c", "//@ ltl " + "F ".repeat(200_000) + "{terminated};\nvoid f(void) {}")
                .errors())
        .containsExactly("a.c:1 a formula may have at most 60 operators");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.c", "A.java"})
  void aHugeFile(String name) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(root.resolve(name).toFile(), "rw")) {
      file.setLength(3L << 30);
    }
    assertThat(Run.json(root, name).skipped())
        .containsExactly(name + ": it is larger than 128 MiB, the limit for a source file");
  }

  @Test
  void aLongSum() {
    Run run =
        check("A.java", "class A { int f(int x) { return x" + " + x".repeat(200_000) + "; } }");
    assertThat(run.list("functions").map(it -> it.get("verdict").asText())).containsExactly("safe");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"class A { %s int f() { return 0; } }", "class A { int f() { %s return 0; } }"})
  void aStringThatDoublesFortyTimes(String around) {
    StringBuilder constants = new StringBuilder("final String s0 = \"xy\";");
    for (int i = 0; i < 40; i++) {
      constants.append("final String s%d = s%d + s%d;".formatted(i + 1, i, i));
    }
    Run run = check("A.java", around.formatted(constants));
    assertThat(run.skipped()).isEmpty();
    assertThat(run.list("functions").map(it -> it.get("name").asText())).contains("A.f");
  }

  @ParameterizedTest
  @CsvSource({
    "w.graphml.gz, <graphml>, <a/>, 1001, invalid XML",
    "w.yml.gz, '', '- a', 51, invalid YAML"
  })
  void aWitnessThatUnpacksPastTheLimit(
      String name, String head, String item, int millions, String cause) throws IOException {
    byte[] million = gzip((item + " ".repeat(999 - item.length()) + "\n").repeat(1000));
    try (OutputStream out = Files.newOutputStream(root.resolve(name))) {
      out.write(gzip(head));
      for (int i = 0; i < millions; i++) {
        out.write(million);
      }
    }
    assertThatThrownBy(() -> new Witnesses(root).read(root.resolve(name)))
        .hasMessageContainingAll(cause, "limit");
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
