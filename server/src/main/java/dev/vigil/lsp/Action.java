package dev.vigil.lsp;

import dev.vigil.source.Location;
import dev.vigil.source.Rewriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Something that the user can choose under the light bulb.
 *
 * @param title unique among those offered for one range
 * @param kind one of {@link org.eclipse.lsp4j.CodeActionKind}
 */
record Action(String title, String kind, Change change) {
  /** Adds the actions of one feature; {@link Actions} lists them all. */
  @FunctionalInterface
  interface Provider {
    /** Called at every move of the cursor, so leave heavy work to a {@link Rewrite}. */
    List<Action> at(View view, Location selection);
  }

  sealed interface Change {}

  /** Work that is done once it is chosen. */
  @FunctionalInterface
  non-sealed interface Job extends Change {
    /** Returns a file for the editor to open. */
    Optional<Path> run() throws IOException;
  }

  /** An edit of the document itself. */
  record Replace(Location range, String text) implements Change {}

  /**
   * A change to another file, which is made once it is chosen: in the editor if the file is open,
   * and otherwise on disk, with any folders that it needs.
   *
   * @param shows whether the editor is to open the file afterwards
   */
  record Rewrite(Path file, Rewriter rewriter, boolean shows) implements Change {}
}
