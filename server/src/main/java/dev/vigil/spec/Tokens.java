package dev.vigil.spec;

import java.util.List;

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
  }

  private static final List<String> LONG_SIGNS =
      List.of("...", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>");

  private final String text;
  private int start;
  private int end;
  private int line = 1;
  private int lineStart;
  private String token = "";

  Tokens(String text) {
    this.text = text;
    next();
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
