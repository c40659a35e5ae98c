package dev.vigil.triage;

import static dev.vigil.Project.LOCK;
import static dev.vigil.Project.PRELUDE;
import static dev.vigil.Project.UNLOCK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.Project;
import dev.vigil.Run;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MarksTest {
  private static final String TWICE = LOCK + LOCK + UNLOCK;

  /** Like findings on lines 3 and 4, and another on line 5. */
  private static final String SOURCE =
      PRELUDE
          + "void f(void) {%s}\nvoid g(void) {%s}\nvoid h(void) {%s}\n"
              .formatted(TWICE, TWICE, LOCK + UNLOCK + UNLOCK);

  @TempDir Path root;

  private Path write(String name, String text) {
    return new Project(root).write(name, text);
  }

  private List<String> findings() {
    return Run.json(root).findings();
  }

  private List<String> unique() {
    return Run.of(root, "filter", "-d", "w", "--format", "json")
        .list("groups")
        .map(group -> group.get("kept").asText())
        .toList();
  }

  @Test
  void aMarkCoversLikeFindingsUntilItIsEditedOrDeleted() {
    write("src/a.c", SOURCE);
    assertThat(Run.of(root, "mark", "add", "src/a.c:3", "-n").out()).contains("It covers 2 traces");
    assertThat(findings()).hasSize(3);
    assertThat(Run.of(root, "mark", "add", "src/a.c:3", "--name", "m", "-m", "recursive").out())
        .contains("Wrote .vigil/marks/m.json", "src/a.c:4: double-lock in g");
    write("src/later.c", "\n" + SOURCE);
    assertThat(findings())
        .containsExactly("src/a.c:5 double-unlock", "src/later.c:6 double-unlock");
    assertThat(Run.json(root.resolve("src")).findings()).hasSize(2);

    Run.of(root, "mark", "edit", "m", "--scope", "function");
    assertThat(findings()).hasSize(5).doesNotContain("src/a.c:3 double-lock");
    Run.of(root, "mark", "edit", "m", "--verdict", "bug");
    assertThat(Run.of(root, "check").out()).contains("marked as a bug: recursive", "6 findings");
    Run.of(root, "mark", "delete", "m");
    assertThat(Run.of(root, "mark", "list").out()).isEqualToIgnoringNewLines("0 marks");
  }

  @Test
  void aBugOutweighsAFalsePositiveAndNoNameIsUsedTwice() {
    write("a.c", SOURCE);
    Run.of(root, "mark", "add", "a.c:3");
    Run.of(root, "mark", "add", "a.c:3", "--verdict", "bug", "--scope", "function");
    assertThat(root.resolve(".vigil/marks").toFile().list())
        .containsExactlyInAnyOrder("double-lock-f.json", "double-lock-f-2.json");
    assertThat(findings()).containsExactly("a.c:3 double-lock", "a.c:5 double-unlock");
  }

  @Test
  void aMarkOnAFindingWithOneStepStaysInItsFile() {
    String division = "int f(int x) { int d = 0; return x / d; }";
    write("a.c", division);
    write("b.c", division);
    Run.of(root, "mark", "add", "a.c:1", "--name", "m");
    assertThat(findings()).containsExactly("b.c:1 division-by-zero");
    Run.of(root, "mark", "edit", "m", "--scope", "project");
    assertThat(findings()).isEmpty();
  }

  @Test
  void aWitnessWithNoCallsHidesNoFinding() {
    write("a.c", SOURCE);
    write("w/a.graphml", Witness.visiting());
    Run.of(root, "mark", "add", "w/a.graphml");
    assertThat(unique()).isEmpty();
    assertThat(findings()).hasSize(3);
  }

  @Test
  void elementsCanBeRemovedAndAdded() {
    write("w/a.graphml", Witness.visiting("init", "lock"));
    write("w/b.graphml", Witness.visiting("setup", "lock_12"));
    write("w/c.graphml", Witness.visiting("init"));
    Run.of(root, "mark", "add", "w/a.graphml");
    assertThat(unique()).containsExactly("w/b.graphml", "w/c.graphml");
    assertThat(
            Run.of(root, "mark", "edit", "a", "--remove", "1,2", "--comparison", "include").out())
        .contains("It covers 2 traces");
    assertThat(unique()).containsExactly("w/c.graphml");
    Run.of(root, "mark", "edit", "a", "--add", "1=call setup", "--add", "1=return setup");
    assertThat(unique()).containsExactly("w/a.graphml", "w/c.graphml");
    assertThat(Run.of(root, "mark", "edit", "a", "--add", "jump x").err())
        .contains("is no element");
    assertThat(unique()).hasSize(2);
  }

  @Test
  void aMarkThatCannotBeReadIsReportedAndLeftAlone() {
    write("a.c", SOURCE);
    Path broken = write(".vigil/marks/double-lock-f.json", "{\n<<<<<<< HEAD\n");
    write(".vigil/marks/next.json", "{\"version\": 2, \"new\": true}");
    assertThat(Run.json(root).status()).isEqualTo(2);
    assertThat(Run.json(root).errors())
        .satisfiesExactly(
            first -> assertThat(first).startsWith(".vigil/marks/double-lock-f.json:2 "),
            second -> assertThat(second).contains("a later Vigil"));
    assertThat(Run.of(root, "mark", "edit", "double-lock-f", "-m", "x").status()).isEqualTo(2);
    assertThat(Run.of(root, "mark", "add", "a.c:3").status()).isZero();
    assertThat(broken).hasContent("{\n<<<<<<< HEAD\n");
    assertThat(findings()).hasSize(1);
  }

  /** Marks that users have committed must keep their meaning. */
  @Test
  void versionOneIsRead() {
    write("a.c", SOURCE);
    write(
        ".vigil/marks/Old.JSON",
        """
        \uFEFF{"version": 1, "verdict": "false positive", "options": ["notes", "warnings"],\r
         "where": [{"attribute": "file", "op": "re", "values": ["^a"]},\r
                   {"attribute": "function", "op": "ne", "values": ["g"]}],\r
         "trace": ["note 'm' is locked", "warning 'm' is locked"]}\r
        """);
    assertThat(findings()).containsExactly("a.c:4 double-lock", "a.c:5 double-unlock");
  }

  private static byte[] zip(Map<String, byte[]> members) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> member : members.entrySet()) {
        zip.putNextEntry(new ZipEntry(member.getKey()));
        zip.write(member.getValue());
      }
    }
    return bytes.toByteArray();
  }

  private static byte[] exported(String identifier, String members) throws IOException {
    return zip(
        Map.of(
            "markdata",
                "{\"mark_type\": \"unsafe\", \"identifier\": \"%s\"}"
                    .formatted(identifier)
                    .getBytes(UTF_8),
            "version-9", "{\"verdict\": \"1\", \"error_trace\": []}".getBytes(UTF_8),
            "version-10",
                ("{\"verdict\": \"3\", \"similarity\": 100, " + members + "}").getBytes(UTF_8)));
  }

  @Test
  void cvvMarksImport() throws IOException {
    write(
        "w/calls.graphml",
        Witness.of("call main", "call log", "ret log", "call probe_3", "code x;"));
    write("w/conditions.graphml", Witness.of("code [a > 0]|control condition-false"));
    write("w/other.graphml", Witness.with("Rule other", "call main", "call probe"));
    byte[] calls =
        exported(
            "../one",
            """
            "conversion_function": "call tree", "args": {"filtered_model_functions": "log,trace"},
            "attrs": [{"attr": "Rule", "value": "mutex,spin", "is_compare": true, "op": "eq"}],
            "error_trace": [{"op": "CALL", "thread": 0, "name": "probe"}, {"op": "RET", "thread": 0, "name": "probe"}]
            """);
    byte[] conditions =
        exported(
            "two",
            """
            "conversion_function": "conditions",
            "error_trace": [{"op": "ASSUME", "thread": 0, "name": false, "source": "((a > 0))"}]
            """);
    Files.write(
        root.resolve("all.zip"),
        zip(Map.of("1.zip", calls, "2.zip", conditions, "3.zip", "no zip".getBytes(UTF_8))));
    Run run = Run.of(root, "mark", "import", "all.zip");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("3.zip: not a zip file");
    assertThat(unique()).containsExactly("w/other.graphml");
    assertThat(Run.of(root, "mark", "import", "all.zip").out())
        .contains("Kept .vigil/marks/cvv-two.json");
  }
}
