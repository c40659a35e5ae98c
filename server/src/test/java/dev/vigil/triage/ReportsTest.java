package dev.vigil.triage;

import static dev.vigil.Project.FAULTY;
import static dev.vigil.Project.LOCK;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vigil.Project;
import dev.vigil.Run;
import dev.vigil.source.JsonFile;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The SARIF and HTML reports of a project with every kind of result, and awkward text in each. */
class ReportsTest {
  private static final String MARKUP = "<img src=x> [a](b) {0} \033[2J";
  private static final String NAME = "<b>\"a:b\" é#\033.c";

  @TempDir Path root;

  @BeforeEach
  void writeProject() throws IOException {
    Project project = new Project(root);
    project.copyDemo("c-cache");
    project.write(
        NAME,
        FAULTY.replace(LOCK, LOCK + " // " + MARKUP).replace(" m;", " m, n;").replace("&m", "&n"));
    project.write(
        "suppressed.c", FAULTY.replace(LOCK, LOCK + "// vigil-ignore double-lock: " + MARKUP));
    project.write("skipped.c", "}}} not C");
    project.write(".vigil/marks/broken.json", "{");
    Run.of(root, "mark", "add", NAME + ":5", "--verdict", "bug", "-m", MARKUP);
  }

  @Test
  void sarifFitsTheOfficialSchema() {
    Run.of(root, "check", "src", "--format", "sarif", "-o", "base.sarif");
    String sarif =
        Run.of(
                root,
                "check",
                ".",
                NAME,
                "suppressed.c",
                "skipped.c",
                "--format",
                "sarif",
                "--baseline",
                "base.sarif")
            .out();
    JsonFile log = JsonFile.parse(Path.of("out"), sarif, "/schema/sarif-schema-2.1.0.json");
    assertThat(log.problems()).isEmpty();

    JsonNode first = log.root().at("/runs/0/results/0");
    assertThat(first.at("/locations/0/physicalLocation/artifactLocation/uri").asText())
        .isEqualTo("%3Cb%3E%22a%3Ab%22%20%C3%A9%23%1B.c");
    assertThat(first.at("/codeFlows/0/threadFlows/0/locations").findValuesAsText("startLine"))
        .containsExactly("4", "5");
    assertThat(log.root().findValuesAsText("baselineState")).contains("new", "unchanged");
    assertThat(sarif).contains("\"kind\" : \"inSource\"", "\"id\" : \"skipped\"");
  }

  @Test
  void htmlHasEverySectionAndShowsTextAsText() {
    String html =
        Run.of(root, "check", ".", NAME, "suppressed.c", "skipped.c", "--format", "html").out();
    assertThat(html)
        .contains(
            "id=\"Errors\"",
            "id=\"Findings\"",
            "id=\"Dismissed\"",
            "id=\"Verdicts\"",
            "id=\"Coverage\"")
        .contains(
            "marked as a bug: &lt;img src=x&gt;",
            "// &lt;img src=x&gt;",
            "&lt;b&gt;&quot;a:b",
            "skipped: no function")
        .doesNotContain("<img", "<b>\"", "\033");
    assertThat(Run.of(root, "check", NAME).out()).contains("<img src=x>").doesNotContain("\033");
  }
}
