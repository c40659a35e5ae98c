package dev.vigil.workspace.engine;

import dev.vigil.source.UserCache;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * Where results are kept between runs.
 *
 * @param megabytes the size past which those unused for longest are dropped
 */
public record CachePlace(String file, int megabytes) {
  private static final int DEFAULT_MEGABYTES = 1024;

  public static CachePlace in(Path folder, int megabytes) {
    return new CachePlace(folder.resolve("results-1.db").toAbsolutePath().toString(), megabytes);
  }

  /** What the environment asks for; empty if that is no cache. */
  public static Optional<CachePlace> ofUser(Map<String, String> environment) {
    String folder = environment.getOrDefault("VIGIL_CACHE_DIR", "");
    String size = environment.getOrDefault("VIGIL_CACHE_MEGABYTES", "").strip();
    if (!size.matches("\\d{0,9}")) {
      System.err.println(
          "vigil: VIGIL_CACHE_MEGABYTES is not a whole number, so nothing is cached");
      return Optional.empty();
    }
    int megabytes = size.isEmpty() ? DEFAULT_MEGABYTES : Integer.parseInt(size);
    return megabytes == 0
        ? Optional.empty()
        : Optional.of(
            in(
                folder.isEmpty() ? UserCache.folder().resolve("results") : Path.of(folder),
                megabytes));
  }
}
