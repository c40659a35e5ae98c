package dev.vigil.frontend.c;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;

/** Cautious answers about the preprocessor's directives in a text, found without lexing it. */
final class Directives {
  private Directives() {}

  /** Whether both texts surely include the same files. */
  static boolean areSame(byte[] one, byte[] other) {
    return outline(new String(one, ISO_8859_1)).equals(outline(new String(other, ISO_8859_1)));
  }

  /** Whether the preprocessor is surely left as it was by the text between two offsets. */
  static boolean haveNoLastingEffect(String text, int start, int end) {
    String part = text.substring(start, end);
    int depth = 0;
    for (int at = part.indexOf('#'); at >= 0; at = part.indexOf('#', at + 1)) {
      if (!startsLine(part, at)) {
        continue;
      }
      String directive = rest(part, at + 1).strip();
      if (directive.startsWith("if")) {
        depth++;
      } else if (directive.startsWith("endif") && depth > 0) {
        depth--;
      } else if (!directive.startsWith("el") || depth == 0) {
        return false;
      }
    }
    return depth == 0 && !part.contains("_Pragma");
  }

  /** Everything that may be a directive, and the comment marks that may hide one. */
  private static List<String> outline(String text) {
    List<String> outline = new ArrayList<>();
    for (int at = 0; at < text.length(); at++) {
      if (text.charAt(at) == '#') {
        int lineStart = text.lastIndexOf('\n', at) + 1;
        String line = rest(text, lineStart);
        outline.add(line);
        at = Math.max(at, lineStart + line.length());
      } else if (text.startsWith("/*", at) || text.startsWith("*/", at)) {
        outline.add(text.substring(at, at + 2));
      }
    }
    return outline;
  }

  /** The end of a comment counts as the start of a line. */
  private static boolean startsLine(String text, int offset) {
    int at = offset - 1;
    while (at >= 0 && (text.charAt(at) == ' ' || text.charAt(at) == '\t')) {
      at--;
    }
    return at < 0 || text.charAt(at) < ' ' || text.charAt(at) == '/';
  }

  /** Up to the end of the line, with its continuations. */
  private static String rest(String text, int offset) {
    int end = text.indexOf('\n', offset);
    while (text.startsWith("\\", end - 1) || text.startsWith("\\\r", end - 2)) {
      end = text.indexOf('\n', end + 1);
    }
    return text.substring(offset, end < 0 ? text.length() : end);
  }
}
