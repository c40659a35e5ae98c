package dev.vigil.workspace.editor;

import dev.vigil.source.FileKind;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Notices changes on disk by comparing what it sees with what it saw last. Unlike the system's own
 * notifications, this has no limit on watches, and works on network drives and for paths that do
 * not exist yet. Thread-safe.
 */
final class Disk {
  /** The kernel dates files by a clock that lags by up to a tick. */
  private static final Duration CLOCK_LAG = Duration.ofMillis(20);

  private sealed interface Stamp {}

  private record Absent() implements Stamp {}

  private record Contents(Instant modified, long size, @Nullable Object identity)
      implements Stamp {}

  private record Listing(Instant modified, List<String> names) implements Stamp {}

  private final Map<Path, Stamp> seen = new HashMap<>();
  private final Map<Path, Path> realPaths = new ConcurrentHashMap<>();

  /**
   * Those that changed since they were last looked at. One never looked at counts as changed if it
   * was written since {@code read}, when it was read.
   */
  synchronized Set<Path> changed(Collection<Path> paths, Instant read) {
    Set<Path> changed = new HashSet<>();
    for (Path path : paths) {
      Stamp before = seen.get(path);
      Stamp now = stamp(path, before);
      seen.put(path, now);
      if (before == null ? isWrittenSince(now, read) : differ(before, now)) {
        changed.add(path);
        realPaths.remove(path);
      }
    }
    return changed;
  }

  /** Equal for as long as the file is not written. */
  static Object version(Path file) {
    return stamp(file, null);
  }

  /** The one name of a file that the editor and the compiler may reach through different links. */
  Path real(Path path) {
    return realPaths.computeIfAbsent(path, Disk::resolve);
  }

  private static Path resolve(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      Path parent = path.getParent();
      return parent == null ? path : resolve(parent).resolve(path.getFileName());
    }
  }

  private static boolean differ(Stamp before, Stamp now) {
    return (before instanceof Listing old && now instanceof Listing current)
        ? !old.names().equals(current.names())
        : !before.equals(now);
  }

  private static boolean isWrittenSince(Stamp stamp, Instant read) {
    Instant modified =
        switch (stamp) {
          case Absent _ -> Instant.MIN;
          case Contents contents -> contents.modified();
          case Listing listing -> listing.modified();
        };
    return modified.isAfter(read.minus(CLOCK_LAG)) && modified.isBefore(Instant.now());
  }

  private static Stamp stamp(Path path, @Nullable Stamp before) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
      Instant modified = attributes.lastModifiedTime().toInstant();
      if (!attributes.isDirectory()) {
        return new Contents(modified, attributes.size(), attributes.fileKey());
      }
      if (before instanceof Listing old && old.modified().equals(modified)) {
        return old;
      }
      // A folder written within this tick may be written again with no change of date.
      boolean settled = modified.isBefore(Instant.now().minus(CLOCK_LAG));
      return new Listing(settled ? modified : modified.minusNanos(1), names(path));
    } catch (IOException e) {
      return new Absent();
    }
  }

  /** Leaves out editors' swap files and builds' objects, which come and go all the time. */
  private static List<String> names(Path folder) {
    return Arrays.stream(
            Objects.requireNonNullElse(new File(folder.toString()).list(), new String[0]))
        .filter(name -> !name.startsWith("."))
        .filter(
            name ->
                name.endsWith(".jar")
                    || FileKind.of(folder.resolve(name)) != FileKind.OTHER
                    || (!name.contains(".") && Files.isDirectory(folder.resolve(name))))
        .sorted()
        .toList();
  }
}
