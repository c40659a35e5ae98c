package dev.vigil.protocol;

/**
 * Where the analysis of an open document stands.
 *
 * @param state one of the constants here
 * @param message one line of plain text for a status bar's tooltip; for {@link #SKIPPED}, the
 *     reason
 * @param findings how many there are, once {@link #DONE}
 * @param problems how many errors and limits may have hidden findings, once {@link #DONE}
 */
public record FileStatus(
    String uri, int version, String state, String message, int findings, int problems) {
  public static final String ANALYSING = "analysing";
  public static final String DONE = "done";
  public static final String SKIPPED = "skipped";
  public static final String EXCLUDED = "excluded";
}
