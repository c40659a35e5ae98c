package dev.vigil.triage;

import static dev.vigil.Project.FAULTY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.Project;
import dev.vigil.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilterCommandTest {
  @TempDir Path root;

  private void write(String name, String text) {
    new Project(root).write(name, text);
  }

  private Run filter(String... options) {
    return Run.of(
        root,
        Stream.concat(Stream.of("filter", "-d", "w", "--format", "json"), Stream.of(options))
            .toArray(String[]::new));
  }

  private List<String> groups(String... options) {
    return filter(options)
        .list("groups")
        .map(group -> group.get("kept").asText().replaceAll("#.*", "#") + " " + group.get("count"))
        .toList();
  }

  @Test
  void keepsTheFirstOfEachGroupAndWritesNothing() throws IOException {
    write("w/witness.2.graphml", Witness.visiting("g"));
    write("w/witness.10.graphml", "\uFEFF" + Witness.visiting("g").replace("\n", "\r\n"));
    write("w/witness.graphml", Witness.visiting("f", "g"));
    write("w/task.yml", "format_version: '2.0'");
    write("w/other.json", "{}");
    assertThat(groups()).containsExactly("w/witness.graphml 1", "w/witness.10.graphml 2");
    assertThat(groups("--comparison", "include", "--conversion", "call_tree"))
        .containsExactly("w/witness.graphml 3");
    assertThat(groups("--comparison", "skip")).hasSize(3);
    assertThat(groups("--comparison", "do not filter")).hasSize(3);
    assertThat(Run.of(root, "filter", "--directory=w").out())
        .contains("Unique witness 'w/witness.10.graphml' (2 traces)", "3 traces -> 2 unique");
    try (Stream<Path> files = Files.walk(root)) {
      assertThat(files.filter(Files::isRegularFile)).hasSize(5);
    }
  }

  @Test
  void aBrokenWitnessIsNamedAndTheRestGoOn() {
    String good = Witness.visiting("f");
    write("w/a.graphml", good.substring(0, good.indexOf("</graph>")));
    write("w/b.graphml", good.replace("violation_", "correctness_"));
    write("w/c.graphml", good.replace("xmlns\"", "xmlns/graphml\""));
    write("w/d.graphml", Witness.of("code "));
    write("w/e.yml", "- entry_type: invariant_set");
    write("w/f\033[2J.graphml", "");
    write("w/g.graphml", good);
    Run run = filter();
    assertThat(run.status()).isZero();
    assertThat(run.skipped())
        .zipSatisfy(
            List.of(
                "invalid XML",
                "correctness_witness",
                "namespace",
                "line 3: an edge's sourcecode",
                "invariant_set",
                "invalid XML"),
            (reason, cause) -> assertThat(reason).contains(cause));
    assertThat(groups()).containsExactly("w/g.graphml 1");
    assertThat(Run.of(root, "filter", "-d", "w").out()).doesNotContain("\033");
  }

  @Test
  void wrongUsageIsAnError() {
    assertThat(filter().err()).contains("no such file or folder");
    write("w/witness.graphml", Witness.visiting("f"));
    for (String option :
        List.of(
            "--conversion=calls",
            "--comparison=same",
            "--similarity=101",
            "--additional-model-functions=(")) {
      assertThat(filter(option).status()).as(option).isEqualTo(2);
    }
  }

  @Test
  void ownFindingsMergeOnlyWithThemselves() {
    write("a.c", FAULTY);
    write("b.c", FAULTY);
    Run.of(root, "check", "--witnesses", "w");
    assertThat(groups()).hasSize(2);
    write("x/1.json", Run.json(root).out());
    write("x/2.sarif", Run.of(root, "check", "--format", "sarif").out());
    assertThat(Run.of(root, "filter", "-d", "x").out())
        .contains("(2 traces): double-lock in f", "4 traces -> 2 unique");
    assertThat(Run.of(root, "witness", "a.c:5").out())
        .contains("<data key=\"warning\">'m' is locked</data>", "<data key=\"startline\">5</data>");
  }
}
