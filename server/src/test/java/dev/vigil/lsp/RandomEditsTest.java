package dev.vigil.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vigil.Project;
import dev.vigil.Run;
import dev.vigil.protocol.Results;
import dev.vigil.protocol.ResultsParams;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * After any mix of typing, undoing, opening, closing and writing, the editor agrees with a cold
 * run.
 */
class RandomEditsTest {
  private static final int ROUNDS = Integer.getInteger("vigil.rounds", 6);
  private static final int STEPS_PER_ROUND = 12;

  /** Replaces {@code removed} lines, from {@code line} on. */
  private record Change(String name, int line, int removed, List<String> added) {}

  @TempDir Path root;
  @TempDir Path cold;
  private final Map<String, List<String>> texts = new TreeMap<>();
  private final Set<String> open = new HashSet<>();
  private final Deque<Change> undo = new ArrayDeque<>();

  @ParameterizedTest
  @CsvSource({"c-cache, 1", "c-cache, 2", "java-ledger, 3"})
  void agreesWithAColdCheck(String demo, long seed) throws IOException {
    new Project(root).copyDemo(demo);
    new Project(cold).copyDemo(demo);
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(each -> each.toString().matches(".*\\.(c|h|java)")).toList()) {
        texts.put(root.relativize(file).toString(), new ArrayList<>(Files.readAllLines(file)));
      }
    }
    Random random = new Random(seed);
    int compared = 0;
    try (Editor editor = new Editor(root)) {

      for (int round = 0; round < ROUNDS; round++) {
        texts.keySet().stream()
            .filter(_ -> random.nextInt(4) > 0)
            .forEach(name -> ensureOpen(editor, name));
        for (int step = 0; step < STEPS_PER_ROUND; step++) {
          act(editor, random);
        }
        compared += compare(editor);
        while (!undo.isEmpty()) {
          apply(editor, undo.pop());
        }
        compared += compare(editor);
      }
      for (String name : texts.keySet()) {
        assertThat(
                editor
                    .publications(name)
                    .map(PublishDiagnosticsParams::getVersion)
                    .filter(Objects::nonNull)
                    .toList())
            .isSorted();
      }
    }
    assertThat(compared).isGreaterThan(ROUNDS);
  }

  private void act(Editor editor, Random random) {
    String name = List.copyOf(texts.keySet()).get(random.nextInt(texts.size()));
    List<String> lines = texts.get(name);
    // Leaving declarations alone keeps most of the code compiling, and so having findings.
    List<Integer> statements =
        IntStream.range(0, lines.size())
            .filter(i -> lines.get(i).matches("(\t|    )[^=]*;( /.*)?"))
            .boxed()
            .toList();
    int line = statements.isEmpty() ? 0 : statements.get(random.nextInt(statements.size()));
    switch (random.nextInt(9)) {
      case 0, 1 -> undo.push(apply(editor, new Change(name, line, 1, List.of())));
      case 2, 3 -> undo.push(apply(editor, new Change(name, line, 0, List.of(lines.get(line)))));
      case 4 ->
          undo.push(apply(editor, new Change(name, random.nextInt(lines.size()), 0, List.of(""))));
      case 5, 6 -> {
        if (!undo.isEmpty()) {
          apply(editor, undo.pop());
        }
      }
      case 7 -> {
        if (open.remove(name)) {
          new Project(root).write(name, text(lines));
          editor.close(name);
        }
      }
      default -> ensureOpen(editor, name);
    }
  }

  /**
   * Types into an open file, or writes a closed one behind the editor's back. Returns the inverse.
   */
  private Change apply(Editor editor, Change change) {
    List<String> lines = texts.get(change.name());
    List<String> replaced = lines.subList(change.line(), change.line() + change.removed());
    Change inverse =
        new Change(change.name(), change.line(), change.added().size(), List.copyOf(replaced));
    replaced.clear();
    lines.addAll(change.line(), change.added());
    if (open.contains(change.name())) {
      Range range =
          new Range(
              new Position(change.line(), 0), new Position(change.line() + change.removed(), 0));
      editor.edit(change.name(), range, text(change.added()));
    } else {
      new Project(root).write(change.name(), text(lines));
    }
    return inverse;
  }

  private void ensureOpen(Editor editor, String name) {
    if (open.add(name)) {
      editor.open(name, text(texts.get(name)));
    }
  }

  private static String text(List<String> lines) {
    return String.join("", lines.stream().map(line -> line + "\n").toList());
  }

  /** Returns how many findings were compared. */
  private int compare(Editor editor) {
    texts.forEach((name, lines) -> new Project(cold).write(name, text(lines)));

    Run run = Run.json(cold, texts.keySet().toArray(String[]::new));
    List<JsonNode> findings = run.list("findings").toList();
    int compared = 0;
    for (String name : texts.keySet()) {
      List<String> expected =
          findings.stream()
              .filter(finding -> open.contains(name) && finding.get("file").asText().equals(name))
              .map(RandomEditsTest::describe)
              .toList();
      assertThat(
              editor.diagnostics(name).stream()
                  .filter(each -> each.getCode() != null && !isFromAHeader(each))
                  .map(RandomEditsTest::describe))
          .as("%s, which reads%n%s", name, text(texts.get(name)))
          .containsExactlyElementsOf(expected);
      compared += expected.size();
      if (open.contains(name)) {
        compareVerdicts(editor, name, run);
      }
    }
    return compared;
  }

  /** The editor shows it at the include, and the command line in the header. */
  private static boolean isFromAHeader(Diagnostic finding) {
    return finding.getMessage().getLeft().matches("in \\w+: .*");
  }

  private void compareVerdicts(Editor editor, String name, Run run) {
    Results shown = Editor.answer(editor.server.results(new ResultsParams(editor.id(name))));
    assertThat(
            shown.functions().stream()
                .map(
                    it ->
                        (it.range().getStart().getLine() + 1)
                            + " "
                            + it.verdict()
                            + it.preconditions()))
        .as("%s, which reads%n%s", name, text(texts.get(name)))
        .containsExactlyElementsOf(
            run.list("functions")
                .filter(it -> it.get("file").asText().equals(name))
                .map(
                    it ->
                        it.get("line")
                            + " "
                            + it.get("verdict").asText()
                            + it.get("preconditions").valueStream().map(JsonNode::asText).toList())
                .toList());
  }

  private static String describe(JsonNode finding) {
    return "%s:%s %s %s %s"
        .formatted(
            finding.get("line"),
            finding.get("column"),
            finding.get("rule").asText(),
            finding.get("message").asText(),
            finding.get("trace").valueStream().map(step -> step.get("line").asInt()).toList());
  }

  private static String describe(Diagnostic diagnostic) {
    Position start = diagnostic.getRange().getStart();
    return "%s:%s %s %s %s"
        .formatted(
            start.getLine() + 1,
            start.getCharacter() + 1,
            diagnostic.getCode().get(),
            diagnostic.getMessage().getLeft(),
            diagnostic.getRelatedInformation().stream()
                .map(step -> step.getLocation().getRange().getStart().getLine() + 1)
                .toList());
  }
}
