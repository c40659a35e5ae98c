package dev.vigil.workspace;

import dev.vigil.frontend.Lowered;
import dev.vigil.report.FileResult;
import dev.vigil.source.Cancellation;
import dev.vigil.source.FileKind;
import dev.vigil.source.SourceText;
import dev.vigil.workspace.c.CProject;
import dev.vigil.workspace.c.CompilerFlags;
import dev.vigil.workspace.engine.Event;
import dev.vigil.workspace.engine.Request.Options;
import dev.vigil.workspace.link.ObjectFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The engine's side of one command-line run over saved files. */
final class BatchRun implements AutoCloseable {
  private static final long DEEP_JOB = 1;

  final Options options;
  private final Consumer<Event> events;
  private final Configuration configuration;
  private final Languages languages;
  private final Analyser analyser;
  private final ExecutorService workers;

  BatchRun(Options options, CheckerCache checkers, Consumer<Event> events) {
    Path directory = Path.of(options.directory());
    List<Path> folders = new ArrayList<>(List.of(directory));
    options.paths().stream().map(Path::of).filter(Files::isDirectory).forEach(folders::add);
    this.options = options;
    this.events = events;
    this.configuration =
        new Configuration(
            folders,
            options.choices().specsPaths().stream().map(Path::of).toList(),
            Map.of(),
            checkers);
    this.languages =
        new Languages(
            Optional.ofNullable(options.database()).map(Path::of),
            CompilerFlags.of(options.cFlags(), directory));
    this.analyser = new Analyser(checkers, options.choices(), options.threads());
    this.workers = Executors.newFixedThreadPool(options.threads(), Workspace.DEEP_STACKS);
  }

  Event.Discovered discover() {
    List<Path> paths = options.paths().stream().map(Path::of).toList();
    if (paths.stream().anyMatch(path -> FileKind.of(path) == FileKind.C)) {
      // If loading fails, each file tries again and says why.
      var _ = workers.submit(languages::clang);
    }
    return Discovery.of(paths, configuration, languages);
  }

  /** Returns once the work is queued. */
  void check(List<String> names, List<String> linked, Set<String> avoided) {
    List<Path> files = names.stream().map(Path::of).toList();
    files.stream()
        .filter(file -> FileKind.of(file).isSource())
        .collect(Collectors.groupingBy(file -> languages.of(file, configuration.of(file))))
        .forEach(Language::prepare);
    Optional<BatchLinker> linker = linker(files, linked, avoided);
    for (Path file : linker.map(it -> it.order(files)).orElse(files)) {
      workers.execute(() -> report(file, linker.filter(_ -> isC(file))));
    }
  }

  private static boolean isC(Path file) {
    return FileKind.of(file) == FileKind.C || FileKind.of(file) == FileKind.HEADER;
  }

  /** Empty if there is nothing to link. */
  private Optional<BatchLinker> linker(List<Path> files, List<String> linked, Set<String> avoided) {
    List<Path> users = files.stream().filter(BatchRun::isC).toList();
    Set<Path> definers = new HashSet<>();
    linked.stream()
        .map(Path::of)
        .filter(it -> FileKind.of(it) == FileKind.C)
        .forEach(definers::add);
    if (options.choices().wholeProgram()) {
      Map<Path, CProject> programs = new HashMap<>();
      for (Path user : users) {
        CProject project = languages.c(configuration.of(user)).project();
        programs.put(project.programFolder(user), project);
      }
      programs.forEach((folder, project) -> definers.addAll(project.linkableUnder(folder)));
    }
    if (users.isEmpty()
        || definers.isEmpty()
        || (users.size() == 1 && definers.equals(Set.copyOf(users)))) {
      return Optional.empty();
    }
    ParseGuard guard = ParseGuard.of(analyser, configuration, avoided, events);
    return Optional.of(
        new BatchLinker(
            users, definers, (file, names) -> guard.run(file, () -> object(file, names))));
  }

  private ObjectFile object(Path file, Set<String> names) throws IOException {
    return languages
        .c(configuration.of(file))
        .lower(file, lowered -> ObjectFile.asDefiner(file, lowered.program(), names));
  }

  private void report(Path file, Optional<BatchLinker> linker) {
    events.accept(Event.Analysed.whole(check(file, linker), 0));
    events.accept(new Event.Ended(file.toString(), 0));
  }

  private FileResult check(Path file, Optional<BatchLinker> linker) {
    try {
      Setup setup = configuration.of(file);
      events.accept(analyser.start(file, setup));
      if (FileKind.of(file) == FileKind.ATTESTOR) {
        return analyser
            .attestor(new SourceText(file, SourceText.read(file)), setup, SourceText::read, _ -> {})
            .check(options.choices().details(), Cancellation.NEVER);
      }
      if (!FileKind.of(file).isSource()) {
        return analyser.validate(file, setup);
      }
      Language language = languages.of(file, setup);
      SourceText source = new SourceText(file, SourceText.read(file));
      Function<Lowered, FileResult> use =
          lowered ->
              analyser
                  .unreadable(file, setup, language, lowered)
                  .orElseGet(() -> analyse(source, setup, language, lowered));
      return linker.isPresent()
          ? linker.get().lower(file, language, use)
          : language.lower(file, use);
    } catch (Throwable e) {
      return Failures.skipped(file, e);
    }
  }

  private FileResult analyse(SourceText source, Setup setup, Language language, Lowered lowered) {
    FileAnalysis analysis = analyser.begin(source, setup, language, lowered, Cancellation.NEVER);
    if (analysis.goesDeeper()) {
      events.accept(new Event.Analysed(analysis.result(), 0, false, List.of(), null));
      events.accept(analyser.startDeep(Path.of(source.file()), setup, DEEP_JOB));
      events.accept(new Event.Ended(source.file(), 0));
      try {
        deepen(analysis, setup.settings().seconds());
      } finally {
        events.accept(new Event.Ended(source.file(), DEEP_JOB));
      }
    }
    return analysis.result();
  }

  private static void deepen(FileAnalysis analysis, int seconds) {
    CompletableFuture<Boolean> late = new CompletableFuture<>();
    var _ = late.completeOnTimeout(true, seconds, TimeUnit.SECONDS);
    try {
      analysis.deepen(
          analysis.functions(),
          new FileAnalysis.Scope(
              analysis.program(), SourceText::read, analysis.details(), late::isDone, () -> {}));
    } catch (CancellationException e) {
      analysis.giveUp("the file took longer than " + seconds + " s (budgets.seconds)");
    } finally {
      late.complete(false);
    }
  }

  @Override
  public void close() {
    workers.shutdownNow();
  }
}
