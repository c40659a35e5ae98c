package dev.vigil.workspace.editor;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.vigil.frontend.c.Clang;
import dev.vigil.source.FileKind;
import dev.vigil.workspace.Analyser;
import dev.vigil.workspace.CheckerCache;
import dev.vigil.workspace.Configuration;
import dev.vigil.workspace.Failures;
import dev.vigil.workspace.Folders;
import dev.vigil.workspace.Languages;
import dev.vigil.workspace.ParseGuard;
import dev.vigil.workspace.Settings;
import dev.vigil.workspace.Setup;
import dev.vigil.workspace.Supervision;
import dev.vigil.workspace.editor.OpenFile.Inputs;
import dev.vigil.workspace.editor.OpenFile.Snapshot;
import dev.vigil.workspace.editor.OpenFile.Stage;
import dev.vigil.workspace.engine.CachePlace;
import dev.vigil.workspace.engine.Choices;
import dev.vigil.workspace.engine.Event;
import dev.vigil.workspace.engine.Request;
import dev.vigil.workspace.engine.Request.Trust;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Keeps the results of open documents current.
 *
 * <p>A change makes the documents that depend on it outdated, and cancels their running analyses. A
 * document has one analysis at a time, which takes the newest text when it starts, so versions that
 * nobody would see are skipped with no waiting. The document last edited starts at once; the others
 * share the cores. A result is sent only if nothing that it read has changed meanwhile. The deep
 * analyses follow in the {@link Background}. One lock guards all state, and is never held while
 * parsing or analysing.
 */
public final class Scheduler implements Background.Host, AutoCloseable {
  /** A parsed kernel file holds tens of megabytes. */
  private static final int MAX_PARSES_HELD = 12;

  private static final long POLL_MILLIS = 500;

  /** Polling a slow disk may take no more than one part in this many of the time. */
  private static final long POLL_SHARE = 25;

  private final Consumer<Event> events;
  private final Executor workers;
  private final Alarm poller = new Alarm();
  private final Languages languages;
  private final HeapSweeper sweeper = new HeapSweeper();
  private final Disk disk = new Disk();
  private final Analyser analyser;
  private final Background background;
  private final Relinker relinker;
  private Set<String> avoided = Set.of();

  /** The one edited last comes first. */
  private final SequencedMap<Path, Document> documents = new LinkedHashMap<>();

  /** Closed ones too, until their analysis has stopped. */
  private final List<Document> running = new ArrayList<>();

  private List<Path> folders = List.of();
  private Configuration configuration;
  private long settleToken;

  public Scheduler(
      CheckerCache checkers, Supervision supervision, Executor workers, Consumer<Event> events) {
    this.events = events;
    this.workers = workers;
    this.languages = new Languages(Optional.empty(), List.of(), events);
    this.analyser =
        new Analyser(
            checkers, supervision, Choices.EDITOR, Runtime.getRuntime().availableProcessors());
    this.relinker = new Relinker(this, events);
    this.background = new Background(this, analyser, workers, events);
    this.configuration = new Configuration(folders, List.of(), Map.of(), checkers);
    poller.after(Duration.ZERO, this::keepPolling);
  }

  /** Those who have never checked C are spared the unpacking of libclang. */
  public void warmUp() {
    try {
      if (Clang.isUnpacked()) {
        var checkers = analyser.checkers().get(Map.of(), Settings.DEFAULT.budget());
        WarmUp.run(languages.clang(), checkers.join().analysis());
      }
    } catch (RuntimeException | LinkageError e) {
      // The first file to need the failing part reports it.
      System.err.println("vigil: could not warm up: " + e);
    }
  }

  public synchronized void folders(List<Path> paths, Optional<CachePlace> cache) {
    relinker.keepIn(cache);
    folders = paths;
    reconfigure();
    dispatch();
  }

  public synchronized void avoid(Set<String> files) {
    avoided = files;
  }

  public synchronized void edit(Request.Edit edit) {
    Path file = Path.of(edit.file());
    Document document = documents.get(file);
    boolean opened = document == null;
    if (document == null) {
      document = new Document(file, disk.real(file), new OpenFile(file, languages, analyser), edit);
    }
    documents.putFirst(file, document);
    if (!opened) {
      background.edited();
    }
    document.edit = edit;
    document.outdated = true;
    textChanged(document, opened, false);
    dispatch();
  }

  public synchronized void close(Path file) {
    Document document = documents.remove(file);
    if (document != null) {
      discard(document);
      languages.changedOnDisk(Set.of(file));
      textChanged(document, true, true);
      dispatch();
    }
  }

  private void discard(Document document) {
    document.outdated = true;
    if (!document.running) {
      workers.execute(document.open::release);
    }
  }

  public void settle(long token) {
    poller.after(
        Duration.ZERO,
        () -> {
          poll();
          synchronized (this) {
            settleToken = token;
            relinker.diskChanged();
            dispatch();
          }
        });
  }

  private void textChanged(Document document, boolean openedOrClosed, boolean afresh) {
    if (document.kind == FileKind.C || document.kind == FileKind.HEADER) {
      relinker.textChanged();
    }
    if (!document.kind.isSource() && document.kind != FileKind.ATTESTOR) {
      reconfigure();
      return;
    }
    Set<Path> changed = new HashSet<>(Set.of(document.real));
    if (openedOrClosed && !Files.exists(document.real)) {
      Folders.upFrom(document.real).filter(Files::exists).findFirst().ifPresent(changed::add);
    }
    for (Document other : documents.values()) {
      if (other != document) {
        outdateIfReading(other, changed, afresh);
      }
    }
  }

  private static void outdateIfReading(Document document, Set<Path> changed, boolean afresh) {
    if (!Collections.disjoint(document.sourceNames, changed)) {
      document.outdated = true;
      document.afresh |= afresh;
    } else if (document.running) {
      document.changedMeanwhile.addAll(changed);
    }
  }

  private void reconfigure() {
    configuration = new Configuration(folders, List.of(), texts(), analyser.checkers());
    documents.values().forEach(document -> document.outdated = true);
  }

  private Map<Path, String> texts() {
    return documents.values().stream()
        .collect(toMap(document -> document.file, document -> document.edit.text()));
  }

  private void keepPolling() {
    long start = System.nanoTime();
    poll();
    long cost = NANOSECONDS.toMillis(System.nanoTime() - start);
    if (isBetweenEdits()) {
      sweeper.sweepIfGrown();
    }
    poller.after(Duration.ofMillis(Math.max(POLL_MILLIS, cost * POLL_SHARE)), this::keepPolling);
  }

  private void poll() {
    List<Inputs> inputs;
    synchronized (this) {
      inputs = documents.values().stream().map(document -> document.inputs).toList();
    }
    Set<Path> linked = relinker.inputs();
    Set<Path> changed =
        disk.changed(
            Stream.concat(inputs.stream().flatMap(Inputs::all), linked.stream()).collect(toSet()),
            Instant.now());
    synchronized (this) {
      if (!changed.isEmpty()) {
        relinker.diskChanged();
      }
      changedOnDisk(changed, inputs);
      dispatch();
    }
  }

  /**
   * @param seenIn the inputs among which the changes were seen, whose document may since have
   *     closed
   */
  private void changedOnDisk(Set<Path> changed, List<Inputs> seenIn) {
    if (changed.isEmpty()) {
      return;
    }
    languages.changedOnDisk(changed);
    List<Inputs> readers =
        Stream.concat(seenIn.stream(), documents.values().stream().map(document -> document.inputs))
            .toList();
    boolean rebuilt =
        readers.stream().anyMatch(inputs -> !Collections.disjoint(inputs.build(), changed));
    if (rebuilt) {
      languages.forgetProjects();
    }
    if (rebuilt
        || readers.stream()
            .anyMatch(inputs -> !Collections.disjoint(inputs.configuration(), changed))) {
      reconfigure();
    }
    Set<Path> open = documents.values().stream().map(document -> document.real).collect(toSet());
    Set<Path> unmasked = allNames(changed.stream().filter(path -> !open.contains(disk.real(path))));
    documents.values().forEach(document -> outdateIfReading(document, unmasked, true));
  }

  /** Both the name that was used and the real one count, since a link may be pointed elsewhere. */
  private Set<Path> allNames(Stream<Path> paths) {
    return paths.flatMap(path -> Stream.of(path, disk.real(path))).collect(toSet());
  }

  /** Starts what may start now. Every change of state ends here. */
  @Override
  public void dispatch() {
    for (Document document : documents.values()) {
      if (document.kind == FileKind.HEADER && !includers(document).equals(document.includers)) {
        document.includers = includers(document);
        document.outdated = true;
        document.afresh = true;
      }
    }
    List<Document> waiting = documents.values().stream().filter(Document::isWaiting).toList();
    Optional<Document> suspect =
        Stream.concat(running.stream(), waiting.stream())
            .filter(document -> document.edit.trust() == Trust.SUSPECT)
            .findFirst();
    if (suspect.isPresent()) {
      if (running.isEmpty() && background.isIdle()) {
        start(suspect.get());
      }
      return;
    }
    for (Document document : waiting) {
      boolean editedLast = document == documents.firstEntry().getValue();
      boolean free = running.stream().noneMatch(other -> other.file.equals(document.file));
      if (free && (editedLast ? running.size() <= analyser.threads() : hasRoom())) {
        start(document);
      }
    }
    background.dispatch(documents.sequencedValues(), running.size());
    if (running.isEmpty()) {
      relinker.dispatch(
          documents.values(), this::texts, ParseGuard.of(analyser, configuration, avoided, events));
    }
    boolean idle =
        running.isEmpty()
            && relinker.isIdle()
            && documents.values().stream()
                .allMatch(each -> each.batch().isEmpty() && !each.deepening);
    if (idle && settleToken != 0) {
      events.accept(new Event.Settled(settleToken));
      settleToken = 0;
    }
  }

  /** A C file's parse is held until its deep analyses are done. */
  private boolean hasRoom() {
    return running.size() < analyser.threads()
        && documents.values().stream()
                .filter(each -> each.kind != FileKind.JAVA && each.batch().isPresent())
                .count()
            < 2 * MAX_PARSES_HELD;
  }

  /** One is enough to give a header its flags. */
  private List<Path> includers(Document header) {
    return documents.values().stream()
        .filter(other -> other.kind == FileKind.C && other.sourceNames.contains(header.real))
        .map(other -> other.file)
        .sorted()
        .limit(1)
        .toList();
  }

  private void start(Document document) {
    Snapshot snapshot =
        new Snapshot(
            configuration,
            texts(),
            document.includers,
            document.afresh,
            document.edit,
            document.links);
    Inputs known = document.inputs;
    Optional.ofNullable(document.stage).flatMap(Stage::deep).ifPresent(DeepWork::overtake);
    document.stage = null;
    document.deepening = false;
    document.outdated = false;
    document.afresh = false;
    document.running = true;
    running.add(document);
    workers.execute(() -> run(document, snapshot, known));
  }

  private void run(Document document, Snapshot snapshot, Inputs known) {
    Instant started = Instant.now();
    Optional<Stage> result;
    Setup setup = Setup.plain(Folders.of(document.file));
    try {
      setup = snapshot.configuration().of(document.file);
      events.accept(analyser.start(document.file, setup));
      result = Optional.of(document.open.analyse(setup, snapshot, () -> document.outdated));
    } catch (Throwable e) {
      boolean cancelled = e instanceof CancellationException && document.outdated;
      result =
          cancelled
              ? Optional.empty()
              : Optional.of(Stage.last(Failures.skipped(document.file, e), setup));
    }

    // What it reads for the first time has not been watched, and may have come from a stale cache.
    Inputs inputs = document.open.inputs();
    Set<Path> changed =
        disk.changed(inputs.all().filter(path -> !known.contains(path)).toList(), started);
    finish(document, result, inputs, allNames(inputs.sources().stream()), changed);
  }

  private synchronized void finish(
      Document document,
      Optional<Stage> result,
      Inputs inputs,
      Set<Path> sourceNames,
      Set<Path> changed) {
    document.running = false;
    running.remove(document);
    document.inputs = inputs;
    document.sourceNames = sourceNames;
    outdateIfReading(document, document.changedMeanwhile, true);
    document.changedMeanwhile.clear();
    changedOnDisk(changed, List.of(inputs));
    result.ifPresent(stage -> background.begin(document, stage));
    if (result.flatMap(Stage::needs).isPresent()) {
      relinker.textChanged();
    }
    events.accept(new Event.Ended(document.file.toString(), 0));
    if (documents.get(document.file) != document) {
      discard(document);
    }
    documents.values().stream()
        .filter(other -> !other.running && other.open.holdsParse())
        .skip(MAX_PARSES_HELD)
        .filter(idle -> !idle.needsParse())
        .forEach(idle -> idle.open.release());
    dispatch();
  }

  @Override
  public void read(Document document, Instant since) {
    Inputs known;
    synchronized (this) {
      known = document.inputs;
    }
    Inputs inputs = document.open.inputs();
    List<Path> added =
        inputs.configuration().stream().filter(path -> !known.contains(path)).toList();
    if (!added.isEmpty()) {
      Set<Path> changed = disk.changed(added, since);
      synchronized (this) {
        document.inputs =
            new Inputs(document.inputs.sources(), inputs.configuration(), document.inputs.build());
        changedOnDisk(changed, List.of(inputs));
      }
    }
  }

  private synchronized boolean isBetweenEdits() {
    return running.isEmpty();
  }

  @Override
  public synchronized void close() {
    background.close();
    relinker.close();
    poller.close();
    List<Document> all = List.copyOf(documents.values());
    documents.clear();
    all.forEach(this::discard);
  }
}
