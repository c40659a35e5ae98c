package dev.vigil.frontend.java;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides which file a type name means. Files with one viewpoint share their bindings.
 *
 * @param anchor in a set that declares some name twice, as a folder of exercises does: the folder
 *     or file whose nearest declaration wins
 */
record Viewpoint(String set, @Nullable Path anchor) {
  static Viewpoint of(SourceFile file, SourceIndex index) {
    if (!index.hasDuplicates(file.set)) {
      return new Viewpoint(file.set.name(), null);
    }
    Viewpoint shared = new Viewpoint(file.set.name(), file.sourceRoot());
    boolean isHidden =
        file.typeNames.stream()
            .anyMatch(type -> shared.find(type, file.set.dependencies(), index) != file);
    return isHidden ? new Viewpoint(file.set.name(), file.path) : shared;
  }

  @Nullable SourceFile find(String type, List<String> dependencies, SourceIndex index) {
    return index.declaring(type).stream()
        .map(index::file)
        .filter(file -> file.set.name().equals(set) || dependencies.contains(file.set.name()))
        .min(
            Comparator.comparingInt((SourceFile file) -> dependencies.indexOf(file.set.name()))
                .thenComparingInt(file -> -sharedFolders(file.path))
                .thenComparing(file -> !("." + type).endsWith("." + file.baseName())))
        .orElse(null);
  }

  private int sharedFolders(Path file) {
    int count = 0;
    while (anchor != null
        && count < Math.min(anchor.getNameCount(), file.getNameCount())
        && anchor.getName(count).equals(file.getName(count))) {
      count++;
    }
    return count;
  }
}
