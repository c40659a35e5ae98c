package dev.vigil.workspace;

import dev.vigil.analysis.Results;
import dev.vigil.analysis.Task;
import dev.vigil.analysis.shape.AttestorRun;
import dev.vigil.analysis.shape.input.BadInput;
import dev.vigil.analysis.shape.input.SettingsFile;
import dev.vigil.analysis.shape.input.SettingsFile.Option;
import dev.vigil.analysis.shape.input.SettingsFile.Word;
import dev.vigil.analysis.shape.view.Phases;
import dev.vigil.ir.Function;
import dev.vigil.report.Analysis;
import dev.vigil.report.Detail;
import dev.vigil.report.FileResult;
import dev.vigil.report.FileResult.Outcome;
import dev.vigil.source.Cancellation;
import dev.vigil.source.Problem;
import dev.vigil.source.SourceText;
import dev.vigil.source.Texts;
import dev.vigil.spec.Contracts;
import dev.vigil.spec.SpecLibrary;
import dev.vigil.workspace.engine.Choices;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Checks an Attestor settings file: finds what it names, and runs the shape analysis on that. */
public final class AttestorFile {
  /**
   * How the files are reached.
   *
   * @param watcher is told of each folder whose contents matter
   */
  record Surroundings(Texts texts, Consumer<Path> watcher, Supplier<SpecLibrary> specs) {}

  private final SourceText source;
  private final SettingsFile file;
  private final Settings settings;
  private final Choices choices;
  private final Surroundings surroundings;
  private final Phases phases = new Phases();
  private final Gathered gathered = new Gathered();
  private final Results results = gathered.from(Analysis.SHAPE, () -> {});

  AttestorFile(SourceText source, Settings settings, Choices choices, Surroundings surroundings) {
    this.source = source;
    this.file = new SettingsFile(source);
    this.settings = settings;
    this.choices = choices;
    this.surroundings = surroundings;
  }

  public FileResult check(Set<Detail> details, Cancellation cancellation) {
    Set<Analysis> chosen = choices.analyses().isEmpty() ? settings.analyses() : choices.analyses();
    if (!chosen.contains(Analysis.SHAPE)) {
      return FileResult.empty(source.file(), Outcome.EXCLUDED, "the shape analysis is turned off");
    }
    Optional<Word> owner = file.required(Option.CLASS);
    Optional<Word> method = file.required(Option.METHOD);
    List<Problem> errors = new ArrayList<>();
    try {
      Path root = root();
      AttestorRun run = new AttestorRun(file, root, surroundings.texts);
      errors.addAll(file.errors());
      errors.addAll(run.errors());
      if (owner.isPresent() && method.isPresent()) {
        ClassPath classPath = new ClassPath(folders(root), surroundings, cancellation);
        ClassPath.Entry entry = classPath.find(owner.get(), method.get());
        phases.end("reading");
        if (!choices.wants(entry.function().name())) {
          return FileResult.empty(source.file(), Outcome.EXCLUDED, "its method is no entry point");
        }
        if (errors.isEmpty()) {
          entry.problems().forEach(results::problem);
          Task task = task(entry, details, cancellation);
          run.verify(task, method.get().location(), choices.formulas(), phases, results);
          return result(entry.function());
        }
      }
    } catch (BadInput e) {
      errors.addAll(file.errors());
      errors.add(e.problem());
    }
    return FileResult.skipped(
            source.file(), "its settings, or the files that they name, have errors")
        .withErrors(errors.stream().distinct().toList());
  }

  private Task task(ClassPath.Entry entry, Set<Detail> details, Cancellation cancellation) {
    return new Task(
        entry.program(),
        List.of(entry.function()),
        source,
        new Contracts(entry.program(), surroundings.specs.get(), settings.specs().soundness()),
        settings.budget(),
        details,
        Optional.empty(),
        surroundings.texts,
        cancellation);
  }

  private FileResult result(Function function) {
    Set<Analysis> analyses = choices.formulas().isEmpty() ? Set.of(Analysis.SHAPE) : Set.of();
    return gathered.result(source.file(), List.of(function.name()), analyses, settings);
  }

  /** The one that is named, or else the nearest folder above in which the class path exists. */
  private Path root() {
    if (choices.rootPath() != null) {
      return Path.of(choices.rootPath());
    }
    Path own = Folders.of(Path.of(source.file()));
    Optional<Word> named = file.last(Option.ROOT_PATH);
    return Folders.upFrom(own)
        .map(folder -> named.map(word -> resolve(folder, word.text(), word)).orElse(folder))
        .filter(root -> classPath(root).allMatch(Files::isDirectory))
        .findFirst()
        .orElse(own);
  }

  private List<Path> folders(Path root) {
    List<Path> folders = classPath(root).toList();
    folders.forEach(surroundings.watcher);
    if (!folders.stream().allMatch(Files::isDirectory)) {
      String where = choices.rootPath() == null ? "any folder above this file" : root.toString();
      throw new BadInput(
          file.last(Option.CLASSPATH).map(Word::location).orElse(source.location(0, 0)),
          "there is no such folder of Java sources in " + where);
    }
    return folders;
  }

  private Stream<Path> classPath(Path root) {
    return file.last(Option.CLASSPATH)
        .map(
            word ->
                Stream.of(word.text().split(File.pathSeparator)).map(it -> resolve(root, it, word)))
        .orElse(Stream.of(root));
  }

  private static Path resolve(Path folder, String name, Word word) {
    try {
      return folder.resolve(name).normalize();
    } catch (InvalidPathException e) {
      throw new BadInput(word.location(), "this is not a path: " + e.getReason());
    }
  }
}
