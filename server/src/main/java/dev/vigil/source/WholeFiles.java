package dev.vigil.source;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/**
 * Writes the files that users keep. Whatever fails, and whoever reads meanwhile, a file has its old
 * contents or its new ones, and never a part.
 */
public final class WholeFiles {
  private WholeFiles() {}

  /** Makes the file and its folders; it must not exist yet. */
  public static void create(Path file, byte[] contents) throws IOException {
    Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
    Path draft = draftOf(file);
    try {
      Files.write(draft, contents, CREATE, SYNC);
      Files.move(draft, file);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Makes the file, or else keeps its permissions and the symbolic links to it. */
  public static void write(Path file, byte[] contents) throws IOException {
    if (!Files.exists(file)) {
      create(file, contents);
      return;
    }
    Path real = file.toRealPath();
    Path draft = draftOf(real);
    try {
      Files.copy(real, draft, COPY_ATTRIBUTES);
      Files.write(draft, contents, TRUNCATE_EXISTING, SYNC);
      Files.move(draft, real, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static Path draftOf(Path file) {
    return file.resolveSibling("." + UUID.randomUUID() + ".tmp");
  }
}
