package dev.vigil.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.Project;
import dev.vigil.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GenerateCommandTest {
  private static final String SOURCE =
      """
      int *find(void);
      static void
      put(int *p) { *p = 1; }
      int use(void) {
        int sum = 0;
        for (int i = 0; i < 100; i++) sum += 2;
        put(&sum);
        return *find();
      }
      """;

  @TempDir Path root;
  private Path file;

  @BeforeEach
  void writeTheSource() {
    file = new Project(root).write("a.c", SOURCE);
  }

  private Run generate(String arguments) {
    return Run.of(root, ("generate " + arguments).split(" "));
  }

  private String verdictOfUse(String... arguments) {
    Run run = Run.json(root, arguments);
    assertThat(run.status()).as(run.out()).isZero();
    return run.list("functions").toList().getLast().get("verdict").asText();
  }

  @Test
  void printsCommentsAndChangesNothingUnlessAsked() throws IOException {
    assertThat(generate("specs").out()).contains("a.c:3: put\n/*@ requires \\valid(p);");
    assertThat(generate("invariants").out()).contains("a.c:6: use\n", "sum == 2 * i");
    assertThat(Files.readString(file)).isEqualTo(SOURCE);
  }

  @ParameterizedTest
  @CsvSource({"specs, */\\nstatic void", "invariants, */\\n  for ("})
  void insertsEachCommentOnce(String kind, String after) throws IOException {
    assertThat(generate(kind + " --write").status()).isZero();
    String once = Files.readString(file);
    assertThat(once).contains(after.translateEscapes());
    assertThat(generate(kind + " --write")).isEqualTo(new Run(0, "", ""));
    assertThat(Files.readString(file)).isEqualTo(once);
    assertThat(verdictOfUse()).isEqualTo("safe-if");
  }

  @Test
  void aChosenCandidateGoesIntoEitherKindOfSpecFile() {
    assertThat(generate("candidates").out()).startsWith("find=1  never returns null\n");
    assertThat(generate("candidates --choose find=1 --format json -o lib/f.json").status())
        .isZero();
    assertThat(verdictOfUse()).isEqualTo("safe-if");
    assertThat(verdictOfUse("--specs-path", "lib/f.json")).isEqualTo("safe");
    assertThat(generate("candidates --choose find=1 -o f.spec").status()).isZero();
    assertThat(verdictOfUse()).isEqualTo("safe");
  }

  @ParameterizedTest
  @CsvSource({
    "specs -o a.json, needs --format",
    "specs --format json -o a.c, not the name of",
    "specs --format json -o vigil.json, not the name of",
    "specs --format spec --write, is for comments",
    "specs --format json -o broken.json, broken.json:2: ",
    "candidates --choose find=99, no candidate 99",
    "tests missing.c, no such file"
  })
  void saysWhatIsWrong(String arguments, String complaint) throws IOException {
    Path broken = new Project(root).write("broken.json", "{\n,}");
    Run run = generate(arguments);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(complaint);
    assertThat(Files.readString(file)).isEqualTo(SOURCE);
    assertThat(Files.readString(broken)).isEqualTo("{\n,}");
  }
}
