package dev.vigil.workspace.editor;

import dev.vigil.source.Cancellation;
import dev.vigil.source.SourceText;
import dev.vigil.workspace.CLanguage;
import dev.vigil.workspace.ParseGuard;
import dev.vigil.workspace.SavedParses;
import dev.vigil.workspace.cache.DiskCache;
import dev.vigil.workspace.link.Index;
import dev.vigil.workspace.link.Links;
import dev.vigil.workspace.link.ObjectFile;
import dev.vigil.workspace.link.Outline;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * What the editor knows of the C files of one project, open or not: their outlines, and the object
 * files of those that are linked with. Each is kept for as long as what it was made from stays the
 * same. For one thread.
 */
final class ProjectObjects {
  /** The state of the files at one moment, with the texts of the open documents. */
  static final class Versions {
    private final Map<Path, String> unsaved;
    private final Map<Path, Object> seen = new HashMap<>();

    private final DiskCache cache;
    private final IdentityHashMap<CLanguage, SavedParses> parses = new IdentityHashMap<>();

    Versions(Map<Path, String> unsaved, DiskCache cache) {
      this.unsaved = unsaved;
      this.cache = cache;
    }

    private SavedParses saved(CLanguage language) {
      return parses.computeIfAbsent(language, _ -> new SavedParses(cache, _ -> language));
    }

    private boolean areSaved(Set<Path> files) {
      return files.stream()
          .filter(unsaved::containsKey)
          .allMatch(file -> text(file).equals(SourceText.readOrEmpty(file)));
    }

    private Object of(Path file) {
      return seen.computeIfAbsent(
          file, _ -> unsaved.containsKey(file) ? unsaved.get(file) : Disk.version(file));
    }

    private String text(Path file) {
      return unsaved.containsKey(file) ? unsaved.get(file) : SourceText.readOrEmpty(file);
    }
  }

  private record Outlined(Object version, Outline outline) {}

  private record Made(Map<Path, Object> inputs, Set<String> names, Optional<ObjectFile> object) {}

  private final CLanguage language;
  private final Path root;
  private final Map<Path, Outlined> outlines = new HashMap<>();
  private final Map<Path, Made> made = new HashMap<>();
  private final Set<Path> used = new HashSet<>();
  private Index index = new Index(Map.of());
  private boolean isComplete;

  ProjectObjects(CLanguage language, Path root) {
    this.language = language;
    this.root = root;
  }

  /**
   * Brings the index up to date.
   *
   * @param looksAtDisk false to look at the open documents alone, and at the files linked with
   */
  void refresh(Versions versions, boolean looksAtDisk, Cancellation cancellation) {
    Set<Path> files = new HashSet<>(made.keySet());
    boolean changed = false;
    if (looksAtDisk || !isComplete) {
      isComplete = false;
      files = new HashSet<>(language.project().linkableUnder(root));
      changed = outlines.keySet().retainAll(files);
    } else {
      versions.unsaved.keySet().stream().filter(outlines::containsKey).forEach(files::add);
    }
    try {
      for (Path file : files) {
        cancellation.check();
        Outlined old = outlines.get(file);
        if (old == null || !old.version().equals(versions.of(file))) {
          Outline outline = Outline.of(versions.text(file));
          outlines.put(file, new Outlined(versions.of(file), outline));
          changed |= old == null || !old.outline().equals(outline);
        }
      }
      isComplete = true;
    } finally {
      if (changed) {
        index =
            new Index(
                outlines.entrySet().stream()
                    .collect(
                        Collectors.toMap(Map.Entry::getKey, each -> each.getValue().outline())));
      }
    }
  }

  /**
   * @param guard runs a parse of a file, or declines to
   */
  Links link(ObjectFile user, Versions versions, ParseGuard guard) {
    return Links.of(user, index, file -> load(file, versions, guard));
  }

  private Optional<ObjectFile> load(Path file, Versions versions, ParseGuard guard) {
    used.add(file);
    Set<String> names = index.definedIn(file);
    Made known = made.get(file);
    if (known != null
        && known.names().equals(names)
        && known.inputs().entrySet().stream()
            .allMatch(input -> versions.of(input.getKey()).equals(input.getValue()))) {
      return known.object();
    }
    Map<Path, Object> inputs = new HashMap<>(Map.of(file, versions.of(file)));
    Optional<ObjectFile> object =
        guard.run(
            file,
            () -> make(file, names, versions, input -> inputs.put(input, versions.of(input))));
    made.put(file, new Made(inputs, names, object));
    return object;
  }

  /** One that is made from saved files alone is shared with the command line. */
  private ObjectFile make(Path file, Set<String> names, Versions versions, Consumer<Path> inputs) {
    SavedParses saved = versions.saved(language);
    Optional<List<Path>> last = saved.inputs(file);
    Set<Path> read = new HashSet<>(last.orElse(List.of(file)));
    if (versions.areSaved(read)) {
      ObjectFile object =
          last.flatMap(_ -> saved.kept(file, names))
              .orElseGet(() -> saved.make(file, names, read::addAll));
      if (versions.areSaved(read)) {
        read.forEach(inputs);
        return object;
      }
    }
    return language.lower(
        file,
        versions.unsaved,
        lowered -> {
          lowered.inputs().forEach(inputs);
          return ObjectFile.asDefiner(file, lowered, names);
        });
  }

  /**
   * Forgets the object files that no link has asked for since the last call, and gives the inputs
   * of the rest.
   */
  Set<Path> trim() {
    made.keySet().retainAll(used);
    used.clear();
    return made.values().stream()
        .flatMap(each -> each.inputs().keySet().stream())
        .collect(Collectors.toSet());
  }
}
