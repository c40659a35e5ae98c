package dev.vigil.workspace.java;

import dev.vigil.frontend.Lowered;
import dev.vigil.frontend.java.JavaFrontEnd;
import dev.vigil.frontend.java.SourceFile;
import dev.vigil.source.Cancellation;
import dev.vigil.source.SourceText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The Java files under one folder, as they are on disk and in the editor. */
final class JavaProject {
  private final Path top;
  private final Build build;
  private final JavaFrontEnd frontEnd = new JavaFrontEnd();
  private final Map<Path, SourceFile> saved = new ConcurrentHashMap<>();

  /** Files that were asked for although the search leaves them out. */
  private final Set<Path> included = new HashSet<>();

  private Map<Path, SourceFile> edited = Map.of();
  private Set<Path> inputs = Set.of();
  private FileTree tree;
  private boolean isFrontEndCurrent;

  JavaProject(Path top, List<Path> classPath, Machine machine) {
    this.top = top;
    tree = FileTree.under(top);
    build = new Build(top, tree, classPath, machine);
    load();
  }

  Path top() {
    return top;
  }

  Build build() {
    return build;
  }

  boolean lists(Path file) {
    return saved.containsKey(file);
  }

  synchronized void include(Collection<Path> files) {
    if (included.addAll(files.stream().filter(file -> !lists(file)).toList())) {
      load();
    }
  }

  synchronized Lowered lower(Path file, Map<Path, String> unsaved, Cancellation cancellation)
      throws IOException {
    // A request for old text must not take the place of a newer one's.
    cancellation.check();
    include(List.of(file));
    if (!lists(file) && !unsaved.containsKey(file)) {
      read(file);
    }
    Map<Path, SourceFile> nowEdited = edited(unsaved);
    if (!isFrontEndCurrent || !nowEdited.equals(edited)) {
      Map<Path, SourceFile> all = new HashMap<>(saved);
      all.putAll(nowEdited);
      frontEnd.update(all.values());
      edited = nowEdited;
      isFrontEndCurrent = true;
    }
    Lowered lowered = frontEnd.lower(file, cancellation);
    return new Lowered(lowered.program(), lowered.problems(), inputs);
  }

  private Map<Path, SourceFile> edited(Map<Path, String> unsaved) {
    Map<Path, SourceFile> now = new HashMap<>();
    unsaved.forEach(
        (path, text) -> {
          SourceFile onDisk = saved.get(path);
          if (onDisk == null ? included.contains(path) : !onDisk.text().equals(text)) {
            SourceFile last = edited.get(path);
            now.put(path, last != null && last.text().equals(text) ? last : version(path, text));
          }
        });
    return now;
  }

  synchronized void changedOnDisk(Set<Path> changed) {
    if (changed.stream().noneMatch(inputs::contains)) {
      return;
    }
    if (!changed.stream().allMatch(path -> lists(path) && Files.exists(path))) {
      tree = FileTree.under(top);
    }
    saved.keySet().removeAll(changed);
    load();
  }

  /** Reads the files that are new, and forgets those that are gone. */
  private void load() {
    Set<Path> files = new HashSet<>(tree.sources());
    files.addAll(included);
    files.addAll(build.sourcesOutside());
    saved.keySet().retainAll(files);
    files.stream().filter(file -> !lists(file)).toList().parallelStream().forEach(this::tryToRead);
    files.addAll(tree.folders());
    inputs = Set.copyOf(files);
    isFrontEndCurrent = false;
  }

  private void tryToRead(Path file) {
    try {
      read(file);
    } catch (IOException reportedWhenItIsAnalysed) {
      saved.remove(file);
    }
  }

  private void read(Path file) throws IOException {
    saved.put(file, version(file, SourceText.read(file)));
  }

  private SourceFile version(Path file, String text) {
    return new SourceFile(file, build.sourceSet(file), text);
  }
}
