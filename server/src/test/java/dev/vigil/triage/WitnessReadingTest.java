package dev.vigil.triage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vigil.Project;
import dev.vigil.triage.trace.Conversion;
import dev.vigil.triage.trace.Converter;
import dev.vigil.triage.trace.Element;
import dev.vigil.triage.trace.Trace;
import dev.vigil.triage.witness.GraphmlWriter;
import dev.vigil.triage.witness.Witnesses;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each conversion makes of a witness. */
class WitnessReadingTest {
  private static final String YAML =
      """
      - entry_type: violation_sequence
        metadata: {format_version: "2.0", task: {specification: "CHECK( init(main()), LTL(G p) )"}}
        content:
          - segment:
              - waypoint: {type: branching, action: avoid, constraint: {value: "true"}, location: {file_name: a.c, line: 2}}
              - waypoint: {type: function_enter, action: follow, location: {file_name: a.c, line: 9, function: main}}
          - segment:
              - waypoint: {type: branching, action: follow, constraint: {value: false}, location: {file_name: a.c, line: 3, function: f}}
          - segment:
              - waypoint: {type: function_return, action: follow, constraint: {value: "\\\\result == 1"}, location: {file_name: a.c, line: 9, function: main}}
          - segment:
              - waypoint: {type: target, action: follow, location: {file_name: dir/a.c, line: 5, function: g}}
      """;

  @TempDir Path root;

  private Trace read(String name, String text) throws IOException {
    return new Witnesses(root).read(new Project(root).write(name, text)).getFirst();
  }

  private List<Element> elements(Conversion conversion, String witness, String... models)
      throws IOException {
    String name = witness.startsWith("<") ? "w.graphml" : "w.yml";
    return Converter.of(conversion, List.of(models)).convert(read(name, witness));
  }

  private List<String> convert(Conversion conversion, String witness, String... models)
      throws IOException {
    return elements(conversion, witness, models).stream()
        .map(element -> element.kind().label() + " " + element.text())
        .toList();
  }

  @Test
  void modelFunctionsKeepTheFirstCallAndThoseThatLeadToADescription() throws IOException {
    String witness =
        Witness.of(
            "call main",
            "call first",
            "ret first",
            "call log",
            "ret log",
            "call outer",
            "call lock",
            "code x;|note held",
            "ret lock",
            "call fine",
            "code x;|note level=\"2\" hide=\"false\" value=\"v\"",
            "ret fine",
            "ret outer",
            "call described|note of the caller",
            "ret described",
            "code end;|warning bad");
    assertThat(convert(Conversion.MODEL_FUNCTIONS, witness))
        .containsExactly("call first", "call outer", "call lock", "return lock", "return outer");
    assertThat(convert(Conversion.MODEL_FUNCTIONS, witness, "lo", "fi.e", "og$"))
        .contains("call fine")
        .doesNotContain("call log");
  }

  @Test
  void aCallThatAlsoReturnsEndsAfterItsCallee() throws IOException {
    assertThat(
            convert(
                Conversion.CALL_TREE, Witness.of("call main", "call f", "call g|ret f", "ret g")))
        .containsExactly("call f", "call g", "return g", "return f");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[x == a[i]]|x == a[i",
        "[!(a  <= b)]|a > b",
        "!(a < b == c)|a < b != c",
        "!(a<b)|!(a<b)",
        "return (x) ;|return x;"
      })
  void textIsTidied(String written, String tidy) throws IOException {
    assertThat(
            convert(Conversion.CONDITIONS, Witness.of("control condition-false|code " + written)))
        .containsExactly("assume-false " + tidy);
  }

  @Test
  void passedCasesAndEmptyEdgesAreDroppedAndADescribedEdgeCountsTwice() throws IOException {
    String yes = "control condition-true|code ";
    assertThat(
            convert(
                Conversion.CONDITIONS,
                Witness.of(
                    yes + "w != 0",
                    yes + "v != 1",
                    yes + "v != 1",
                    yes + "v == 3",
                    yes + "[1]",
                    yes + "z|note why")))
        .containsExactly("assume w != 0", "assume v == 3", "assume z", "assume z");
  }

  @Test
  void descriptionsHaveLevelsAndALengthAndADefault() throws IOException {
    String levelled = "level=\"%d\" hide=\"true\" value=\"text\"";
    assertThat(
            convert(
                Conversion.ERROR_DESCRIPTIONS,
                Witness.of(
                    "code a|warning " + levelled.formatted(1), "code b|note " + "x".repeat(129))))
        .containsExactly("note " + "x".repeat(128) + "...", "warning Property violation");
    assertThat(
            convert(
                Conversion.ERROR_DESCRIPTIONS, Witness.of("code a|note " + levelled.formatted(0))))
        .containsExactly("warning text");
  }

  @Test
  void fullKeepsEveryStatement() throws IOException {
    assertThat(
            convert(
                Conversion.FULL,
                Witness.of("call main", "code i++;", "code x = 1;", "code f(2);|call f")))
        .containsExactlyInAnyOrder(
            "statement i++;",
            "assign x = 1;",
            "call f",
            "statement f(2);",
            "warning Property violation");
  }

  @Test
  void edgesIntoASinkAreDroppedWhereverTheNodeStands() throws IOException {
    String witness =
        Witness.of("code a = 1;", "code b = 2;")
            .replace("</graph>", "<node id=\"n1\"><data key=\"sink\">false</data></node></graph>");
    assertThat(convert(Conversion.ASSIGNMENTS, witness)).containsExactly("assign b = 2;");
  }

  @Test
  void edgesBeforeANamedEntryFormAThread() throws IOException {
    String[] edges = {"code g = 0;", "call main", "code x = 1;"};
    assertThat(elements(Conversion.ASSIGNMENTS, Witness.with("specification init(main())", edges)))
        .extracting(Element::thread)
        .doesNotHaveDuplicates();
    assertThat(elements(Conversion.ASSIGNMENTS, Witness.of(edges)))
        .extracting(Element::thread)
        .containsExactly("0", "0");
  }

  @Test
  void sourcesGiveTextNotesAndThreads() throws IOException {
    new Project(root)
        .write(
            "p.c",
            """
            /* MODEL_FUNC grab takes the lock */\r
            /* EMG_ACTION {"thread": 7, "function": "irq"} */\r
            if (n < 1) {\r
            /* ASSERT must be free */\r
            check();\r
            """);
    String witness =
        Witness.with(
            "programfile p.c",
            "call main",
            "call irq",
            "call grab",
            "ret grab",
            "ret irq",
            "control condition-false|line 3",
            "line 5");
    assertThat(convert(Conversion.ERROR_DESCRIPTIONS, witness))
        .containsExactly("note takes the lock", "warning must be free");
    assertThat(convert(Conversion.CONDITIONS, witness)).containsExactly("assume-false n >= 1");
    assertThat(elements(Conversion.CALL_TREE, witness))
        .extracting(Element::thread)
        .containsOnly("7");
  }

  @Test
  void noOtherFileIsEverRead() throws IOException {
    Path other = new Project(root).write("notes.txt", "private = 1");
    assertThat(convert(Conversion.FULL, Witness.with("programfile " + other, "line 1"))).isEmpty();
    String entity =
        "<!DOCTYPE graphml [<!ENTITY e SYSTEM \"%s\">]>\n".formatted(other.toUri())
            + Witness.of("code HERE").replace("HERE", "&e;");
    assertThatThrownBy(() -> read("w.graphml", entity)).hasMessageContaining("line 4: invalid XML");
  }

  @Test
  void yamlWaypointsAreKnownByTheirPlaces() throws IOException {
    assertThat(convert(Conversion.CALL_TREE, YAML))
        .containsExactly("call f", "return f", "call g", "call target at a.c:5");
    assertThat(convert(Conversion.CONDITIONS, YAML)).containsExactly("assume-false a.c:3");
    assertThat(convert(Conversion.FULL, YAML)).contains("statement \\result == 1");
    assertThatThrownBy(() -> read("w.yml", YAML.replace("line: 3", "line: x")))
        .hasMessage("line 8: line 'x' is no number");
  }

  @Test
  void aWrittenWitnessReadsAsTheSameTrace() throws IOException {
    for (String witness :
        List.of(
            YAML,
            Witness.visiting("f", "g"),
            Witness.of(
                "call main|thread 1", "thread 2|code a < b|control condition-true|note <b>&"))) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      GraphmlWriter.write(read(witness.startsWith("<") ? "w.graphml" : "w.yml", witness), out);
      assertThat(convert(Conversion.FULL, out.toString(StandardCharsets.UTF_8)))
          .isEqualTo(convert(Conversion.FULL, witness));
    }
  }
}
