package dev.vigil.report;

import dev.vigil.source.Location;

/**
 * A line of source as a terminal shows it, and the marks to print under it.
 *
 * @param marks spaces, then a caret and tildes under the range
 */
record Excerpt(String text, String marks) {
  private static final int TAB_STOP = 8;
  private static final int CONTEXT = 100;

  static Excerpt of(String line, Location range) {
    int start = Math.clamp(range.column() - 1L, 0, line.length());
    int wantedEnd = range.endLine() == range.line() ? range.endColumn() - 1 : line.length();
    int end = Math.clamp(wantedEnd, start, Math.min(line.length(), start + CONTEXT));
    int from = Math.max(0, start - CONTEXT);
    int to = Math.min(line.length(), end + CONTEXT);

    StringBuilder text = new StringBuilder();
    int before = append(text, 0, (from > 0 ? "..." : "") + line.substring(from, start));
    int through = append(text, before, line.substring(start, end));
    append(text, through, line.substring(end, to) + (to < line.length() ? "..." : ""));
    return new Excerpt(
        text.toString(), " ".repeat(before) + "^" + "~".repeat(Math.max(0, through - before - 1)));
  }

  /** Appends text that starts at a terminal column, and returns the column after it. */
  private static int append(StringBuilder out, int column, String text) {
    for (int c : Display.harmless(text).codePoints().toArray()) {
      int width = c == '\t' ? TAB_STOP - column % TAB_STOP : width(c);
      out.append(c == '\t' ? " ".repeat(width) : Character.toString(c));
      column += width;
    }
    return column;
  }

  private static int width(int c) {
    if (c < 0x300) {
      return 1;
    }
    if (Character.getType(c) == Character.NON_SPACING_MARK) {
      return 0;
    }
    return switch (Character.UnicodeScript.of(c)) {
      case HAN, HIRAGANA, KATAKANA, HANGUL -> 2;
      default -> Character.isEmojiPresentation(c) ? 2 : 1;
    };
  }
}
