package dev.vigil.workspace;

import dev.vigil.report.FileResult;
import dev.vigil.source.FileKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * The files under a folder that mean something to Vigil. Hidden files, other people's packages,
 * build output and links to folders are passed over.
 *
 * @param unreadable the folders that could not be listed, and the files that cannot be named
 */
record SourceTree(List<Path> files, List<FileResult> unreadable) {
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
    List<Path> children;
    try {
      children = Folders.list(folder);
    } catch (IOException e) {
      unreadable.add(Failures.skipped(folder, e));
      return;
    }
    List<String> names = children.stream().map(Folders::name).toList();
    boolean builtInPlace = names.contains("CMakeLists.txt");
    if (!named && !builtInPlace && OUTPUT_MARKERS.stream().anyMatch(names::contains)) {
      return;
    }
    for (Path child : children) {
      if (Folders.isSearched(child) || isOwnFolder(child)) {
        if (!Folders.isJavaOutput(child) && !prune.test(child)) {
          visit(child, false, prune);
        }
      } else if (!Folders.isHidden(child)
          && FileKind.of(child) != FileKind.OTHER
          && Files.isRegularFile(child)) {
        add(child);
      }
    }
  }

  private static boolean isOwnFolder(Path path) {
    return path.endsWith(Checkers.OWN_FOLDER) && Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS);
  }

  /** Paths travel as text, to clang and to the editor, so one must survive that. */
  private void add(Path file) {
    if (file.equals(Path.of(file.toString()))) {
      files.add(file);
    } else if (FileKind.of(file) != FileKind.HEADER) {
      unreadable.add(FileResult.skipped(file.toString(), "its path is not valid UTF-8"));
    }
  }
}
