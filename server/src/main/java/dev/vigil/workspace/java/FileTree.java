package dev.vigil.workspace.java;

import dev.vigil.workspace.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What a search of a folder finds. It leaves out hidden and linked folders, and a build's output
 * apart from generated sources.
 *
 * @param folders those in which a new source is to be expected
 * @param modules the folders that have a build file, or sources in the standard layout
 */
record FileTree(
    Set<Path> sources, Set<Path> folders, SortedSet<Path> modules, SortedSet<Path> jars) {
  static final String POM = "pom.xml";
  static final String ECLIPSE = ".classpath";
  static final List<String> GRADLE_SETTINGS = List.of("settings.gradle", "settings.gradle.kts");
  static final List<String> GRADLE_BUILDS = List.of("build.gradle", "build.gradle.kts");
  static final List<String> BUILD_FILES =
      Stream.of(List.of(POM, ECLIPSE), GRADLE_SETTINGS, GRADLE_BUILDS)
          .flatMap(List::stream)
          .toList();

  static FileTree under(Path top) {
    FileTree tree =
        new FileTree(new HashSet<>(), new HashSet<>(), new TreeSet<>(), new TreeSet<>());
    tree.search(top, false, false);
    tree.folders.add(top);
    return tree;
  }

  static boolean isSource(Path file) {
    return Folders.hasEnding(file, ".java");
  }

  static boolean isJar(Path file) {
    return Folders.hasEnding(file, ".jar");
  }

  /**
   * @param inSources where a build file is a test's data, not a module
   * @return whether it holds a source
   */
  private boolean search(Path folder, boolean isOutput, boolean inSources) {
    List<Path> children = Folders.children(folder);
    boolean isModule =
        !inSources
            && (children.stream().anyMatch(child -> BUILD_FILES.contains(Folders.name(child)))
                || Files.isDirectory(folder.resolve("src/main/java")));
    if (isModule) {
      modules.add(folder);
    }
    boolean found = false;
    for (Path child : children) {
      String name = Folders.name(child);
      if (Folders.isHidden(child) || (isOutput && !name.startsWith("generated"))) {
        continue;
      }
      if (isSource(child) && Files.isRegularFile(child)) {
        found = true;
        sources.add(child);
      } else if (isJar(child)) {
        jars.add(child);
      } else if (Folders.isSearched(child)) {
        found |=
            search(
                child,
                isModule && Folders.isJavaOutput(child),
                inSources
                    || (isModule
                        && name.equals("src")
                        && Files.isDirectory(child.resolve("main"))));
      }
    }
    if (found || inSources || isModule) {
      folders.add(folder);
    }
    return found;
  }
}
