package dev.vigil.workspace;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Steps through the directory tree, from absolute paths. */
public final class Folders {
  private static final Set<String> NEVER_SOURCES = Set.of("node_modules", "CMakeFiles", "CVS");

  /** Names such as "build" are also those of packages, so a sign of the build must be beside. */
  private static final Map<String, List<String>> OUTPUT_BESIDE =
      Map.of(
          "target", List.of("pom.xml", "src/main/java"),
          "build", List.of("build.gradle", "build.gradle.kts", "build.xml", "src/main/java"));

  private Folders() {}

  public static Path of(Path file) {
    return Objects.requireNonNullElse(file.getParent(), file);
  }

  /** The folder and each one above it, the nearest first. */
  public static Stream<Path> upFrom(Path folder) {
    return Stream.iterate(folder, Objects::nonNull, Path::getParent);
  }

  /** Empty for the top of the file system. */
  public static String name(Path path) {
    return Objects.toString(path.getFileName(), "");
  }

  /** Sorted by name. */
  static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** Sorted by name; none if the folder cannot be read. */
  public static List<Path> children(Path folder) {
    try {
      return list(folder);
    } catch (IOException holdsNothingThatCanBeRead) {
      return List.of();
    }
  }

  public static boolean hasAny(Path folder, List<String> names) {
    return names.stream().anyMatch(name -> Files.exists(folder.resolve(name)));
  }

  /** In any letter case; give the ending in lower case. */
  public static boolean hasEnding(Path path, String ending) {
    return name(path).toLowerCase(Locale.ROOT).endsWith(ending);
  }

  public static boolean isHidden(Path path) {
    return name(path).startsWith(".");
  }

  /** Whether a search goes into it: a folder, but not a link, hidden, or other people's code. */
  public static boolean isSearched(Path path) {
    return !isHidden(path)
        && !NEVER_SOURCES.contains(name(path))
        && Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS);
  }

  /** Whether Maven, Gradle or Ant writes there. */
  public static boolean isJavaOutput(Path folder) {
    return hasAny(of(folder), OUTPUT_BESIDE.getOrDefault(name(folder), List.of()));
  }
}
