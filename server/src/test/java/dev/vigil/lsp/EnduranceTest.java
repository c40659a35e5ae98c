package dev.vigil.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.Project;
import dev.vigil.Run;
import dev.vigil.cli.Main;
import dev.vigil.protocol.FileStatus;
import dev.vigil.protocol.ResultsParams;
import dev.vigil.workspace.engine.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Long sessions with real processes and all four analyses. The properties make them longer. */
class EnduranceTest {
  private static final int STRIDE = Integer.getInteger("vigil.stride", 40);
  private static final int EDITS = Integer.getInteger("vigil.edits", 100);
  private static final int KILLS = Integer.getInteger("vigil.kills", 3);
  private static final String BASELINE = "baseline.sarif";
  private static final String SPECS = ".vigil/specs.json";
  private static final String KEYS = "(){};,*&=<>+-!/\"'#@ \nxi0";

  @TempDir Path root;
  private final Map<String, String> originals = new TreeMap<>();
  private final Map<String, String> texts = new TreeMap<>();
  private final Random random = new Random(1);

  private static String sample(String name) throws IOException {
    return Files.readString(Path.of("src/test/resources/endurance", name));
  }

  @ParameterizedTest
  @ValueSource(strings = {"all.c", "All.java"})
  void everyPrefixIsTypedInTurn(String name) throws IOException {
    String whole = sample(name);
    new Project(root).write(name, "");
    try (Editor editor = new Editor(root)) {
      ProcessHandle engine = engine(editor);
      editor.open(name, "");
      texts.put(name, "");
      for (int typed = 0; typed < whole.length(); ) {
        int next = Math.min(whole.length(), typed + 1 + random.nextInt(STRIDE));
        type(editor, name, typed, 0, whole.substring(typed, next));
        typed = next;
        assertSound(editor, name);
      }
      assertThat(engine.isAlive()).isTrue();
      assertThat(editor.summary(name)).anyMatch(it -> it.endsWith("ltl-violation"));
      assertAsWhenCold(editor);
    }
  }

  @Test
  void editsLeaveNothingBehind() throws IOException {
    try (Editor editor = new Editor(root)) {
      openFiles(editor, 10);
      ProcessHandle engine = engine(editor);
      for (int tenth = 1; tenth <= 10; tenth++) {
        long start = System.nanoTime();
        for (int i = 0; i < EDITS / 10; i++) {
          String name = edit(editor);
          if (i % 10 == 0) {
            pointAround(editor, name);
          }
        }
        texts.keySet().forEach(name -> assertSound(editor, name));
        System.out.printf(
            "%d edits: %d ms for the last tenth; front %s; engine %s%n",
            tenth * EDITS / 10,
            TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start),
            footprint(editor.process.toHandle()),
            footprint(engine));
      }
      assertThat(engine.isAlive()).isTrue();
      assertAsWhenCold(editor);
    }
  }

  @Test
  void theEngineIsKilledAtRandomMoments() throws IOException, InterruptedException {
    try (Editor editor = new Editor(root)) {
      openFiles(editor, 2);
      Map<Path, String> stored = storeMarkSpecAndBaseline(editor);
      for (int i = 0; i < KILLS; i++) {
        edit(editor);
        String callee = "find" + i;
        List<CompletableFuture<Object>> writes = new ArrayList<>();
        for (CodeAction action :
            List.of(markAction(editor, "marked" + i), specAction(editor, callee))) {
          writes.add(editor.run(action));
        }
        // Every other kill comes at once, while the files are being written.
        Thread.sleep(random.nextInt(i % 2 == 0 ? 5 : 2500));
        ProcessHandle engine = engine(editor);
        engine.destroyForcibly();
        writes.forEach(Editor::answer);
        Editor.await(() -> editor.process.children().anyMatch(it -> !it.equals(engine)));
        assertThat(root.resolve(SPECS)).content().contains('"' + callee + '"');
        editor.close("marked" + i + ".c");
        editor.close(callee + ".c");
        rewriteBaselineWhileItsEngineIsKilled();
      }
      stored.forEach((file, text) -> assertThat(file).hasContent(text));
      assertStoredFilesAreWhole();
      editor.popUps.clear();
      // A file that two kills in a row happened to hit is set aside until it is edited.
      for (String name : List.copyOf(texts.keySet())) {
        type(editor, name, 0, 0, " ");
      }
      assertAsWhenCold(editor);
    }
    for (Map.Entry<String, String> file : originals.entrySet()) {
      assertThat(root.resolve(file.getKey())).hasContent(file.getValue());
    }
  }

  /** Gives those of the files that nothing is to write again, with their texts. */
  private Map<Path, String> storeMarkSpecAndBaseline(Editor editor) throws IOException {
    Editor.answer(editor.run(markAction(editor, "markedFirst")));
    Editor.answer(editor.run(specAction(editor, "findFirst")));
    Path spec = new Project(root).write("own.spec", "vigil-spec 1\ngrab(p) { effect use(p); }\n");
    new Project(root).write("known.c", Project.FAULTY);
    Run.of(root, "check", "known.c", "--format", "sarif", "-o", BASELINE);
    Path mark = root.resolve(".vigil/marks/double-lock-markedFirst.json");
    return Map.of(spec, Files.readString(spec), mark, Files.readString(mark));
  }

  private CodeAction markAction(Editor editor, String function) {
    return offered(
        editor,
        function,
        Project.FAULTY.replace("void f(", "void " + function + "("),
        new Position(4, 0),
        "in " + function + " only");
  }

  private CodeAction specAction(Editor editor, String callee) {
    String text = "int *%s(void);\nint use(void) { return *%s(); }\n".formatted(callee, callee);
    return offered(editor, callee, text, new Position(1, 26), "(never returns null)");
  }

  /**
   * Opens a new file, and waits for that one alone, so that the kill finds the others in progress.
   */
  private CodeAction offered(Editor editor, String stem, String text, Position at, String title) {
    String name = stem + ".c";
    new Project(root).write(name, text);
    editor.open(name, text);
    Editor.answer(editor.server.results(new ResultsParams(editor.id(name))));
    return editor.offered(name, at, title);
  }

  private void rewriteBaselineWhileItsEngineIsKilled() throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(Installation.javaCommand());
    command.addAll(
        List.of(Main.class.getName(), "check", "known.c", "--no-cache", "--format", "sarif"));
    command.addAll(List.of("--baseline", BASELINE, "-o", BASELINE));
    Process check =
        new ProcessBuilder(command)
            .directory(root.toFile())
            .inheritIO()
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    Editor.await(() -> !check.isAlive() || check.children().findAny().isPresent());
    Thread.sleep(random.nextInt(1000));
    check.children().forEach(ProcessHandle::destroyForcibly);
    assertThat(check.waitFor()).as("the status with nothing but a known finding").isZero();
  }

  /** Each still does its job, and no draft is left beside it. */
  private void assertStoredFilesAreWhole() throws IOException {
    List<String> arguments = new ArrayList<>(List.of("--baseline", BASELINE, "known.c"));
    Stream.concat(Stream.of("First"), IntStream.range(0, KILLS).boxed())
        .forEach(each -> arguments.addAll(List.of("marked" + each + ".c", "find" + each + ".c")));
    Run run = Run.json(root, arguments.toArray(String[]::new));
    assertThat(run.errors()).isEmpty();
    assertThat(run.findings()).isEmpty();
    assertThat(run.list("hidden").mapToInt(it -> it.get("count").asInt()).sum())
        .isEqualTo(KILLS + 2);
    assertThat(run.list("functions").filter(it -> it.get("name").asText().equals("use")))
        .hasSize(KILLS + 1)
        .allMatch(it -> it.get("verdict").asText().equals("safe"));
    try (Stream<Path> files = Files.walk(root)) {
      assertThat(files).noneMatch(file -> file.toString().endsWith(".tmp"));
    }
  }

  private void openFiles(Editor editor, int ofEachLanguage) throws IOException {
    for (int i = 0; i < ofEachLanguage; i++) {
      originals.put("all" + i + ".c", sample("all.c"));
      originals.put("All" + i + ".java", sample("All.java").replace("All", "All" + i));
    }
    texts.putAll(originals);
    texts.forEach(new Project(root)::write);
    texts.forEach(editor::open);
  }

  /** A slip of the finger in some file, or a return to its first text. Gives the file. */
  private String edit(Editor editor) {
    String name = List.copyOf(texts.keySet()).get(random.nextInt(texts.size()));
    int length = texts.get(name).length();
    int at = random.nextInt(length - 3);
    switch (random.nextInt(3)) {
      case 0 -> type(editor, name, 0, length, originals.get(name));
      case 1 -> type(editor, name, at, 1 + random.nextInt(3), "");
      default -> type(editor, name, at, 0, "" + KEYS.charAt(random.nextInt(KEYS.length())));
    }
    return name;
  }

  private void type(Editor editor, String name, int at, int removed, String added) {
    String text = texts.get(name);
    editor.edit(name, new Range(position(text, at), position(text, at + removed)), added);
    texts.put(name, text.substring(0, at) + added + text.substring(at + removed));
  }

  private static Position position(String text, int offset) {
    String before = text.substring(0, offset);
    return new Position(
        (int) before.chars().filter(c -> c == '\n').count(), offset - before.lastIndexOf('\n') - 1);
  }

  private void pointAround(Editor editor, String name) {
    Position at = position(texts.get(name), random.nextInt(texts.get(name).length()));
    TextDocumentService service = editor.server.getTextDocumentService();
    var hover = service.hover(new HoverParams(editor.id(name), at));
    Editor.answer(
        service.codeAction(
            new CodeActionParams(
                editor.id(name), new Range(at, at), new CodeActionContext(List.of()))));
    Editor.answer(hover);
  }

  private void assertSound(Editor editor, String name) {
    String text = texts.get(name);
    List<String> shown = shown(editor, name);
    List<Range> ranges = new ArrayList<>();
    for (Diagnostic diagnostic : editor.onShow(name)) {
      ranges.add(diagnostic.getRange());
    }
    TextDocumentService service = editor.server.getTextDocumentService();
    Range all = new Range(position(text, 0), position(text, text.length()));
    Editor.answer(service.codeLens(new CodeLensParams(editor.id(name))))
        .forEach(lens -> ranges.add(lens.getRange()));
    Editor.answer(service.inlayHint(new InlayHintParams(editor.id(name), all)))
        .forEach(hint -> ranges.add(new Range(hint.getPosition(), hint.getPosition())));
    String[] lines = text.split("\n", -1);
    assertThat(ranges)
        .as(text)
        .flatExtracting(Range::getStart, Range::getEnd)
        .map(Position.class::cast)
        .allMatch(
            it -> it.getLine() < lines.length && it.getCharacter() <= lines[it.getLine()].length());
    assertThat(shown)
        .as(text)
        .noneMatch(it -> it.matches("(?s).*(internal error|crashed|analysis failed).*"));
  }

  private static List<String> shown(Editor editor, String name) {
    FileStatus status = editor.settledStatus(name);
    List<String> shown = new ArrayList<>(List.of(status.state() + " " + status.message()));
    for (Diagnostic it : editor.onShow(name)) {
      Position start = it.getRange().getStart();
      shown.add(start.getLine() + ":" + start.getCharacter() + " " + it.getMessage().get());
    }
    shown.addAll(editor.lenses(name));
    return shown;
  }

  private void assertAsWhenCold(Editor editor) throws IOException {
    try (Editor cold = new Editor(root)) {
      texts.forEach(cold::open);
      texts.forEach(
          (name, text) -> assertThat(shown(editor, name)).as(text).isEqualTo(shown(cold, name)));
    }
  }

  private static ProcessHandle engine(Editor editor) {
    return editor.process.children().findFirst().orElseThrow();
  }

  private static List<String> footprint(ProcessHandle process) throws IOException {
    Path status = Path.of("/proc", Long.toString(process.pid()), "status");
    return Files.notExists(status)
        ? List.of()
        : Files.readAllLines(status).stream()
            .filter(line -> line.startsWith("VmRSS") || line.startsWith("Threads"))
            .map(line -> line.replaceAll("\\s+", " "))
            .toList();
  }
}
