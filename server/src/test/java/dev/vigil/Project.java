package dev.vigil;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A folder of files for an end-to-end test. */
public record Project(Path root) {
  /** Two lines, after which {@code m} is a mutex. */
  public static final String PRELUDE =
      """
      typedef struct { long state; } pthread_mutex_t; pthread_mutex_t m;
      int pthread_mutex_lock(pthread_mutex_t *), pthread_mutex_unlock(pthread_mutex_t *);
      """;

  public static final String LOCK = "pthread_mutex_lock(&m);";
  public static final String UNLOCK = "pthread_mutex_unlock(&m);";
  public static final String CLEAN = c(LOCK, UNLOCK);

  /** Has a double lock on line 5. */
  public static final String FAULTY = c(LOCK, LOCK, UNLOCK);

  /** Nested deeply enough to overflow the stack of clang's parser. */
  public static final String CRASHING = "int x = " + "!".repeat(2_000_000) + "1;\n";

  /** A C file whose function {@code f} has these lines, from line 4 on. */
  public static String c(String... lines) {
    return PRELUDE + "void f(void) {\n" + String.join("\n", lines) + "\n}\n";
  }

  /** A compilation database for one file of the project. */
  public String database(String file, String flags) {
    return "[{\"directory\": \"%s\", \"file\": \"%s\", \"command\": \"cc %s -c %s\"}]"
        .formatted(root, file, flags, file);
  }

  public Path write(String name, String text) {
    try {
      Path file = root.resolve(name);
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Path demo(String name) {
    return Path.of("..", "test-workspaces", name).toAbsolutePath().normalize();
  }

  public void copyDemo(String name) throws IOException {
    try (Stream<Path> files = Files.walk(demo(name))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        write(demo(name).relativize(file).toString(), Files.readString(file));
      }
    }
  }
}
