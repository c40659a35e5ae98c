package dev.vigil.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A change to the text of a file that may not exist yet. */
@FunctionalInterface
public interface Rewriter {
  /**
   * Gives the new text.
   *
   * @param text empty if there is no such file
   * @throws IOException with a message for the user
   */
  String rewrite(String text) throws IOException;

  /** Changes a UTF-8 file, or makes it and its folders. */
  default void applyTo(Path file) throws IOException {
    String saved;
    try {
      saved = Files.exists(file) ? Files.readString(file) : "";
    } catch (CharacterCodingException e) {
      throw new IOException(file + " is not UTF-8, so it is left as it is", e);
    }
    String old = SourceText.withoutByteOrderMark(saved);
    String text = rewrite(old);
    if (!text.equals(old)) {
      WholeFiles.write(
          file, (saved.substring(0, saved.length() - old.length()) + text).getBytes(UTF_8));
    }
  }
}
