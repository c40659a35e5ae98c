package dev.vigil.workspace.editor;

import dev.vigil.source.Location;
import dev.vigil.source.SourceText;

/**
 * The one run of lines in which two versions of a file differ.
 *
 * @param first counts in both versions; past their end if they are the same
 * @param last counts in the new version
 * @param growth how many lines the new version has more
 */
record TextChange(String file, int first, int last, int growth) {
  static TextChange between(SourceText before, SourceText after) {
    String old = before.text();
    String now = after.text();
    if (old.equals(now)) {
      return new TextChange(after.file(), Integer.MAX_VALUE, Integer.MAX_VALUE, 0);
    }
    int shorter = Math.min(old.length(), now.length());
    int head = 0;
    while (head < shorter && old.charAt(head) == now.charAt(head)) {
      head++;
    }
    int tail = 0;
    while (tail < shorter - head
        && old.charAt(old.length() - 1 - tail) == now.charAt(now.length() - 1 - tail)) {
      tail++;
    }
    return new TextChange(
        after.file(),
        after.lineAt(head),
        after.lineAt(now.length() - tail),
        after.lineCount() - before.lineCount());
  }

  boolean isEmpty() {
    return first == Integer.MAX_VALUE;
  }

  /** Whether a place in the old version is among the changed lines. */
  boolean covers(Location old) {
    return old.file().equals(file) && old.endLine() >= first && old.line() <= last - growth;
  }

  /** Where a place in the old version now is. */
  Location moved(Location old) {
    return old.file().equals(file)
        ? new Location(file, moved(old.line()), old.column(), moved(old.endLine()), old.endColumn())
        : old;
  }

  private int moved(int line) {
    return line > last - growth ? line + growth : line;
  }
}
