package dev.vigil.workspace.java;

import dev.vigil.frontend.java.SourceFile;
import dev.vigil.frontend.java.SourceSet;
import dev.vigil.source.SourceText;
import dev.vigil.workspace.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.StreamSupport;

/** Finds the whole project, when the user has opened or named only a part of it. */
final class ProjectTop {
  private ProjectTop() {}

  static Path of(Path file, Path root) {
    Path top = file.startsWith(root) ? root : file.resolveSibling("");
    Path packageRoot = packageRoot(file);
    if (top.startsWith(packageRoot)) {
      top = packageRoot;
    }
    boolean isInModule = Folders.hasAny(top, FileTree.BUILD_FILES);
    for (Path above = top.getParent(); above != null; above = above.getParent()) {
      if ((!isInModule && holdsAsSources(above, top)) || holdsAsModule(above, top)) {
        top = above;
        isInModule = true;
      }
    }
    return top;
  }

  private static Path packageRoot(Path file) {
    try {
      return new SourceFile(file, SourceSet.PLAIN, SourceText.read(file)).sourceRoot();
    } catch (IOException notSavedYet) {
      return file.resolveSibling("");
    }
  }

  private static boolean holdsAsSources(Path module, Path folder) {
    List<String> names =
        StreamSupport.stream(module.relativize(folder).spliterator(), false)
            .map(Path::toString)
            .toList();
    return List.of("src", "test", "target", "build").contains(names.getFirst())
        && !names.contains("resources")
        && (Folders.hasAny(module, FileTree.BUILD_FILES)
            || Files.isDirectory(module.resolve("src/main/java")));
  }

  private static boolean holdsAsModule(Path parent, Path folder) {
    if (Folders.hasAny(parent, FileTree.GRADLE_SETTINGS)) {
      return !Folders.hasAny(folder, FileTree.GRADLE_SETTINGS)
          && (Folders.hasAny(folder, FileTree.GRADLE_BUILDS)
              || Files.isDirectory(folder.resolve("src/main/java")));
    }
    Path pom = parent.resolve(FileTree.POM);
    return Files.isRegularFile(pom)
        && Poms.listedModules(pom).stream().anyMatch(module -> module.startsWith(folder));
  }
}
