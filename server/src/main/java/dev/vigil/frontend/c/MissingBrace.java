package dev.vigil.frontend.c;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Closes a function that lacks a brace, or whose brace clang skipped after an error, since clang
 * then drops all the functions after it. Lines keep their numbers, and the function keeps an error.
 */
final class MissingBrace {
  private static final String UNCLOSED = "expected '}'";
  private static final String NESTED = "function definition is not allowed here";
  private static final String CLOSING = " ; _Pragma(\"GCC error \\\"" + UNCLOSED + "\\\"\") }";
  private static final Pattern AFTER_OUTER_BRACE = Pattern.compile("(?m)(?<=^\\})");
  private static final Pattern BLANK_LINE = Pattern.compile("(?m)^(?=[ \\t]*$)");
  private static final Pattern UNINDENTED_WORD = Pattern.compile("(?m)^(?=\\w)");

  private MissingBrace() {}

  /** The text with one more brace, if a function of it was still open at its end. */
  static Optional<byte[]> add(byte[] bytes, Tree tree, List<LoweredFunction> functions) {
    NavigableMap<Integer, String> errors = tree.errors().in(tree.positions().mainFile());
    if (functions.isEmpty()
        || functions.getLast().bodyStart() < 0
        || errors.isEmpty()
        || !errors.lastEntry().getValue().equals(UNCLOSED)) {
      return Optional.empty();
    }
    String text = new String(bytes, ISO_8859_1);
    int start = functions.getLast().bodyStart();
    return errors.tailMap(start, false).entrySet().stream()
        .filter(error -> error.getValue().equals(NESTED))
        .map(Map.Entry::getKey)
        .findFirst()
        .or(
            () ->
                places(AFTER_OUTER_BRACE, text, start, text.length()).stream().skip(1).findFirst())
        .flatMap(next -> end(text, start, next))
        .map(at -> new StringBuilder(text).insert(at, CLOSING).toString().getBytes(ISO_8859_1));
  }

  /** Where the layout says that a body ends, before the next one starts. */
  private static Optional<Integer> end(String text, int body, int nextBody) {
    return places(AFTER_OUTER_BRACE, text, body, nextBody).stream()
        .findFirst()
        .or(() -> places(BLANK_LINE, text, body, nextBody).reversed().stream().findFirst())
        .or(() -> places(UNINDENTED_WORD, text, body, nextBody).reversed().stream().findFirst());
  }

  private static List<Integer> places(Pattern pattern, String text, int from, int to) {
    return pattern
        .matcher(text)
        .region(from, to)
        .useAnchoringBounds(false)
        .useTransparentBounds(true)
        .results()
        .map(MatchResult::start)
        .toList();
  }
}
