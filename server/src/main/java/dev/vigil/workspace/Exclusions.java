package dev.vigil.workspace;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;

/** The paths that settings leave out, as globs that are anchored as those of Git are. */
final class Exclusions {
  private static final Path TOP = Path.of("/");

  private final List<String> patterns;
  private final List<PathMatcher> matchers;

  Exclusions(List<String> patterns) {
    this.patterns = List.copyOf(patterns);
    this.matchers = patterns.stream().map(Exclusions::matcher).toList();
  }

  /**
   * @throws java.util.regex.PatternSyntaxException if it is not a glob
   */
  static PathMatcher matcher(String pattern) {
    String glob = pattern.replaceFirst("/+$", "").replaceFirst("^\\./", "/");
    String anchored = glob.startsWith("/") ? glob : glob.contains("/") ? "/" + glob : "/**/" + glob;
    // To Java, ** between slashes cannot stand for no folder at all.
    return FileSystems.getDefault().getPathMatcher("glob:" + anchored.replace("/**/", "/{,**/}"));
  }

  /** Whether a path, or a folder between it and the root, is matched. */
  boolean cover(Path root, Path path) {
    if (matchers.isEmpty() || !path.startsWith(root)) {
      return false;
    }
    Path prefix = TOP;
    for (Path name : root.relativize(path)) {
      prefix = prefix.resolve(name);
      for (PathMatcher matcher : matchers) {
        if (matcher.matches(prefix)) {
          return true;
        }
      }
    }
    return false;
  }

  /** This is what the cache knows them by. */
  @Override
  public String toString() {
    return String.join("\0", patterns);
  }
}
