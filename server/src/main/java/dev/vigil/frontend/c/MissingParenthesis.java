package dev.vigil.frontend.c;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Optional;

/**
 * Closes the parameters of a function whose header lacks its parenthesis, since clang then drops
 * the functions after it. Lines keep their numbers, and the error stays.
 */
final class MissingParenthesis {
  static final String UNCLOSED = "expected ')'";
  private static final String ERROR = " _Pragma(\"GCC error \\\"" + UNCLOSED + "\\\"\") ";

  private MissingParenthesis() {}

  /**
   * The text with one more parenthesis, if one is missing before a body or the next declaration.
   */
  static Optional<byte[]> add(byte[] bytes, Tree tree, List<LoweredFunction> functions) {
    return tree.errors().unclosedParentheses(tree.positions().mainFile()).stream()
        .filter(at -> at > 0 && at < bytes.length)
        .filter(
            at ->
                functions.stream()
                    .noneMatch(it -> it.bodyStart() < at && it.start() < at && at < it.end()))
        .flatMap(at -> closed(new String(bytes, ISO_8859_1), at).stream())
        .findFirst()
        .map(text -> text.getBytes(ISO_8859_1));
  }

  private static Optional<String> closed(String text, int at) {
    if (text.charAt(at) == '{') {
      return Optional.of(text.substring(0, at) + "){" + ERROR + text.substring(at + 1));
    }
    if (text.charAt(at - 1) != '\n') {
      return Optional.empty();
    }
    // The end of the header's own line, unless a comment or a directive would swallow it there.
    String header = text.substring(0, at).stripTrailing();
    String lastLine = header.substring(header.lastIndexOf('\n') + 1);
    int end = lastLine.contains("//") || lastLine.contains("#") ? at : header.length();
    return Optional.of(text.substring(0, end) + ");" + ERROR + text.substring(end));
  }
}
