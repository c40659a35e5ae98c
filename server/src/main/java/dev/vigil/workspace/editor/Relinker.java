package dev.vigil.workspace.editor;

import dev.vigil.ir.Program;
import dev.vigil.source.Cancellation;
import dev.vigil.workspace.CLanguage;
import dev.vigil.workspace.Failures;
import dev.vigil.workspace.ParseGuard;
import dev.vigil.workspace.cache.DiskCache;
import dev.vigil.workspace.engine.CachePlace;
import dev.vigil.workspace.engine.Event;
import dev.vigil.workspace.link.Links;
import dev.vigil.workspace.link.ObjectFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the links of open C documents current, on a thread of its own. An analysis never waits for
 * it: a document is analysed with the links that it has, and again when they have changed. Its
 * state is under the lock of the {@link Scheduler}.
 */
final class Relinker {
  /** Linking may mean parsing, so it waits for a pause in the typing. */
  private static final Duration PAUSE = Duration.ofMillis(100);

  private record Project(CLanguage language, Path root) {}

  private record Job(Document document, OpenFile.Stage stage, Needs needs) {}

  /** What one text needs of other files, worked out when first asked for. */
  static final class Needs {
    private final Path file;
    private final Project project;
    private final Supplier<Program> program;
    private volatile @Nullable ObjectFile user;

    Needs(Path file, CLanguage language, Path root, Supplier<Program> program) {
      this.file = file;
      this.project = new Project(language, root);
      this.program = program;
    }

    /** Until then, the parse must be kept. */
    boolean areKnown() {
      return user != null;
    }

    private ObjectFile user() {
      ObjectFile known = user;
      if (known == null) {
        known = ObjectFile.asUser(file, program.get());
        user = known;
      }
      return known;
    }
  }

  private final Background.Host host;
  private final Consumer<Event> events;
  private final Alarm thread = new Alarm();

  /** For its own thread alone. */
  private final Map<Project, ProjectObjects> projects = new HashMap<>();

  /** It is opened when first needed. */
  private volatile @Nullable DiskCache cache;

  private volatile Optional<CachePlace> place = Optional.empty();
  private volatile Set<Path> inputs = Set.of();
  private volatile boolean stale;
  private boolean diskIsStale;
  private boolean running;

  Relinker(Background.Host host, Consumer<Event> events) {
    this.events = events;
    this.host = host;
  }

  /** The files from which the links were made. */
  Set<Path> inputs() {
    return inputs;
  }

  void keepIn(Optional<CachePlace> cachePlace) {
    place = cachePlace;
  }

  void textChanged() {
    stale = true;
  }

  void diskChanged() {
    stale = true;
    diskIsStale = true;
  }

  boolean isIdle() {
    return !running && !stale;
  }

  /** Call when no document is being parsed. */
  void dispatch(
      Collection<Document> documents, Supplier<Map<Path, String>> texts, ParseGuard guard) {
    if (running || !stale) {
      return;
    }
    List<Job> jobs = new ArrayList<>();
    for (Document document : documents) {
      OpenFile.Stage stage = document.stage;
      if (stage != null && !document.outdated) {
        stage.needs().ifPresent(needs -> jobs.add(new Job(document, stage, needs)));
      }
    }
    stale = false;
    if (!jobs.isEmpty()) {
      boolean looksAtDisk = diskIsStale;
      diskIsStale = false;
      running = true;
      Map<Path, String> unsaved = texts.get();
      thread.after(PAUSE, () -> run(jobs, unsaved, guard, looksAtDisk));
    }
  }

  private void run(
      List<Job> jobs, Map<Path, String> unsaved, ParseGuard guard, boolean looksAtDisk) {
    boolean overtaken = false;
    events.accept(new Event.Linking(true));
    try {
      DiskCache opened =
          Objects.requireNonNullElseGet(cache, () -> new DiskCache(place, List.of()));
      cache = opened;
      link(jobs, new ProjectObjects.Versions(unsaved, opened), guard, looksAtDisk);
    } catch (CancellationException e) {
      overtaken = true;
    } catch (RuntimeException | Error e) {
      System.err.println("vigil: cannot link: " + Failures.describeFault(e));
    }
    events.accept(new Event.Linking(false));
    synchronized (host) {
      running = false;
      stale |= overtaken;
      diskIsStale |= overtaken && looksAtDisk;
      host.dispatch();
    }
  }

  private void link(
      List<Job> jobs, ProjectObjects.Versions versions, ParseGuard guard, boolean looksAtDisk) {
    Cancellation cancellation = () -> stale;
    cancellation.check();
    Set<Project> current =
        jobs.stream().map(job -> job.needs().project).collect(Collectors.toSet());
    projects.keySet().retainAll(current);
    for (Project project : current) {
      ProjectObjects objects =
          projects.computeIfAbsent(
              project, _ -> new ProjectObjects(project.language(), project.root()));
      objects.refresh(versions, looksAtDisk, cancellation);
    }
    ParseGuard unlessStale =
        (file, parse) -> {
          cancellation.check();
          return guard.run(file, parse);
        };
    for (Job job : jobs) {
      Links links =
          Objects.requireNonNull(projects.get(job.needs().project))
              .link(job.needs().user(), versions, unlessStale);
      synchronized (host) {
        Document document = job.document();
        if (document.isAt(job.stage()) && !links.isSameAs(document.links)) {
          document.links = links;
          document.outdated = true;
        }
      }
    }
    inputs =
        projects.values().stream()
            .flatMap(objects -> objects.trim().stream())
            .collect(Collectors.toSet());
  }

  void close() {
    thread.close();
    Optional.ofNullable(cache).ifPresent(DiskCache::close);
  }
}
