package dev.vigil.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.report.FileResult.Rated;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextReportTest {
  @TempDir Path root;

  private String print(List<Rated> findings, List<Problem> problems, boolean colour)
      throws IOException {
    StringWriter out = new StringWriter();
    TextReport.write(
        new Report(1, 2, findings, List.of(), List.of(), problems, List.of(), Conclusions.NONE),
        root,
        colour,
        false,
        out);
    return out.toString();
  }

  private List<Rated> findingOnLineTwo(String name, String source, int column, String message)
      throws IOException {
    String file = Files.writeString(root.resolve(name), source).toString();
    Location fault = new Location(file, 2, column, 2, column + 6);
    List<Finding.Step> path =
        List.of(
            new Finding.Step(Location.at(file, 1, 2), "taken", 1),
            new Finding.Step(fault, "taken again", 0));
    return List.of(
        new Rated(new Finding("id", "double-lock", fault, "f", message, path), Severity.WARNING));
  }

  @Test
  void marksTheFaultUnderTabsAndWideCharacters() throws IOException {
    assertThat(
            print(
                findingOnLineTwo("a.c", "\tlock();\r\n\t/*😀*/ lock();\r\n", 9, "twice"),
                List.of(),
                false))
        .isEqualTo(
            """
            a.c:2:9: warning: twice [double-lock]
                2 |         /*😀*/ lock();
                  |                ^~~~~~
              path through f:
                1. a.c:1:2: taken
                     | lock();
              2. a.c:2:9: taken again
                   | /*😀*/ lock();

            1 finding in 2 functions of 1 file
            """);
  }

  @Test
  void usersTextCannotSteerTheTerminal() throws IOException {
    List<Rated> findings =
        findingOnLineTwo("a\033[2J.c", "\nlock(); // \033]0;x\007 \u009b \u202e", 1, "a\nb\033c");
    assertThat(print(findings, List.of(), false))
        .doesNotContain("\033", "\007", "\u009b", "\u202e", "a\nb");
    assertThat(print(findings, List.of(), true)).contains("\033[1;35mwarning:\033[0m");
  }

  @Test
  void foldsRepeatedAndSurplusProblems() throws IOException {
    List<Problem> problems =
        IntStream.rangeClosed(1, 9)
            .mapToObj(
                line -> new Problem(Location.at("/a.c", line, 2), "error " + Math.max(line, 3)))
            .toList();
    assertThat(print(List.of(), problems, false))
        .contains("error 3 (and in 2 more places)", "error 6", "3 more problems not shown")
        .doesNotContain("error 7");
  }

  @Test
  void problemsOfManyFilesFitOnAScreenAndThoseOfTheBuildComeFirst() throws IOException {
    List<Problem> problems =
        IntStream.rangeClosed(0, 100)
            .mapToObj(
                i ->
                    new Problem(
                        Location.at(i < 100 ? "/" + i / 2 + ".c" : "/meson.build", 2, 1),
                        "error " + i + "."))
            .toList();
    assertThat(print(List.of(), problems, false))
        .containsSubsequence("error 100.", "error 0.", "error 28.", "85 more problems not shown")
        .doesNotContain("error 1.", "error 30.");
  }
}
