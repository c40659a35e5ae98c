package dev.vigil.frontend.c;

import dev.vigil.source.SourceText;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The files that a parse read, and the state that they were in.
 *
 * @param inputs with the main file
 * @param unsaved the texts that stood in for others
 */
record Includes(Set<Path> inputs, Map<Path, String> unsaved, List<Stamp> stamps) {
  private static final long UNSETTLED = -1;

  record Stamp(File file, long modified) {}

  /** Without {@code readAfter}, the time at which the parse began, the disk is not watched. */
  static Includes of(
      Set<Path> inputs, Path main, Map<Path, String> unsaved, @Nullable Instant readAfter) {
    List<Stamp> stamps =
        readAfter == null
            ? List.of()
            : inputs.stream()
                .filter(input -> !input.equals(main))
                .map(input -> stamp(input.toFile(), readAfter))
                .toList();
    return new Includes(Collections.unmodifiableSet(inputs), unsaved, stamps);
  }

  /** A file that was written during the parse may have been read before that. */
  private static Stamp stamp(File file, Instant readAfter) {
    long modified = file.lastModified();
    boolean during =
        modified >= readAfter.toEpochMilli() && modified <= Instant.now().toEpochMilli();
    return new Stamp(file, during ? UNSETTLED : modified);
  }

  /** Leaves out the main file, and open files that are as on disk, which would cost a preamble. */
  static Map<Path, String> modified(Map<Path, String> unsaved, Path main) {
    Map<Path, String> modified = new HashMap<>(unsaved);
    modified.remove(main);
    modified.entrySet().removeIf(open -> isSaved(open.getKey(), open.getValue()));
    return modified;
  }

  private static boolean isSaved(Path file, String text) {
    try {
      return SourceText.read(file).equals(text);
    } catch (IOException _) {
      return false;
    }
  }

  boolean changedOnDisk() {
    return stamps.stream().anyMatch(stamp -> stamp.file().lastModified() != stamp.modified());
  }
}
