package dev.vigil.workspace.c;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Steps through the directory tree, from absolute paths. */
final class Folders {
  private Folders() {}

  static Path of(Path file) {
    return Objects.requireNonNullElse(file.getParent(), file);
  }

  /** The file's folder and each one above it, the nearest first. */
  static Stream<Path> around(Path file) {
    return upFrom(of(file));
  }

  static Stream<Path> upFrom(Path folder) {
    return Stream.iterate(folder, Objects::nonNull, Path::getParent);
  }

  /** Sorted by name; none if the folder cannot be read. */
  static List<Path> children(Path folder) {
    String[] names = Objects.requireNonNullElse(new File(folder.toString()).list(), new String[0]);
    return Arrays.stream(names).sorted().map(folder::resolve).toList();
  }
}
