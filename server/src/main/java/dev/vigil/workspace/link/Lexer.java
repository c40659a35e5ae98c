package dev.vigil.workspace.link;

import dev.vigil.source.Lexemes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Splits C into words and marks, passing over comments, literals and directives. */
final class Lexer {
  interface Tokens {
    void word(String source, int start, int end);

    void mark(char mark, int offset, boolean startsLine);
  }

  private Lexer() {}

  static void scan(String text, Tokens tokens) {
    boolean inDirective = false;
    for (int i = 0; i < text.length(); ) {
      char c = text.charAt(i);
      int start = i++;
      if (c == '\n') {
        inDirective = false;
      } else if (c == '\\') {
        i += text.startsWith("\r\n", i) ? 2 : 1;
      } else if (c == '"' || c == '\'' || (c == '/' && Lexemes.isComment(text, start))) {
        i = Lexemes.end(text, start);
      } else if (c == '#') {
        inDirective = true;
      } else if (isWordPart(c)) {
        while (i < text.length() && isWordPart(text.charAt(i))) {
          i++;
        }
        if (!inDirective && c > '9') {
          tokens.word(text, start, i);
        }
      } else if (c > ' ' && !inDirective) {
        tokens.mark(c, start, start == 0 || text.charAt(start - 1) == '\n');
      }
    }
  }

  /** From the offset of each opening brace at file scope to that after its closing one. */
  static NavigableMap<Integer, Integer> outerBlocks(String text) {
    NavigableMap<Integer, Integer> blocks = new TreeMap<>();
    Deque<Integer> open = new ArrayDeque<>();
    scan(
        text,
        new Tokens() {
          @Override
          public void word(String source, int start, int end) {}

          @Override
          public void mark(char mark, int offset, boolean startsLine) {
            if (mark == '{') {
              open.push(offset);
            } else if (mark == '}' && !open.isEmpty()) {
              int start = open.pop();
              if (open.isEmpty()) {
                blocks.put(start, offset + 1);
              }
            }
          }
        });
    return blocks;
  }

  private static boolean isWordPart(char c) {
    return c == '_' || (c >= 'a' && c <= 'z') || Character.isLetterOrDigit(c);
  }
}
