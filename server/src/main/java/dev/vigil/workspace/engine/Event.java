package dev.vigil.workspace.engine;

import dev.vigil.report.FileResult;
import dev.vigil.source.Problem;
import java.util.List;

/** What the engine tells the front. */
public sealed interface Event {
  /**
   * The files to analyse.
   *
   * @param rejected the inputs that are excluded or cannot be read
   * @param errors faults in the settings and build files that were consulted
   */
  record Discovered(
      List<String> files, List<FileResult> rejected, List<Problem> errors, List<String> notices)
      implements Event {}

  /**
   * Work has begun on a file, and lasts until it is {@link Analysed} or {@link Abandoned}.
   *
   * @param seconds how long that may take
   * @param megabytes how much memory the engine may hold meanwhile
   */
  record Started(String file, int seconds, int megabytes) implements Event {}

  /**
   * A file is finished.
   *
   * @param revision that of the document's {@link Request.Edit}; 0 for a saved file
   */
  record Analysed(FileResult result, long revision) implements Event {}

  /** The work was overtaken by a change. */
  record Abandoned(String file) implements Event {}

  /** Answers every {@link Request.Settle} up to this token. */
  record Settled(long token) implements Event {}

  /**
   * The engine is gone.
   *
   * @param reason completes "the analysis ..."
   * @param suspects the files that it was working on
   */
  record Died(String reason, List<String> suspects) implements Event {}
}
