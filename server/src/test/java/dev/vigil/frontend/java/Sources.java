package dev.vigil.frontend.java;

import dev.vigil.frontend.Lowered;
import dev.vigil.ir.Function;
import dev.vigil.ir.Instruction;
import dev.vigil.source.Cancellation;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A front end over texts in memory. */
final class Sources {
  private final JavaFrontEnd frontEnd = new JavaFrontEnd();
  private final Map<String, SourceFile> files = new HashMap<>();

  Sources put(String name, String text) {
    files.put(name, new SourceFile(path(name), SourceSet.PLAIN, text));
    frontEnd.update(files.values());
    return this;
  }

  Lowered lower(String name) {
    return frontEnd.lower(path(name), Cancellation.NEVER);
  }

  private static Path path(String name) {
    return Path.of("sources", name).toAbsolutePath();
  }

  static String fixture(String name) throws IOException {
    try (InputStream in = Sources.class.getResourceAsStream("/java-semantics/" + name + ".java")) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  static Function function(Lowered lowered, String name) {
    return lowered.program().functions().stream()
        .filter(function -> function.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  static <T extends Instruction> List<T> instructions(Function function, Class<T> kind) {
    return function.body().blocks().stream()
        .flatMap(block -> block.instructions().stream())
        .filter(kind::isInstance)
        .map(kind::cast)
        .toList();
  }
}
