package dev.vigil.triage.witness;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.vigil.source.FileKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Finds the files that witnesses name. Only C and Java sources are opened, so that a witness cannot
 * pull the text of some other file into a report.
 */
final class ProgramFiles {
  private static final int CACHED_BYTES = 32 << 20;
  private static final Pattern CLOUD_WORKER =
      Pattern.compile(".+/vcloud-\\S+/worker/working_dir_[^/]+/");

  private final Path workingDirectory;
  private final Cache<Path, Optional<ProgramFile>> files =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(CACHED_BYTES)
          .<Path, Optional<ProgramFile>>weigher(
              (_, file) -> Math.min(CACHED_BYTES / 2, file.map(ProgramFile::size).orElse(0)))
          .build();

  ProgramFiles(Path workingDirectory) {
    this.workingDirectory = workingDirectory;
  }

  /** A relative name starts at the working directory, or else beside the witness. */
  Optional<ProgramFile> find(String name, Path witness) {
    try {
      String local = name.contains("/vcloud-") ? CLOUD_WORKER.matcher(name).replaceFirst("") : name;
      for (Path path :
          List.of(
              workingDirectory.resolve(name),
              workingDirectory.resolve(local),
              witness.resolveSibling(local))) {
        if (FileKind.of(path).isSource() && Files.isRegularFile(path)) {
          return files.get(path.normalize(), ProgramFiles::read);
        }
      }
      return Optional.empty();
    } catch (InvalidPathException namesNoFileHere) {
      return Optional.empty();
    }
  }

  private static Optional<ProgramFile> read(Path path) {
    try {
      return Optional.of(new ProgramFile(path));
    } catch (IOException asIfAbsent) {
      return Optional.empty();
    }
  }
}
