package dev.vigil.source;

import java.io.Serializable;
import java.util.Comparator;

/**
 * A range of text in a file. Lines and columns count from 1, columns in UTF-16 units, and the end
 * is exclusive.
 *
 * @param file an absolute, normalised path
 */
public record Location(String file, int line, int column, int endLine, int endColumn)
    implements Serializable, Comparable<Location> {
  private static final Comparator<Location> ORDER =
      Comparator.comparing(Location::file)
          .thenComparingInt(Location::line)
          .thenComparingInt(Location::column)
          .thenComparingInt(Location::endLine)
          .thenComparingInt(Location::endColumn);

  public static Location at(String file, int line, int column) {
    return new Location(file, line, column, line, column);
  }

  public Location start() {
    return at(file, line, column);
  }

  public Location end() {
    return at(file, endLine, endColumn);
  }

  /** The end counts as inside, as it does for a cursor. */
  public boolean contains(Location other) {
    return start().compareTo(other.start()) <= 0 && other.end().compareTo(end()) <= 0;
  }

  /** Whether they overlap or meet. */
  public boolean touches(Location other) {
    return contains(other.start()) || other.contains(start());
  }

  @Override
  public int compareTo(Location other) {
    return ORDER.compare(this, other);
  }
}
