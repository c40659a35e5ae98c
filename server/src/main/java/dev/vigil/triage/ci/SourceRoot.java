package dev.vigil.triage.ci;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The folder that SARIF's paths start at, so that they are the same in every checkout. */
public record SourceRoot(Path folder) {
  /**
   * The top of the Git repository that holds the paths; without one, the working directory if it
   * holds them, and otherwise the deepest folder that does.
   */
  public static SourceRoot of(Path workingDirectory, List<Path> paths) {
    Path common = paths.getFirst();
    for (Path path : paths) {
      while (common.getParent() != null
          && !(path.startsWith(common) && Files.isDirectory(common))) {
        common = common.getParent();
      }
    }
    return new SourceRoot(
        repository(common).orElse(common.startsWith(workingDirectory) ? workingDirectory : common));
  }

  static Optional<Path> repository(Path path) {
    for (Path above = path; above != null; above = above.getParent()) {
      if (Files.exists(above.resolve(".git"))) {
        return Optional.of(above);
      }
    }
    return Optional.empty();
  }

  /** A relative reference for a file inside the root, and an absolute URI for any other. */
  String uri(String file) {
    URI uri = folder.toUri().relativize(Path.of(file).toUri());
    return uri.isAbsolute() ? uri.toASCIIString() : uri.toASCIIString().replace(":", "%3A");
  }

  /** Undoes {@link #uri}. What is no file's URI stays as it is. */
  String file(String uri) {
    try {
      URI resolved = folder.toUri().resolve(uri);
      return "file".equals(resolved.getScheme()) ? Path.of(resolved).toString() : uri;
    } catch (IllegalArgumentException e) {
      return uri;
    }
  }
}
