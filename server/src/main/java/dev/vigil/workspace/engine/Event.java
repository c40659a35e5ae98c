package dev.vigil.workspace.engine;

import dev.vigil.report.FileResult;
import dev.vigil.report.Solution;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
   * Work has begun on a file, and lasts until it has {@link Ended}.
   *
   * @param job 0 for parsing and the monitors; else tells runs of the deep analyses apart
   * @param seconds how long that may take
   * @param megabytes how much memory the engine may hold meanwhile
   */
  record Started(String file, long job, int seconds, int megabytes) implements Event {
    /** The job of parsing a file only to link others with it. */
    public static final long LINKING = -1;
  }

  /**
   * What is known of a file. It replaces what was said before.
   *
   * @param revision that of the document's {@link Request.Edit}; 0 for a saved file
   * @param complete false while the deep analyses have more to say
   * @param waiting the names of a document's functions that are yet to get a verdict
   * @param preferences those for a document that was analysed
   */
  record Analysed(
      FileResult result,
      long revision,
      boolean complete,
      List<Location> waiting,
      @Nullable Preferences preferences)
      implements Event {
    public static Analysed whole(FileResult result, long revision) {
      return new Analysed(result, revision, true, List.of(), null);
    }
  }

  /**
   * What the settings say of how a document's results are used.
   *
   * @param jsonSpecs the file that takes generated specs as UC-Crux JSON; it may not exist yet
   * @param textSpecs the {@code .spec} file for those that JSON cannot express; nor may that
   */
  record Preferences(boolean verdictHints, String jsonSpecs, String textSpecs) {}

  /** The work is done, or was overtaken by a change. */
  record Ended(String file, long job) implements Event {}

  /** A step has begun in a file that is to be {@linkplain Request.Avoid avoided}. */
  record Entered(Step step, long seconds) implements Event {}

  record Left(Step step) implements Event {}

  /** Clang has begun to read a file, or has finished. */
  record Parsing(String file, boolean running) implements Event {}

  /** Answers a {@link Request.Solve}. */
  record Solved(Solution solution) implements Event {}

  /** The editor's C documents are being linked with other files, or no longer are. */
  record Linking(boolean running) implements Event {}

  /** Answers every {@link Request.Settle} up to this token. */
  record Settled(long token) implements Event {}

  /**
   * The engine is gone.
   *
   * @param reason completes "the analysis ..."
   * @param suspects the files that it was parsing, or had with the monitors
   * @param deepSuspects those that were with the deep analyses
   * @param steps those that it had entered
   * @param conclusive whether its one suspect was alone, and would do the same again
   */
  record Died(
      String reason,
      List<String> suspects,
      List<String> deepSuspects,
      List<Step> steps,
      boolean conclusive)
      implements Event {
    public Died(String reason, List<String> suspects, List<String> deepSuspects, List<Step> steps) {
      this(reason, suspects, deepSuspects, steps, false);
    }

    /** The reason when the system or a user ends it, which need not be the fault of any text. */
    public static final String KILLED = "was killed, perhaps for lack of memory";

    public static String overran(long seconds) {
      return "took longer than " + seconds + " s (budgets.seconds)";
    }

    public static Died blameless(String reason) {
      return new Died(reason, List.of(), List.of(), List.of());
    }

    public List<String> allSuspects() {
      return Stream.concat(suspects.stream(), deepSuspects.stream()).distinct().toList();
    }
  }
}
