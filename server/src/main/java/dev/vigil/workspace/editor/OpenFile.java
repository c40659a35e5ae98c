package dev.vigil.workspace.editor;

import dev.vigil.frontend.Lowered;
import dev.vigil.report.Detail;
import dev.vigil.report.FileResult;
import dev.vigil.report.FileResult.Outcome;
import dev.vigil.source.Cancellation;
import dev.vigil.source.FileKind;
import dev.vigil.source.SourceText;
import dev.vigil.source.Texts;
import dev.vigil.workspace.Analyser;
import dev.vigil.workspace.CLanguage;
import dev.vigil.workspace.Configuration;
import dev.vigil.workspace.FileAnalysis;
import dev.vigil.workspace.Language;
import dev.vigil.workspace.Languages;
import dev.vigil.workspace.Setup;
import dev.vigil.workspace.engine.Event;
import dev.vigil.workspace.engine.Request;
import dev.vigil.workspace.link.Links;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Analyses one document again and again, keeping what its front end can reuse. For one thread at a
 * time.
 */
final class OpenFile {
  /**
   * The world as one analysis sees it.
   *
   * @param includers the open C files that include this one, if it is a header
   * @param afresh whether what was parsed before is out of date
   */
  record Snapshot(
      Configuration configuration,
      Map<Path, String> unsaved,
      List<Path> includers,
      boolean afresh,
      Request.Edit edit,
      Links links) {}

  /** What the monitors made of one text, and the work that is left. */
  record Stage(
      FileResult result, Setup setup, Optional<DeepWork> deep, Optional<Relinker.Needs> needs) {
    static Stage last(FileResult result, Setup setup) {
      return new Stage(result, setup, Optional.empty(), Optional.empty());
    }

    Event.Analysed event(long revision) {
      // Asked first, so that a result is never called complete too soon.
      boolean complete = deep.flatMap(DeepWork::next).isEmpty();
      return new Event.Analysed(
          deep.map(DeepWork::result).orElse(result),
          revision,
          complete,
          deep.map(DeepWork::waiting).orElse(List.of()),
          setup.preferences());
    }
  }

  /** What a result depends on, by what must be redone when it changes. */
  record Inputs(Set<Path> sources, Set<Path> configuration, Set<Path> build) {
    static final Inputs NONE = new Inputs(Set.of(), Set.of(), Set.of());

    Stream<Path> all() {
      return Stream.of(sources, configuration, build).flatMap(Set::stream);
    }

    boolean contains(Path path) {
      return sources.contains(path) || configuration.contains(path) || build.contains(path);
    }
  }

  private final Path file;
  private final Languages languages;
  private final Analyser analyser;

  /** What the deep analyses have read, such as grammars. They add to it from their own threads. */
  private final Set<Path> readByAnalyses = ConcurrentHashMap.newKeySet();

  private volatile Inputs inputs = Inputs.NONE;
  private @Nullable DeepWork deep;
  private @Nullable Lease lease;
  private @Nullable Language language;
  private Language.@Nullable Unit unit;

  OpenFile(Path file, Languages languages, Analyser analyser) {
    this.file = file;
    this.languages = languages;
    this.analyser = analyser;
  }

  /** Those of the last analysis, as far as it got. */
  Inputs inputs() {
    Inputs known = inputs;
    Set<Path> configuration = new HashSet<>(known.configuration());
    configuration.addAll(readByAnalyses);
    return new Inputs(known.sources(), configuration, known.build());
  }

  boolean holdsParse() {
    return unit != null;
  }

  Stage analyse(Setup setup, Snapshot snapshot, Cancellation cancellation) throws IOException {
    stopDeepWork();
    FileKind kind = FileKind.of(file);
    inputs = new Inputs(inputs.sources(), setup.inputs(), inputs.build());
    if (kind == FileKind.OTHER) {
      return Stage.last(
          FileResult.empty(file.toString(), Outcome.EXCLUDED, Analyser.UNKNOWN_KIND), setup);
    }
    if (kind.isConfiguration()) {
      return Stage.last(analyser.validate(file, setup), setup);
    }
    if (setup.excludes(file)) {
      release();
      return Stage.last(
          FileResult.empty(file.toString(), Outcome.EXCLUDED, Analyser.exclusion(setup))
              .withErrors(setup.errors()),
          setup);
    }

    if (kind == FileKind.ATTESTOR) {
      return Stage.last(checkAttestor(setup, snapshot, cancellation), setup);
    }
    SourceText source = new SourceText(file, snapshot.edit().text());
    Optional<FileResult> binary = Analyser.binary(source);
    if (binary.isPresent()) {
      return Stage.last(binary.get(), setup);
    }
    Language current = languages.of(file, setup);
    if (snapshot.afresh() || !current.equals(language)) {
      release();
    }
    try {
      if (unit == null) {
        language = current;
        unit = current.open(file, snapshot.includers());
      }
      Lowered alone = unit.parse(snapshot.unsaved(), cancellation);
      Lowered lowered =
          new Lowered(snapshot.links().around(alone.program()), alone.problems(), alone.inputs());
      Lease lent = new Lease();
      lease = lent;
      Optional<Relinker.Needs> needs =
          current instanceof CLanguage c
              ? Optional.of(
                  new Relinker.Needs(
                      file, c, c.project().programFolder(file), () -> lent.lend(alone.program())))
              : Optional.empty();
      inputs = new Inputs(lowered.inputs(), setup.inputs(), current.projectFiles(file));
      cancellation.check();
      return analyser
          .unreadable(file, setup, current, lowered)
          .map(skipped -> Stage.last(skipped, setup))
          .orElseGet(
              () ->
                  goOn(
                      analyser.begin(source, setup, current, lowered, cancellation),
                      setup,
                      snapshot,
                      lent,
                      needs));
    } catch (CancellationException e) {
      throw e;
    } catch (IOException | RuntimeException | Error e) {
      release();
      inputs = new Inputs(inputs.sources(), setup.inputs(), current.projectFiles(file));
      throw e;
    }
  }

  /** What it reads counts as its sources, so that an edit to one of them reruns it. */
  private FileResult checkAttestor(Setup setup, Snapshot snapshot, Cancellation cancellation) {
    Set<Path> read = new HashSet<>();
    Texts texts =
        path -> {
          read.add(path);
          return text(snapshot, path);
        };
    try {
      return analyser
          .attestor(new SourceText(file, snapshot.edit().text()), setup, texts, read::add)
          .check(
              snapshot.edit().exploredLine() > 0 ? Set.of(Detail.EXPLORATIONS) : Set.of(),
              cancellation);
    } finally {
      inputs = new Inputs(read, setup.inputs(), Set.of());
    }
  }

  private Stage goOn(
      FileAnalysis analysis,
      Setup setup,
      Snapshot snapshot,
      Lease lent,
      Optional<Relinker.Needs> needs) {
    if (!analysis.goesDeeper() || !snapshot.edit().deep()) {
      deep = null;
      return new Stage(analysis.result(), setup, Optional.empty(), needs);
    }
    deep = new DeepWork(analysis, lent, texts(snapshot), deep, snapshot.edit().exploredLine());
    return new Stage(deep.monitors(), setup, Optional.of(deep), needs);
  }

  private Texts texts(Snapshot snapshot) {
    return path -> {
      readByAnalyses.add(path);
      return text(snapshot, path);
    };
  }

  private static String text(Snapshot snapshot, Path path) throws IOException {
    String unsaved = snapshot.unsaved().get(path);
    return unsaved != null ? SourceText.withoutByteOrderMark(unsaved) : SourceText.read(path);
  }

  private void stopDeepWork() {
    if (deep != null) {
      deep.overtake();
    }
    if (lease != null) {
      lease.end();
    }
  }

  /** Frees the front end's memory. The next analysis starts afresh. */
  void release() {
    stopDeepWork();
    Language.Unit held = unit;
    unit = null;
    if (held != null) {
      held.close();
    }
  }
}
