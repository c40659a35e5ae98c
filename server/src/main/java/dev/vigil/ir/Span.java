package dev.vigil.ir;

import java.io.Serializable;

/**
 * A range of a function's text. Lines are counted from the function's first line, which is 0, so a
 * body stays equal to itself when it moves. Columns are as in {@link dev.vigil.source.Location}.
 * Code from a macro has the span of its use.
 */
public record Span(int line, int column, int endLine, int endColumn) implements Serializable {

  public boolean contains(Span other) {
    return !other.startsBefore(this)
        && (other.endLine < endLine || (other.endLine == endLine && other.endColumn <= endColumn));
  }

  public boolean startsBefore(Span other) {
    return line < other.line || (line == other.line && column < other.column);
  }
}
