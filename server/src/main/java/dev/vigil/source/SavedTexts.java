package dev.vigil.source;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The files that locations point into, each read once. For one thread and a short time. */
public final class SavedTexts {
  private final Map<String, Optional<SourceText>> texts = new HashMap<>();

  /** Empty if the file cannot be read. */
  public Optional<SourceText> of(String file) {
    return texts.computeIfAbsent(file, SavedTexts::read);
  }

  private static Optional<SourceText> read(String file) {
    try {
      Path path = Path.of(file);
      return Files.isRegularFile(path)
          ? Optional.of(new SourceText(path, SourceText.read(path)))
          : Optional.empty();
    } catch (IOException | InvalidPathException e) {
      return Optional.empty();
    }
  }
}
