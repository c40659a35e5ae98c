package dev.vigil.workspace.engine;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.stream.Stream;

/** The folder for an engine's temporary files. Whichever process outlives the other removes it. */
public record Scratch(Path folder) {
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

  public void remove() {
    try (Stream<Path> contents = Files.walk(folder)) {
      for (Path path : contents.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(path);
      }
    } catch (IOException e) {
      if (Files.exists(folder)) {
        System.err.println("vigil: cannot remove " + folder + ": " + e);
      }
    }
  }
}
