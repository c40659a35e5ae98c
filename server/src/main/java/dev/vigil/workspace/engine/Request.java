package dev.vigil.workspace.engine;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the front asks of the engine. Paths are absolute and normalised. */
public sealed interface Request {
  /**
   * What a command line says about a run.
   *
   * @param directory the working directory
   * @param paths the files and folders that were named
   * @param database a compilation database or its folder; null to search
   * @param cache null for none
   * @param imports files that other runs have exported
   * @param exports whether C files are only to be parsed, and kept in the cache for linking
   */
  record Options(
      String directory,
      List<String> paths,
      @Nullable String database,
      List<String> cFlags,
      Choices choices,
      int threads,
      @Nullable CachePlace cache,
      List<String> imports,
      boolean exports) {}

  /** Lists the files that the paths stand for. Answered by {@link Event.Discovered}. */
  record Discover(Options options) implements Request {}

  /**
   * Analyses saved files. Answered by one complete {@link Event.Analysed} for each.
   *
   * @param linked the files among which C definitions are looked for
   */
  record Check(Options options, List<String> files, List<String> linked) implements Request {}

  /**
   * Names what has brought an engine down.
   *
   * @param files none is to be linked with these, and each step in them is to be announced
   * @param steps to be left out
   */
  record Avoid(Set<String> files, List<Fatal> steps) implements Request {}

  /**
   * A step in which an engine died.
   *
   * @param reason as in {@link Event.Died}
   */
  record Fatal(Step step, String reason) {}

  /**
   * Looks for the invariant of a condition file. Answered by {@link Event.Solved}.
   *
   * @param directory the working directory
   */
  record Solve(
      String directory,
      String file,
      @Nullable String graph,
      @Nullable String spec,
      @Nullable String grammar,
      int milliseconds)
      implements Request {}

  /** Says that an editor is starting, so there is time to load what it will need. No answer. */
  record WarmUp() implements Request {}

  /** The folders that are open in the editor, and where to keep what is parsed for linking. */
  record Folders(List<String> folders, @Nullable CachePlace cache) implements Request {}

  /** How a document is treated, given what it has done to earlier engines. */
  enum Trust {
    NORMAL,
    /** Analysed while nothing else is, so that a crash shows who is to blame. */
    SUSPECT,
    /** Not analysed, though other files still see its text. */
    SET_ASIDE
  }

  /**
   * Opens a document or replaces its text. Answered by {@link Event.Analysed} unless newer text
   * overtakes it, and again whenever something that it depends on changes.
   *
   * @param revision never used twice, even after a document is closed
   * @param deep false to leave out the deep analyses
   * @param exploredLine a line of the function whose state space is wanted; 0 for none
   */
  record Edit(String file, String text, long revision, Trust trust, boolean deep, int exploredLine)
      implements Request {
    Edit with(Trust trust, boolean deep) {
      return new Edit(file, text, revision, trust, deep, exploredLine);
    }
  }

  record Close(String file) implements Request {}

  /** Looks for changes on disk now. Answered by {@link Event.Settled} when no work is left. */
  record Settle(long token) implements Request {}
}
