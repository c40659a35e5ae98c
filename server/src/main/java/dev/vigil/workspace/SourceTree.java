package dev.vigil.workspace;

import dev.vigil.report.FileResult;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * The files under a folder that mean something to Vigil. Hidden files, other people's packages,
 * build output and links to folders are passed over.
 *
 * @param unreadable the folders that could not be listed
 */
record SourceTree(List<Path> files, List<FileResult> unreadable) {
  private static final Set<String> NEVER_SOURCES = Set.of("node_modules", "CMakeFiles", "CVS");

  /** Names such as "build" are also those of packages, so a build tool's own file must be near. */
  private static final Map<String, List<String>> OUTPUT_BESIDE =
      Map.of(
          "target", List.of("pom.xml"),
          "build", List.of("build.gradle", "build.gradle.kts", "build.xml"));

  private static final List<String> OUTPUT_MARKERS =
      List.of("CMakeCache.txt", "meson-private", "CACHEDIR.TAG");

  /**
   * @param prune says which folders are not to be entered
   */
  static SourceTree walk(Path folder, Predicate<Path> prune) {
    SourceTree tree = new SourceTree(new ArrayList<>(), new ArrayList<>());
    tree.visit(folder, true, prune);
    return tree;
  }

  private void visit(Path folder, boolean named, Predicate<Path> prune) {
    Set<String> names = new TreeSet<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      entries.forEach(entry -> names.add(entry.getFileName().toString()));
    } catch (IOException e) {
      unreadable.add(Failures.skipped(folder, e));
      return;
    }
    boolean builtInPlace = names.contains("CMakeLists.txt");
    if (!named && !builtInPlace && OUTPUT_MARKERS.stream().anyMatch(names::contains)) {
      return;
    }
    for (String name : names) {
      Path child = folder.resolve(name);
      if (name.startsWith(".") && !name.equals(Checkers.OWN_FOLDER)) {
        continue;
      }
      if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
        boolean output =
            OUTPUT_BESIDE.getOrDefault(name, List.of()).stream().anyMatch(names::contains);
        if (!output && !NEVER_SOURCES.contains(name) && !prune.test(child)) {
          visit(child, false, prune);
        }
      } else if (FileKind.of(child) != FileKind.OTHER && Files.isRegularFile(child)) {
        files.add(child);
      }
    }
  }
}
