package dev.vigil.workspace;

import dev.vigil.frontend.Lowered;
import dev.vigil.source.Cancellation;
import dev.vigil.source.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * One language's way from files to the IR. It is made when the first file that needs it is met, is
 * called from several threads at once, and is replaced when the settings or one of its {@link
 * #projectFiles} change.
 *
 * <p>Paths are absolute and normalised. Both {@link #projectFiles} and {@link Lowered#inputs} may
 * name files that do not exist yet, and folders: a folder changes when a source file or a folder is
 * added to it or removed from it.
 */
public interface Language {
  /** A file that is being edited. One thread at a time uses it. */
  interface Unit extends AutoCloseable {
    /**
     * Lowers the current text.
     *
     * @param unsaved the text of every open document, this one among them
     * @throws IOException if nothing can be made of the file; its message is shown to the user
     */
    Lowered parse(Map<Path, String> unsaved, Cancellation cancellation) throws IOException;

    @Override
    default void close() {}
  }

  /**
   * Starts on a file for the editor. The unit is closed, and another opened, when one of its inputs
   * changes on disk.
   *
   * @param dependents for a header, an open file that includes it, if there is one
   */
  Unit open(Path file, List<Path> dependents);

  /** Says which saved files a run is about to {@link #lower}. */
  default void prepare(List<Path> files) {}

  /** Lowers a saved file, and gives what {@code use} makes of it while it is valid. */
  <T> T lower(Path file, Function<Lowered, T> use) throws IOException;

  /** The build files that have been read, or looked for, on behalf of a source file. */
  Set<Path> projectFiles(Path file);

  /** Errors in those build files. They fail a command-line run. */
  List<Problem> errors(Path file);

  /** What the user should be told once about the project, such as dependencies not found. */
  List<Problem> notes(Path file);

  /** Tells caches that inputs changed on disk, before the units that read them are reopened. */
  default void changedOnDisk(Set<Path> inputs) {}
}
