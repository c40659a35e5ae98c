package dev.vigil.frontend.c;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The file in which clang names each header that it enters. Asking libclang for the headers of a
 * preamble instead would load every macro expansion in it.
 */
final class HeaderLog {
  private final Path file;
  private final Set<String> names = new LinkedHashSet<>();

  HeaderLog() {
    try {
      file = Files.createTempFile("headers", ".log");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<String> arguments() {
    return List.of(
        "-Xclang",
        "-header-include-file",
        "-Xclang",
        file.toString(),
        "-Xclang",
        "-sys-header-deps");
  }

  /** Takes in what the last parse wrote. */
  void collect() {
    try {
      for (String line : new String(Files.readAllBytes(file), UTF_8).lines().toList()) {
        names.add(line.indexOf('\\') < 0 ? line : line.replaceAll("\\\\(.)", "$1"));
      }
      Files.write(file, new byte[0]);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** As clang spells them. A header stays listed after its last include is removed. */
  Set<String> names() {
    return names;
  }

  void delete() {
    var _ = file.toFile().delete();
  }
}
