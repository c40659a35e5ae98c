package dev.vigil.source;

import java.nio.file.Path;

/** A mistake that stops a text from being read. Whoever knows the file's name reports it. */
public final class MalformedText extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int line;

  public MalformedText(int line, String message) {
    super(message);
    this.line = line;
  }

  public Problem in(Path file) {
    return new Problem(Location.at(file.toString(), line, 1), String.valueOf(getMessage()));
  }
}
