package dev.vigil.source;

/** Tells code from comments and literals, in C and Java alike, and in text that is half typed. */
public final class Lexemes {
  private static final String TEXT_BLOCK = "\"\"\"";

  /** With its quotes: an escape with eight hexadecimal digits. */
  private static final int LONGEST_CHARACTER = 12;

  private Lexemes() {}

  public static boolean isComment(String code, int at) {
    return code.startsWith("/*", at) || code.startsWith("//", at);
  }

  /** Where the comment, literal or other character at an offset ends. */
  public static int end(String code, int at) {
    return switch (code.charAt(at)) {
      case '/' -> endOfComment(code, at);
      case '"' -> startsTextBlock(code, at) ? endOfTextBlock(code, at) : endOfLiteral(code, at);
      case '\'' -> endOfCharacter(code, at);
      default -> at + 1;
    };
  }

  /** Where what a comment says ends: before its closing mark, if it has one. */
  public static int endOfRemark(String code, int start, int end) {
    boolean isClosed =
        end - start >= 4 && code.startsWith("/*", start) && code.startsWith("*/", end - 2);
    return isClosed ? end - 2 : end;
  }

  private static int endOfComment(String code, int at) {
    if (code.startsWith("/*", at)) {
      int close = code.indexOf("*/", at + 2);
      return close < 0 ? code.length() : close + 2;
    }
    int end = at + 1;
    if (code.startsWith("//", at)) {
      while (!endsLine(code, end)) {
        end++;
      }
    }
    return end;
  }

  /** A string that is not closed ends with its line. */
  private static int endOfLiteral(String code, int at) {
    int end = at + 1;
    while (!endsLine(code, end)) {
      if (code.charAt(end) == code.charAt(at)) {
        return end + 1;
      }
      end += code.charAt(end) != '\\' ? 1 : code.startsWith("\r\n", end + 1) ? 3 : 2;
    }
    return Math.min(end, code.length());
  }

  /** An apostrophe may also separate digits, or stand in the words of a directive. */
  private static int endOfCharacter(String code, int at) {
    if (at > 0 && Character.isDigit(code.charAt(at - 1)) && !code.startsWith("u8", at - 2)) {
      return at + 1;
    }
    for (int end = at + 1; end < at + LONGEST_CHARACTER && !endsLine(code, end); end++) {
      if (code.charAt(end) == '\'') {
        return end + 1;
      }
      end += code.charAt(end) == '\\' ? 1 : 0;
    }
    return at + 1;
  }

  /** In C, three quotes are an empty string and the start of another. */
  private static boolean startsTextBlock(String code, int at) {
    if (!code.startsWith(TEXT_BLOCK, at)) {
      return false;
    }
    int end = at + TEXT_BLOCK.length();
    while (!endsLine(code, end) && Character.isWhitespace(code.charAt(end))) {
      end++;
    }
    return endsLine(code, end);
  }

  private static int endOfTextBlock(String code, int at) {
    int end = at + TEXT_BLOCK.length();
    while (end < code.length() && !code.startsWith(TEXT_BLOCK, end)) {
      end += code.charAt(end) == '\\' ? 2 : 1;
    }
    return Math.min(end + TEXT_BLOCK.length(), code.length());
  }

  private static boolean endsLine(String code, int at) {
    return at >= code.length() || code.charAt(at) == '\n' || code.charAt(at) == '\r';
  }
}
