package dev.vigil.workspace.c;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import dev.vigil.workspace.Folders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The C entries of a database. A file is found under the path that the database gives, and also
 * under its folder's real path, since editors and build tools disagree about symbolic links.
 */
final class CompilationDatabase {
  record Entry(Path file, Path directory, List<String> command, Location location) {}

  private final NavigableMap<String, Entry> entries = new TreeMap<>();
  private final List<Problem> problems;
  private final Map<Path, Path> realFolders = new HashMap<>();
  private final Map<Path, Optional<Entry>> typicalEntries = new HashMap<>();

  /** Of several entries for one file, the first counts. */
  CompilationDatabase(List<Entry> listed, List<Problem> problems) {
    this.problems = List.copyOf(problems);
    for (Entry entry : listed) {
      entries.putIfAbsent(entry.file().toString(), entry);
      entries.putIfAbsent(inRealFolder(entry.file()).toString(), entry);
    }
  }

  List<Problem> problems() {
    return problems;
  }

  Optional<Entry> entry(Path file) {
    return Optional.ofNullable(entries.get(file.toString()))
        .or(() -> Optional.ofNullable(entries.get(inRealFolder(file).toString())));
  }

  boolean listsFilesUnder(Path folder) {
    return !below(spelling(folder)).isEmpty();
  }

  /** By path, which starts with {@code folder} however the database spells that. */
  Map<Path, Entry> entriesUnder(Path folder) {
    Path spelled = spelling(folder);
    Map<Path, Entry> found = new LinkedHashMap<>();
    below(spelled)
        .forEach(
            (file, entry) -> found.put(folder.resolve(spelled.relativize(Path.of(file))), entry));
    return found;
  }

  /** The source of the same name, else a typical file of the nearest folder that has any. */
  Optional<Entry> neighbour(Path file) {
    String stem = file.getFileName().toString().replaceFirst("\\.[^.]*$", "");
    return entry(file.resolveSibling(stem + ".c"))
        .or(
            () ->
                Folders.upFrom(Folders.of(file))
                    .flatMap(
                        folder -> typicalEntries.computeIfAbsent(folder, this::typical).stream())
                    .findFirst());
  }

  /** Takes the commonest include path, so that a tree's few host tools do not lend their flags. */
  private Optional<Entry> typical(Path folder) {
    Map<Path, Entry> under = entriesUnder(folder);
    boolean hasOwn = under.keySet().stream().anyMatch(file -> folder.equals(file.getParent()));
    return under.entrySet().stream()
        .filter(listed -> !hasOwn || folder.equals(listed.getKey().getParent()))
        .map(Map.Entry::getValue)
        .collect(groupingBy(CompilationDatabase::includeFlags, LinkedHashMap::new, toList()))
        .values()
        .stream()
        .max(Comparator.comparingInt(List::size))
        .map(List::getFirst);
  }

  private static List<String> includeFlags(Entry entry) {
    return entry.command().stream().filter(word -> word.startsWith("-I")).toList();
  }

  private Path spelling(Path folder) {
    return below(folder).isEmpty() ? real(folder) : folder;
  }

  private Map<String, Entry> below(Path folder) {
    String prefix = folder.getParent() == null ? folder.toString() : folder + File.separator;
    return entries.subMap(prefix, prefix + Character.MAX_VALUE);
  }

  private Path inRealFolder(Path file) {
    return real(Folders.of(file)).resolve(file.getFileName());
  }

  private Path real(Path folder) {
    return realFolders.computeIfAbsent(
        folder,
        _ -> {
          try {
            return folder.toRealPath();
          } catch (IOException absent) {
            return folder;
          }
        });
  }
}
