package dev.vigil.source;

/**
 * A range of text in a file. Lines and columns count from 1, columns in UTF-16 units, and the end
 * is exclusive.
 *
 * @param file an absolute, normalised path
 */
public record Location(String file, int line, int column, int endLine, int endColumn) {
  public static Location at(String file, int line, int column) {
    return new Location(file, line, column, line, column);
  }
}
