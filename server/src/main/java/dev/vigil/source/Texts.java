package dev.vigil.source;

import java.io.IOException;
import java.nio.file.Path;

/**
 * Reads files on behalf of an analysis. In the editor it sees unsaved text, and the analysis is run
 * again when a file that it asked for changes or appears.
 */
@FunctionalInterface
public interface Texts {
  /** The path is absolute and normalised. */
  String read(Path file) throws IOException;
}
