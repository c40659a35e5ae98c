package dev.vigil.workspace.c;

import java.util.ArrayList;
import java.util.List;

/** Splits a command line at spaces, with a POSIX shell's quoting and none of its expansions. */
final class ShellWords {
  private static final char UNQUOTED = 0;

  private ShellWords() {}

  static List<String> split(String line) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    boolean inWord = false;
    char quote = UNQUOTED;
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      if (quote == UNQUOTED && c <= ' ') {
        if (inWord) {
          words.add(word.toString());
          word.setLength(0);
        }
        inWord = false;
        continue;
      }
      inWord = true;
      if (c == '\\' && i + 1 < line.length() && escapes(quote, line.charAt(i + 1))) {
        word.append(line.charAt(++i));
      } else if (quote == UNQUOTED && (c == '"' || c == '\'')) {
        quote = c;
      } else if (c == quote) {
        quote = UNQUOTED;
      } else {
        word.append(c);
      }
    }
    if (inWord) {
      words.add(word.toString());
    }
    return words;
  }

  private static boolean escapes(char quote, char next) {
    return quote == UNQUOTED || (quote == '"' && "\"\\$`".indexOf(next) >= 0);
  }
}
