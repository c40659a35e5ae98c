package dev.vigil.workspace.engine;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The folder for an engine's temporary files. Whichever process outlives the other removes it. */
public record Scratch(Path folder) {
  private static final String CLAIM = "claim";
  private static final Duration TIME_TO_CLAIM = Duration.ofMinutes(1);
  private static final Pattern NAME = Pattern.compile("vigil-(\\d{1,10})--?\\d+");

  /** Unlike {@link Files#createTempDirectory}, does not hold up start-up to seed a generator. */
  static Scratch create() throws IOException {
    String name = "vigil-" + ProcessHandle.current().pid() + "-" + System.nanoTime();
    Path folder = Path.of(System.getProperty("java.io.tmpdir"), name).toAbsolutePath();
    return new Scratch(
        File.separatorChar == '/'
            ? Files.createDirectory(
                folder,
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
            : Files.createDirectory(folder));
  }

  /**
   * Removes this user's folders beside this one whose front is gone, as they are when both
   * processes are killed at once. A process in another container may share the parent folder and be
   * invisible, so only a folder that is not {@linkplain #claim claimed} counts.
   */
  public void removeAbandoned() {
    try (DirectoryStream<Path> siblings =
        Files.newDirectoryStream(folder.resolve("..").normalize(), "vigil-*")) {
      for (Path sibling : siblings) {
        if (!sibling.equals(folder) && isAbandoned(sibling)) {
          new Scratch(sibling).remove();
        }
      }
    } catch (IOException | DirectoryIteratorException e) {
      // The next engine tries again.
    }
  }

  private boolean isAbandoned(Path sibling) {
    Matcher name = NAME.matcher(String.valueOf(sibling.getFileName()));
    try {
      if (!name.matches()
          || ProcessHandle.of(Long.parseLong(name.group(1))).isPresent()
          || !Files.isDirectory(sibling, NOFOLLOW_LINKS)
          || !Files.getOwner(sibling).equals(Files.getOwner(folder))) {
        return false;
      }
      if (!Files.exists(sibling.resolve(CLAIM))) {
        return Files.getLastModifiedTime(sibling)
            .toInstant()
            .isBefore(Instant.now().minus(TIME_TO_CLAIM));
      }
      try (FileChannel claim = new Scratch(sibling).openClaim()) {
        return claim.tryLock() != null;
      }
    } catch (IOException e) {
      return false;
    }
  }

  /** Marks the folder as in use until the result is closed, or this process ends. */
  public FileChannel claim() throws IOException {
    FileChannel claim = openClaim();
    try {
      var _ = claim.tryLock();
    } catch (IOException noLocksHere) {
      // Then no other process can take the lock either.
    }
    return claim;
  }

  private FileChannel openClaim() throws IOException {
    return FileChannel.open(folder.resolve(CLAIM), CREATE, WRITE);
  }

  public void remove() {
    try (Stream<Path> contents = Files.walk(folder)) {
      for (Path path : contents.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(path);
      }
    } catch (IOException | UncheckedIOException e) {
      if (Files.exists(folder)) {
        System.err.println("vigil: cannot remove " + folder + ": " + e);
      }
    }
  }
}
