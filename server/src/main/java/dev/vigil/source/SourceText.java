package dev.vigil.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A file's text with an index of its lines, which end at LF, CRLF or CR. Offsets count UTF-16 units
 * from 0; lines and columns are as in {@link Location}. Positions outside the text are clamped.
 */
public final class SourceText {
  private static final int MAX_SOURCE_MEGABYTES = 128;

  private final String file;
  private final String text;
  private final int[] lineStarts;

  public SourceText(Path file, String text) {
    this.file = file.toString();
    this.text = text;
    IntStream.Builder starts = IntStream.builder().add(0);
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\n' || (c == '\r' && !text.startsWith("\n", i + 1))) {
        starts.add(i + 1);
      }
    }
    this.lineStarts = starts.build().toArray();
  }

  /** Reads UTF-8, replacing malformed bytes and dropping a byte-order mark. */
  public static String read(Path file) throws IOException {
    if (FileKind.of(file).isSource() && Files.size(file) > (long) MAX_SOURCE_MEGABYTES << 20) {
      throw new IOException(
          "it is larger than " + MAX_SOURCE_MEGABYTES + " MiB, the limit for a source file");
    }
    return withoutByteOrderMark(new String(Files.readAllBytes(file), UTF_8));
  }

  /** For where a file that cannot be read is as good as an empty one, or is reported elsewhere. */
  public static String readOrEmpty(Path file) {
    try {
      return read(file);
    } catch (IOException e) {
      return "";
    }
  }

  /** How the lines of a text end, going by its first. */
  public static String lineEnd(String text) {
    return text.startsWith("\r\n", text.indexOf('\n') - 1) ? "\r\n" : "\n";
  }

  /** Text that is pasted from a web page or a paper has no-break spaces in it. */
  public static String withPlainSpaces(String text) {
    return text.replace('\u00A0', ' ');
  }

  public static String withoutByteOrderMark(String text) {
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  public String file() {
    return file;
  }

  public String text() {
    return text;
  }

  public int lineCount() {
    return lineStarts.length;
  }

  /** The text of a line, without its ending. */
  public String line(int line) {
    return text.substring(offset(line, 1), offset(line, Integer.MAX_VALUE));
  }

  /** The blanks that a line starts with. */
  public String indent(int line) {
    String whole = line(line);
    return whole.substring(0, whole.length() - whole.stripLeading().length());
  }

  public int lineAt(int offset) {
    int found = Arrays.binarySearch(lineStarts, Math.max(offset, 0));
    return found >= 0 ? found + 1 : -found - 1;
  }

  public int columnAt(int offset) {
    return Math.clamp(offset, 0, text.length()) - lineStarts[lineAt(offset) - 1] + 1;
  }

  public Location location(int start, int end) {
    return new Location(file, lineAt(start), columnAt(start), lineAt(end), columnAt(end));
  }

  /** A column past the end of its line stands for the end of that line. */
  public int offset(int line, int column) {
    if (line > lineStarts.length) {
      return text.length();
    }
    int index = Math.max(line - 1, 0);
    int start = lineStarts[index];
    int end = index + 1 < lineStarts.length ? lineStarts[index + 1] : text.length();
    while (end > start && (text.charAt(end - 1) == '\n' || text.charAt(end - 1) == '\r')) {
      end--;
    }
    return start + Math.clamp(column - 1L, 0, end - start);
  }
}
