package dev.vigil.workspace.java;

import dev.vigil.frontend.Lowered;
import dev.vigil.frontend.java.JavaFrontEnd;
import dev.vigil.frontend.java.SourceFile;
import dev.vigil.frontend.java.SourceSet;
import dev.vigil.source.Cancellation;
import dev.vigil.source.SourceText;
import dev.vigil.workspace.cache.Digest;
import dev.vigil.workspace.cache.Stamps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The Java files under one folder, as they are on disk and in the editor. */
final class JavaProject {
  record Fingerprint(String whole, String frame) {}

  private record Saved(SourceFile file, FileTime modified, long size) {}

  private final Path top;
  private final List<Path> classPath;
  private final Machine machine;
  private final Map<Path, Saved> saved = new ConcurrentHashMap<>();

  /** Noted without the lock, which lowering may hold for long. */
  private final Set<Path> changed = ConcurrentHashMap.newKeySet();

  /** Files that were asked for although the search leaves them out. */
  private final Set<Path> included = new HashSet<>();

  private final AtomicInteger openFiles = new AtomicInteger();

  private FileTree tree;
  private volatile Build build;
  private JavaFrontEnd frontEnd = new JavaFrontEnd();
  private Map<Path, SourceFile> current = Map.of();
  private Set<Path> edited = Set.of();
  private Set<Path> inputs = Set.of();
  private boolean diskChanged;
  private @Nullable Fingerprint fingerprint;

  JavaProject(Path top, List<Path> classPath, Machine machine) {
    this.top = top;
    this.classPath = classPath;
    this.machine = machine;
    tree = FileTree.under(top);
    build = new Build(top, tree, classPath, machine);
    load(Set.of());
  }

  Build build() {
    return build;
  }

  private boolean lists(Path file) {
    return saved.containsKey(file);
  }

  Set<Path> files() {
    return Set.copyOf(saved.keySet());
  }

  /** With no file open, nobody was watching the disk. */
  void opened(Path file) {
    if (openFiles.getAndIncrement() == 0) {
      changedOnDisk(Set.of(file));
    }
  }

  void closed() {
    openFiles.decrementAndGet();
  }

  /** Has the whole project compared with the disk before anything more is lowered. */
  void changedOnDisk(Set<Path> paths) {
    changed.addAll(paths);
  }

  synchronized void include(Collection<Path> files) {
    if (included.addAll(files.stream().filter(file -> !lists(file)).toList())) {
      load(Set.of());
    }
  }

  synchronized Lowered lower(Path file, Map<Path, String> unsaved, Cancellation cancellation)
      throws IOException {
    // A request for old text must not take the place of a newer one's.
    cancellation.check();
    if (!changed.isEmpty()) {
      searchAgain();
    }
    include(List.of(file));
    if (!lists(file) && !unsaved.containsKey(file)) {
      read(file, true);
      diskChanged = true;
    }
    update(unsaved);
    Lowered lowered = frontEnd.lower(file, cancellation);
    return new Lowered(lowered.program(), lowered.problems(), inputs);
  }

  /** Any class may be called or extended from anywhere, so all the sources count for each. */
  synchronized Optional<Fingerprint> fingerprint(Path file) {
    try {
      if (fingerprint == null) {
        Map<Path, Object> parts = new HashMap<>();
        Map<Path, String> texts = new HashMap<>();
        Set<SourceSet> sets = new HashSet<>();
        saved.forEach(
            (path, onDisk) -> {
              sets.add(build.sourceSet(path));
              parts.put(path, build.sourceSet(path).name());
              texts.put(path, onDisk.file().text());
            });
        for (SourceSet set : sets) {
          List<Path> libraries = new ArrayList<>(set.classPath());
          Optional.ofNullable(set.jdk()).ifPresent(jdk -> libraries.add(jdk.resolve("release")));
          for (Path library : libraries) {
            if (!parts.containsKey(library)) {
              parts.put(library, Stamps.ofTree(library));
            }
          }
        }
        String setting = Digest.of(parts, sets);
        List<SourceFile> files = saved.values().stream().map(Saved::file).toList();
        fingerprint =
            new Fingerprint(
                Digest.of(setting, texts), Digest.of(setting, JavaFrontEnd.frames(files)));
      }
      return Optional.of(fingerprint).filter(_ -> lists(file));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  Optional<SourceText> text(Path file) {
    return Optional.ofNullable(saved.get(file)).map(onDisk -> onDisk.file().source());
  }

  private void update(Map<Path, String> unsaved) {
    Map<Path, SourceFile> open = new HashMap<>();
    unsaved.forEach(
        (path, text) -> {
          if (lists(path) || included.contains(path) || isNew(path)) {
            open.put(path, version(path, text));
          }
        });
    if (diskChanged
        || !open.keySet().equals(edited)
        || !current.entrySet().containsAll(open.entrySet())) {
      Map<Path, SourceFile> all = new HashMap<>();
      saved.forEach((path, onDisk) -> all.put(path, onDisk.file()));
      all.putAll(open);
      frontEnd.update(all.values());
      current = all;
      edited = open.keySet();
      diskChanged = false;
    }
  }

  /** A source counts before it is first saved. */
  private boolean isNew(Path file) {
    return file.startsWith(top) && FileTree.isSource(file) && !Files.exists(file);
  }

  private void searchAgain() {
    Set<Path> suspects = Set.copyOf(changed);
    changed.removeAll(suspects);
    FileTree before = tree;
    tree = FileTree.under(top);
    if (!tree.modules().equals(before.modules()) || !tree.jars().equals(before.jars())) {
      build = new Build(top, tree, classPath, machine);
      frontEnd = new JavaFrontEnd();
      current = Map.of();
      saved.clear();
    }
    load(suspects);
  }

  /** Reads the files that are new, changed or suspected of it, and forgets those that are gone. */
  private void load(Set<Path> suspects) {
    Set<Path> files = new HashSet<>(tree.sources());
    files.addAll(included);
    files.addAll(build.sourcesOutside());
    saved.keySet().retainAll(files);
    List.copyOf(files).parallelStream()
        .forEach(
            file -> {
              try {
                read(file, suspects.contains(file));
              } catch (IOException reportedWhenItIsAnalysed) {
                saved.remove(file);
              }
            });
    files.addAll(tree.folders());
    inputs = Set.copyOf(files);
    fingerprint = null;
    diskChanged = true;
  }

  private void read(Path file, boolean isSuspect) throws IOException {
    BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
    Saved known = saved.get(file);
    if (isSuspect
        || known == null
        || known.size() != now.size()
        || !known.modified().equals(now.lastModifiedTime())) {
      saved.put(
          file,
          new Saved(version(file, SourceText.read(file)), now.lastModifiedTime(), now.size()));
    }
  }

  /** The front end's own version if the text is the same, so that it has nothing to redo. */
  private SourceFile version(Path file, String text) {
    SourceFile known = current.get(file);
    Saved onDisk = saved.get(file);
    if (known == null && onDisk != null) {
      known = onDisk.file();
    }
    return known != null && known.text().equals(text)
        ? known
        : new SourceFile(file, build.sourceSet(file), text);
  }
}
