package dev.vigil.spec;

import dev.vigil.source.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The words and signs of a spec, read one at a time, with C's comments skipped. */
final class Tokens {
  /** A mistake at a position of the text. */
  static final class SyntaxError extends RuntimeException {
    final int line;
    final int column;

    SyntaxError(String message, int line, int column) {
      super(message, null, false, false);
      this.line = line;
      this.column = column;
    }

    Location locationIn(String file) {
      return Location.at(file, line, column);
    }
  }

  private static final int MAX_CHARACTER_LITERAL = 7;
  private static final List<String> LONG_SIGNS =
      List.of(
          "...", "..", "->", "==>", "==", "!=", "<==>", "<=!=>", "<==", "<=", ">=", "&&", "||",
          "^^", "<<", ">>");

  /** ACSL's mathematical signs. */
  private static final Map<String, String> SYNONYMS =
      Map.ofEntries(
          Map.entry("≤", "<="),
          Map.entry("≥", ">="),
          Map.entry("≡", "=="),
          Map.entry("≢", "!="),
          Map.entry("≠", "!="),
          Map.entry("∧", "&&"),
          Map.entry("∨", "||"),
          Map.entry("¬", "!"),
          Map.entry("⇒", "==>"),
          Map.entry("⇔", "<==>"),
          Map.entry("∀", "\\forall"),
          Map.entry("∃", "\\exists"),
          Map.entry("ℤ", "integer"));

  /** A token that has been reached, and can be gone back to. */
  record Position(String token, int start, int end, int line, int lineStart) {
    Location in(String file) {
      return new Location(file, line, start - lineStart + 1, line, end - lineStart + 1);
    }
  }

  private final String text;
  private int start;
  private int end;
  private int line;
  private int lineStart;
  private String token = "";

  Tokens(String text) {
    this(text, 1, 1);
  }

  /** For a text that starts at this line and column of its file. */
  Tokens(String text, int line, int column) {
    this.text = text;
    this.line = line;
    this.lineStart = 1 - column;
    next();
  }

  Position position() {
    return new Position(token, start, end, line, lineStart);
  }

  void backTo(Position position) {
    token = position.token();
    start = position.start();
    end = position.end();
    line = position.line();
    lineStart = position.lineStart();
  }

  /** Where the current token stands. */
  Location location(String file) {
    return position().in(file);
  }

  /** The text from an earlier token up to the current one. */
  String textSince(Position from) {
    return text.substring(from.start(), start).strip();
  }

  /** The token after the current one. */
  String peekSecond() {
    Position here = position();
    next();
    String second = token;
    backTo(here);
    return second;
  }

  <T> List<T> commaSeparated(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (accept(","));
    return items;
  }

  /** The current token; empty at the end of the text. */
  String peek() {
    return token;
  }

  String next() {
    String passed = token;
    skipBlanks();
    start = end;
    while (end < text.length() && isWordPart(text.charAt(end))) {
      end++;
    }
    if (end == start && end < text.length()) {
      end += signLength();
    }
    token = text.substring(start, end);
    token = token.length() == 1 ? SYNONYMS.getOrDefault(token, token) : token;
    return passed;
  }

  boolean accept(String expected) {
    boolean found = token.equals(expected);
    if (found) {
      next();
    }
    return found;
  }

  void expect(String expected) {
    if (!accept(expected)) {
      throw unexpected("'" + expected + "'");
    }
  }

  boolean atWord() {
    return !token.isEmpty() && Character.isJavaIdentifierStart(token.charAt(0));
  }

  String word(String role) {
    if (!atWord()) {
      throw unexpected(role);
    }
    return next();
  }

  /** Words, dots and stars with no space between them. */
  String qualifiedName(String role) {
    if (!atWord() && !token.equals("*")) {
      throw unexpected(role);
    }
    while (end < text.length()
        && (isWordPart(text.charAt(end)) || text.charAt(end) == '.' || text.charAt(end) == '*')) {
      end++;
    }
    token = text.substring(start, end);
    return next();
  }

  SyntaxError unexpected(String expected) {
    return error(
        "expected "
            + expected
            + ", found "
            + (token.isEmpty() ? "the end of the text" : "'" + token + "'"));
  }

  SyntaxError error(String message) {
    return new SyntaxError(message, line, start - lineStart + 1);
  }

  private int signLength() {
    if (text.charAt(end) == '\'') {
      int close = text.indexOf('\'', end + (text.startsWith("\\", end + 1) ? 3 : 2));
      return close < 0 || close - end > MAX_CHARACTER_LITERAL ? 1 : close - end + 1;
    }
    for (String sign : LONG_SIGNS) {
      if (text.startsWith(sign, end)) {
        return sign.length();
      }
    }
    return Character.charCount(text.codePointAt(end));
  }

  private static boolean isWordPart(char c) {
    return c == '\\' || Character.isJavaIdentifierPart(c);
  }

  private void skipBlanks() {
    while (end < text.length()) {
      char c = text.charAt(end);
      if (Character.isWhitespace(c) || Character.isSpaceChar(c)) {
        skipTo(end + 1);
      } else if (text.startsWith("//", end)) {
        while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
          end++;
        }
      } else if (text.startsWith("/*", end) && text.indexOf("*/", end + 2) >= 0) {
        skipTo(text.indexOf("*/", end + 2) + 2);
      } else {
        return;
      }
    }
  }

  private void skipTo(int position) {
    for (; end < position; end++) {
      char c = text.charAt(end);
      if (c == '\n' || (c == '\r' && !text.startsWith("\n", end + 1))) {
        line++;
        lineStart = end + 1;
      }
    }
  }
}
