package dev.vigil.workspace;

import dev.vigil.frontend.Lowered;
import dev.vigil.report.FileResult;
import dev.vigil.source.Cancellation;
import dev.vigil.source.FileKind;
import dev.vigil.source.SourceText;
import dev.vigil.source.Texts;
import dev.vigil.workspace.SavedResults.Subject;
import dev.vigil.workspace.c.CProject;
import dev.vigil.workspace.c.CompilerFlags;
import dev.vigil.workspace.cache.DiskCache;
import dev.vigil.workspace.engine.Event;
import dev.vigil.workspace.engine.Request.Options;
import dev.vigil.workspace.link.Links;
import dev.vigil.workspace.link.Outline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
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
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The engine's side of one command-line run over saved files. */
final class BatchRun implements AutoCloseable {
  private static final long DEEP_JOB = 1;
  private static final long TURNS_PER_THREAD = 100;

  final Options options;
  private final Consumer<Event> events;
  private final Configuration configuration;
  private final Languages languages;
  private final Analyser analyser;
  private final ExecutorService workers;
  private final DiskCache cache;
  private final SavedParses parses;
  private final SavedResults saved;

  BatchRun(
      Options options, CheckerCache checkers, Supervision supervision, Consumer<Event> events) {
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
            CompilerFlags.of(options.cFlags(), directory),
            events);
    this.analyser = new Analyser(checkers, supervision, options.choices(), options.threads());
    this.workers = Executors.newFixedThreadPool(options.threads(), Workspace.DEEP_STACKS);
    this.cache =
        new DiskCache(
            Optional.ofNullable(options.cache()),
            options.imports().stream().map(Path::of).toList());
    this.parses = new SavedParses(cache, file -> languages.c(configuration.of(file)));
    this.saved = new SavedResults(cache, parses, new CodeDigests(), options.choices());
  }

  Event.Discovered discover() {
    List<Path> paths = options.paths().stream().map(Path::of).toList();
    if (paths.stream().anyMatch(path -> FileKind.of(path) == FileKind.C)) {
      // If loading fails, each file tries again and says why.
      var _ = workers.submit(languages::clang);
    }
    if (options.exports()) {
      // Even a shard with no file must leave a whole database.
      cache.open();
    } else {
      // SQLite takes a while to load, which can pass during the search.
      Thread.ofPlatform().daemon().start(cache::open);
    }
    return Discovery.of(paths, configuration, languages);
  }

  /** Returns once the work is queued. */
  void check(List<String> names, List<String> linked, Set<String> avoided) {
    List<Path> files = names.stream().map(Path::of).toList();
    if (options.exports()) {
      files.forEach(file -> workers.execute(() -> report(file, export(file))));
      return;
    }
    files.stream()
        .filter(file -> FileKind.of(file).isSource())
        .collect(Collectors.groupingBy(file -> languages.of(file, configuration.of(file))))
        .forEach(Language::prepare);
    Optional<BatchLinker> linker = linker(files, linked, avoided);
    for (Path file : inWorkingOrder(files)) {
      workers.execute(() -> report(file, check(file, linker.filter(_ -> isC(file)))));
    }
  }

  /**
   * The largest come first, so that the threads end together. The rest keep the order of their
   * paths, in which neighbours share what they call.
   */
  private List<Path> inWorkingOrder(List<Path> files) {
    Map<Path, Long> sizes = new HashMap<>();
    files.forEach(file -> sizes.put(file, file.toFile().length()));
    long total = sizes.values().stream().mapToLong(Long::longValue).sum();
    long ordinary = total / (TURNS_PER_THREAD * options.threads());
    return files.stream()
        .sorted(
            Comparator.comparingLong(
                    (Path file) -> -Math.max(ordinary, sizes.getOrDefault(file, 0L)))
                .thenComparing(Comparator.naturalOrder()))
        .toList();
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
            users,
            definers,
            parses,
            (file, names) -> guard.run(file, () -> parses.object(file, names))));
  }

  private FileResult export(Path file) {
    try {
      if (FileKind.of(file) == FileKind.C) {
        events.accept(analyser.start(file, configuration.of(file)));
        var _ = parses.object(file, Outline.of(SourceText.read(file)).defined());
      }
      return FileResult.empty(file.toString(), FileResult.Outcome.ANALYSED, "exported");
    } catch (Throwable e) {
      return Failures.skipped(file, e);
    }
  }

  private void report(Path file, FileResult result) {
    events.accept(Event.Analysed.whole(result, 0));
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
      Subject subject = new Subject(file, setup, languages.of(file, setup), linker);
      Optional<FileResult> earlier = saved.find(subject);
      return earlier.isPresent() ? earlier.get() : lower(subject);
    } catch (Throwable e) {
      return Failures.skipped(file, e);
    }
  }

  private FileResult lower(Subject subject) throws IOException {
    Path file = subject.file();
    SourceText source = new SourceText(file, SourceText.read(file));
    Optional<FileResult> binary = Analyser.binary(source);
    if (binary.isPresent()) {
      return binary.get();
    }
    BiFunction<Lowered, Links, FileResult> use =
        (lowered, links) ->
            analyser
                .unreadable(file, subject.setup(), subject.language(), lowered)
                .orElseGet(() -> analyse(source, subject, lowered, links));
    if (subject.linker().isPresent()) {
      return subject.linker().get().lower(file, use);
    }
    Function<Lowered, FileResult> alone = lowered -> use.apply(lowered, Links.NONE);
    return isC(file) ? parses.lower(file, alone) : subject.language().lower(file, alone);
  }

  private FileResult analyse(SourceText source, Subject subject, Lowered lowered, Links links) {
    Setup setup = subject.setup();
    FileAnalysis analysis =
        analyser.begin(source, setup, subject.language(), lowered, Cancellation.NEVER);
    SavedResults.Reading texts = new SavedResults.Reading();
    if (analysis.goesDeeper()) {
      events.accept(new Event.Analysed(analysis.result(), 0, false, List.of(), null));
      events.accept(analyser.startDeep(subject.file(), setup, DEEP_JOB));
      events.accept(new Event.Ended(source.file(), 0));
      try {
        saved.functions(subject, lowered.program(), links).ifPresent(analysis::reuse);
        deepen(analysis, texts, setup.settings().seconds(subject.file()));
        analysis.saveFunctions();
      } finally {
        events.accept(new Event.Ended(source.file(), DEEP_JOB));
      }
    }
    FileResult result = analysis.result();
    if (analysis.isRepeatable()) {
      saved.save(subject, links, texts, result);
    }
    return result;
  }

  private static void deepen(FileAnalysis analysis, Texts texts, int seconds) {
    CompletableFuture<Boolean> late = new CompletableFuture<>();
    var _ = late.completeOnTimeout(true, seconds, TimeUnit.SECONDS);
    try {
      analysis.deepen(
          analysis.functions(),
          new FileAnalysis.Scope(
              analysis.program(), texts, analysis.details(), late::isDone, () -> {}));
    } catch (CancellationException e) {
      analysis.giveUp("the file took longer than " + seconds + " s (budgets.seconds)");
    } finally {
      late.complete(false);
    }
  }

  @Override
  public void close() {
    workers.shutdownNow();
    cache.close();
  }
}
