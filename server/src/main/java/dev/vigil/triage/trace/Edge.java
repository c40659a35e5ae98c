package dev.vigil.triage.trace;

import org.jspecify.annotations.Nullable;

/**
 * One operation of a trace.
 *
 * @param enters the function that it calls
 * @param leaves the function that it returns from
 * @param branch for a condition, which way it went
 * @param file empty if unknown; like {@code line}, never compared
 */
public record Edge(
    Role role,
    String thread,
    String text,
    @Nullable String enters,
    @Nullable String leaves,
    @Nullable Boolean branch,
    @Nullable Note note,
    @Nullable String warning,
    String file,
    int line) {
  public static final String MAIN_THREAD = "0";

  public enum Role {
    PLAIN,
    /** Starts the program, and is no call of the trace. */
    ENTRY,
    /** Carries a note or warning of the edge that follows it. */
    DESCRIPTION
  }

  /** The higher the level, the finer the detail. */
  public record Note(String text, int level) {
    public Note(String text) {
      this(text, 1);
    }
  }

  public static Edge statement(String thread, String text, String file, int line) {
    return new Edge(Role.PLAIN, thread, text, null, null, null, null, null, file, line);
  }

  /** The copy of this edge that stands before it to carry a description. */
  public Edge description(@Nullable Note note, @Nullable String warning) {
    return new Edge(Role.DESCRIPTION, thread, text, null, null, branch, note, warning, file, line);
  }

  public Edge asEntry(String function) {
    return new Edge(Role.ENTRY, thread, text, function, leaves, branch, note, warning, file, line);
  }

  public Edge entering(String function) {
    return new Edge(role, thread, text, function, leaves, branch, note, warning, file, line);
  }

  public Edge leaving(String function) {
    return new Edge(role, thread, text, enters, function, branch, note, warning, file, line);
  }

  public Edge branching(boolean taken) {
    return new Edge(role, thread, text, enters, leaves, taken, note, warning, file, line);
  }

  public Edge described(@Nullable Note note, @Nullable String warning) {
    return new Edge(role, thread, text, enters, leaves, branch, note, warning, file, line);
  }

  public Edge withText(String text) {
    return new Edge(role, thread, text, enters, leaves, branch, note, warning, file, line);
  }

  public Edge inThread(String thread) {
    return new Edge(role, thread, text, enters, leaves, branch, note, warning, file, line);
  }
}
