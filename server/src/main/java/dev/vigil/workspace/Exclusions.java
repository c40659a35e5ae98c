package dev.vigil.workspace;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;

/** The paths that settings leave out, as globs that are anchored as those of Git are. */
record Exclusions(List<PathMatcher> matchers) {
  private static final Path TOP = Path.of("/");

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
}
