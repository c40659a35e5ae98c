package dev.vigil.workspace.java;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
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

  private static final Set<String> OUTPUTS = Set.of("target", "build");

  static FileTree under(Path top) {
    FileTree tree =
        new FileTree(new HashSet<>(), new HashSet<>(), new TreeSet<>(), new TreeSet<>());
    tree.search(top, false, false);
    tree.folders.add(top);
    return tree;
  }

  static boolean hasAny(Path folder, List<String> names) {
    return names.stream().anyMatch(name -> Files.isRegularFile(folder.resolve(name)));
  }

  /**
   * @param inSources where a build file is a test's data, not a module
   * @return whether it holds a source
   */
  private boolean search(Path folder, boolean isOutput, boolean inSources) {
    List<Path> children = children(folder);
    boolean isModule =
        !inSources
            && (children.stream().anyMatch(child -> BUILD_FILES.contains(name(child)))
                || Files.isDirectory(folder.resolve("src/main/java")));
    if (isModule) {
      modules.add(folder);
    }
    boolean found = false;
    for (Path child : children) {
      String name = name(child);
      String lowerCase = name.toLowerCase(Locale.ROOT);
      if (name.startsWith(".") || (isOutput && !name.startsWith("generated"))) {
        continue;
      }
      if (lowerCase.endsWith(".java") && Files.isRegularFile(child)) {
        found = true;
        sources.add(child);
      } else if (lowerCase.endsWith(".jar")) {
        jars.add(child);
      } else if (!name.equals("node_modules")
          && Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
        found |=
            search(
                child,
                isModule && OUTPUTS.contains(name),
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

  static List<Path> children(Path folder) {
    List<Path> children = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
      stream.forEach(children::add);
    } catch (IOException | DirectoryIteratorException holdsNothingThatCanBeRead) {
      return List.of();
    }
    children.sort(null);
    return children;
  }

  static String name(Path path) {
    return String.valueOf(path.getFileName());
  }
}
