package dev.vigil.workspace;

import dev.vigil.frontend.Lowered;
import dev.vigil.report.FileResult;
import dev.vigil.report.FileResult.Outcome;
import dev.vigil.source.Cancellation;
import dev.vigil.source.FileKind;
import dev.vigil.source.SourceText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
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
      boolean afresh) {}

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
  private Inputs inputs = Inputs.NONE;
  private @Nullable Language language;
  private Language.@Nullable Unit unit;

  OpenFile(Path file, Languages languages, Analyser analyser) {
    this.file = file;
    this.languages = languages;
    this.analyser = analyser;
  }

  /** Those of the last analysis, as far as it got. */
  Inputs inputs() {
    return inputs;
  }

  boolean holdsParse() {
    return unit != null;
  }

  FileResult analyse(Setup setup, Snapshot snapshot, Cancellation cancellation) throws IOException {
    FileKind kind = FileKind.of(file);
    inputs = new Inputs(inputs.sources(), setup.inputs(), inputs.build());
    if (kind == FileKind.OTHER) {
      return FileResult.empty(file.toString(), Outcome.EXCLUDED, Analyser.UNKNOWN_KIND);
    }
    if (kind.isConfiguration()) {
      return analyser.validate(file, setup);
    }
    if (setup.excludes(file)) {
      release();
      return FileResult.empty(file.toString(), Outcome.EXCLUDED, Analyser.exclusion(setup))
          .withErrors(setup.errors());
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
      Lowered lowered = unit.parse(snapshot.unsaved(), cancellation);
      inputs = new Inputs(lowered.inputs(), setup.inputs(), current.projectFiles(file));
      cancellation.check();
      SourceText source = new SourceText(file, snapshot.unsaved().getOrDefault(file, ""));
      return analyser
          .unreadable(file, setup, current, lowered)
          .orElseGet(() -> analyser.begin(source, setup, current, lowered, cancellation).result());
    } catch (CancellationException e) {
      throw e;
    } catch (IOException | RuntimeException | Error e) {
      release();
      inputs = new Inputs(inputs.sources(), setup.inputs(), current.projectFiles(file));
      throw e;
    }
  }

  /** Frees the front end's memory. The next analysis starts afresh. */
  void release() {
    Language.Unit held = unit;
    unit = null;
    if (held != null) {
      held.close();
    }
  }
}
