package dev.vigil.source;

import java.util.ArrayList;
import java.util.List;

/**
 * Comments of C or Java that start with an at sign, as ACSL and JML do, with no code between them.
 * All are offsets.
 *
 * @param text that of the range, with all but what they say blanked out
 * @param next where the code after them starts
 * @param limit the first semicolon or brace after them: they stand before or in the declaration
 *     that ends there
 */
public record AnnotationComment(String text, int start, int end, int next, int limit) {
  public static boolean mayBeIn(String code) {
    for (int at = code.indexOf('@', 2); at >= 0; at = code.indexOf('@', at + 1)) {
      if (startsAt(code, at - 2) && isFormal(code, at + 1, code.length())) {
        return true;
      }
    }
    return false;
  }

  /** Those in a text that starts outside any comment or literal. */
  public static List<AnnotationComment> in(String code) {
    List<AnnotationComment> found = new ArrayList<>();
    int at = 0;
    while (at < code.length()) {
      if (startsAt(code, at)) {
        found.add(read(code, at));
        at = found.getLast().next();
      } else {
        at = Lexemes.end(code, at);
      }
    }
    return found;
  }

  private static boolean startsAt(String code, int at) {
    return code.startsWith("/*@", at) || code.startsWith("//@", at);
  }

  private static AnnotationComment read(String code, int start) {
    StringBuilder text = new StringBuilder();
    int at = start;
    int end = start;
    while (at < code.length()
        && (Lexemes.isComment(code, at) || Character.isWhitespace(code.charAt(at)))) {
      int after = Lexemes.end(code, at);
      boolean counts = startsAt(code, at) && isFormal(code, at + "/*@".length(), after);
      int last = Lexemes.endOfRemark(code, at, after);
      for (int i = at; i < after; i++) {
        char c = code.charAt(i);
        boolean said = counts && i > at + 1 && i < last && (c != '@' || code.charAt(i - 1) == '\'');
        text.append(said || c == '\n' || c == '\r' ? c : ' ');
      }
      end = counts ? after : end;
      at = after;
    }
    return new AnnotationComment(text.substring(0, end - start), start, end, at, limit(code, at));
  }

  /** Doxygen's group marks and annotations that were commented out are not. */
  private static boolean isFormal(String code, int from, int to) {
    return from < to
        && !Character.isUpperCase(code.charAt(from))
        && "{}".indexOf(code.charAt(from)) < 0;
  }

  private static int limit(String code, int from) {
    int depth = 0;
    int at = from;
    for (; at < code.length(); at = Lexemes.end(code, at)) {
      char c = code.charAt(at);
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
      if (c == ';' || (depth <= 0 && (c == '{' || c == '}'))) {
        break;
      }
    }
    return at;
  }
}
