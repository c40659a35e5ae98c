package dev.vigil.analysis.shape.input;

import dev.vigil.source.Location;
import dev.vigil.source.SourceText;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a small language token by token, passing over white space. */
public final class Cursor {
  private final SourceText source;
  private final String text;
  private final Location start;
  private int at;

  /**
   * @param start where the text begins in its file
   */
  public Cursor(String text, Location start) {
    this.source = new SourceText(Path.of(start.file()), text);
    this.text = text;
    this.start = start;
  }

  /** The offset of the next token. */
  public int position() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    return at;
  }

  public void moveTo(int position) {
    at = position;
  }

  public boolean atEnd() {
    return position() == text.length();
  }

  public boolean sees(String token) {
    return text.startsWith(token, position());
  }

  public boolean take(String token) {
    boolean found = sees(token);
    at += found ? token.length() : 0;
    return found;
  }

  /** What the pattern matches here; empty if it does not. */
  public String take(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(position(), text.length());
    if (!matcher.lookingAt()) {
      return "";
    }
    at = matcher.end();
    return matcher.group();
  }

  public void expect(String token) {
    if (!take(token)) {
      throw expected("'" + token + "'");
    }
  }

  public String expect(Pattern pattern, String what) {
    String found = take(pattern);
    if (found.isEmpty()) {
      throw expected(what);
    }
    return found;
  }

  public BadInput expected(String what) {
    int from = position();
    int to = from;
    while (to < text.length() && Character.isLetterOrDigit(text.charAt(to))) {
      to++;
    }
    to = Math.min(Math.max(to, from + 1), text.length());
    String found = atEnd() ? "the end" : "'" + text.substring(from, to) + "'";
    return new BadInput(location(from, to), "expected " + what + ", but found " + found);
  }

  /** From an offset to the end of the last token taken. */
  public Location since(int from) {
    int to = at;
    while (to > from && Character.isWhitespace(text.charAt(to - 1))) {
      to--;
    }
    return location(from, to);
  }

  private Location location(int from, int to) {
    Location inside = source.location(from, to);
    return new Location(
        start.file(),
        start.line() + inside.line() - 1,
        inside.column() + (inside.line() == 1 ? start.column() - 1 : 0),
        start.line() + inside.endLine() - 1,
        inside.endColumn() + (inside.endLine() == 1 ? start.column() - 1 : 0));
  }
}
