package dev.vigil.cli;

import static dev.vigil.Project.FAULTY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.Project;
import dev.vigil.Run;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  @TempDir Path root;

  private Run check(String settings, String... sources) {
    Project project = new Project(root);
    project.write("vigil.json", settings.replace('\'', '"'));
    List.of(sources).forEach(name -> project.write(name, FAULTY));
    return Run.json(root);
  }

  @Test
  void setsSeveritiesAndTurnsRulesOff() {
    assertThat(check("\uFEFF{'rules':\r\n{'double-lock': 'hint'}}", "a.c").list("findings"))
        .map(finding -> finding.get("severity").asText())
        .containsExactly("hint");
    assertThat(check("{'version': 1, 'rules': {'double-lock': 'off'}}").status()).isZero();
  }

  @Test
  void possibleFaultsAreWarningsOnRequestAndNeverLeaveAFunctionSafe() {
    new Project(root)
        .write(
            "a.c",
            """
            void free(void *);
            struct job { int done, again; };
            void finish(struct job *job, char *text) {
              if (job->done) free(text);
              if (job->again) free(text);
            }
            """);
    Run quiet = check("{}");
    assertThat(quiet.findings()).isEmpty();
    assertThat(quiet.list("functions"))
        .map(verdict -> verdict.get("verdict").asText())
        .containsExactly("unknown");
    assertThat(check("{'findings': 'possible'}").list("findings"))
        .map(finding -> finding.get("rule").asText() + " " + finding.get("severity").asText())
        .containsExactly("double-free warning");
  }

  @Test
  void theNearestFileAppliesWhereverVigilStarts() {
    new Project(root).write("loud/vigil.json", "{}");
    assertThat(check("{'rules': {'double-lock': 'off'}}", "quiet/a.c", "loud/a.c").findings())
        .containsExactly("loud/a.c:5 double-lock");
    assertThat(Run.json(root.resolve("quiet")).status()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "gen, a.c x/y/c.c",
    "/gen/, a.c x/gen/b.c x/y/c.c",
    "./x, a.c gen/b.c",
    "**/b.c, a.c x/y/c.c",
    "x/**/*.c, a.c gen/b.c",
    "x\\\\y, a.c gen/b.c x/gen/b.c"
  })
  void excludesByGlob(String glob, String left) {
    Run run = check("{'exclude': ['" + glob + "']}", "a.c", "gen/b.c", "x/gen/b.c", "x/y/c.c");
    assertThat(run.list("findings"))
        .map(finding -> finding.get("file").asText())
        .containsExactly(left.split(" "));
  }

  @Test
  void saysSoIfEverythingIsExcluded() {
    Run run = check("{'exclude': ['*.c']}", "a.c");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("every input is excluded by");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "'version': 2, 'future': true | a newer Vigil",
        "'rule': {} | unknown member 'rule'",
        "'rules': {'double-lok': 'off'} | no monitor has a rule 'double-lok'",
        "'rules': {'double-lock': 'loud'} | warning",
        "'exclude': ['[a'] | not a glob",
        "'c': {'flags': ['DON']} | not a flag",
        "'c': {'compileCommands': 'nowhere'} | does not exist",
        "'budgets': {'seconds': 0} | minimum"
      })
  void placesErrors(String member, String message) {
    Run run = check("{\n" + member + "\n}", "a.c");
    assertThat(run.errors())
        .singleElement()
        .asString()
        .startsWith("vigil.json:2 ")
        .contains(message);
    assertThat(run.status()).isEqualTo(2);
  }

  @Test
  void reportsABudgetThatWasHit() {
    assertThat(check("{'budgets': {'steps': 1}}", "a.c").list("problems")).isNotEmpty();
  }
}
