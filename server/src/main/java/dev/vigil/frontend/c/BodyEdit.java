package dev.vigil.frontend.c;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An edit between the braces of one function. It cannot change what the other functions mean, so
 * clang is given their bodies as blanks, and what was made of them before is kept. Wherever that
 * could differ from a full parse, the function is parsed again or there is no such edit.
 */
final class BodyEdit {
  private final byte[] bytes;

  /** The new text, with each byte as one char. */
  private final String text;

  /** The functions as they were, moved to where they should now be. */
  private final List<LoweredFunction> expected = new ArrayList<>();

  private final List<Boolean> kept = new ArrayList<>();
  private final int edited;

  private BodyEdit(byte[] bytes, int edited) {
    this.bytes = bytes;
    this.text = new String(bytes, ISO_8859_1);
    this.edited = edited;
  }

  static @Nullable BodyEdit between(byte[] before, byte[] after, List<LoweredFunction> functions) {
    int start = Arrays.mismatch(before, after);
    int growth = after.length - before.length;
    int end = before.length;
    while (end > start && end + growth > start && before[end - 1] == after[end - 1 + growth]) {
      end--;
    }
    for (int i = 0; i < functions.size(); i++) {
      LoweredFunction function = functions.get(i);
      if (function.bodyStart() >= 0 && function.bodyStart() < start && end < function.end()) {
        BodyEdit edit = new BodyEdit(after, i);
        return edit.plan(new String(before, ISO_8859_1), functions, growth) ? edit : null;
      }
    }
    return null;
  }

  private boolean plan(String before, List<LoweredFunction> functions, int growth) {
    LoweredFunction old = functions.get(edited);
    LoweredFunction grown = old.grownBy(growth);
    if (!isSelfContained(before, old)
        || !isSelfContained(text, grown)
        || functions.stream().anyMatch(function -> function.facts().usesCounter)) {
      return false;
    }
    int lines = (int) (body(text, grown).lines().count() - body(before, old).lines().count());
    int lineEnd = text.indexOf('\n', grown.end());
    for (int i = 0; i < functions.size(); i++) {
      LoweredFunction function = functions.get(i);
      boolean displaced = false;
      if (i == edited) {
        function = grown;
      } else if (i > edited) {
        function = function.movedBy(growth, lines);
        displaced =
            (lines != 0 && function.facts().usesLine) || lineEnd < 0 || function.start() < lineEnd;
      }
      expected.add(function);
      kept.add(
          i != edited
              && !displaced
              && !function.hasErrors()
              && isSelfContained(text, function)
              && endsInAscii(function));
    }
    return true;
  }

  private static boolean isSelfContained(String text, LoweredFunction function) {
    return function.bodyStart() >= 0
        && !function.facts().declaresImplicitly
        && !body(text, function).contains("extern ")
        && Directives.haveNoLastingEffect(text, function.bodyStart(), function.end());
  }

  /** Blanking a wide character would move the columns of what follows on the last line. */
  private boolean endsInAscii(LoweredFunction function) {
    String lastLine =
        text.substring(text.lastIndexOf('\n', function.end() - 1) + 1, function.end());
    return lastLine.chars().allMatch(c -> c <= Byte.MAX_VALUE);
  }

  private static String body(String text, LoweredFunction function) {
    return text.substring(function.bodyStart(), function.end());
  }

  /** The new text. Everything that is not blanked keeps its offset, line and column. */
  byte[] withoutKeptBodies() {
    byte[] reduced = bytes.clone();
    for (int i = 0; i < expected.size(); i++) {
      if (kept.get(i)) {
        blank(reduced, expected.get(i).bodyStart() + 1, expected.get(i).end() - 1);
      }
    }
    return reduced;
  }

  private static void blank(byte[] text, int start, int end) {
    for (int at = start; at < end; at++) {
      if (text[at] != '\n' && text[at] != '\r') {
        text[at] = ' ';
      }
    }
  }

  /** All the file's functions, or null if the edit reached outside its own, as a brace can. */
  @Nullable List<LoweredFunction> functions(Tree tree, List<Decl> definitions) {
    if (definitions.size() != expected.size()) {
      return null;
    }
    List<LoweredFunction> functions = new ArrayList<>();
    for (int i = 0; i < expected.size(); i++) {
      LoweredFunction function =
          kept.get(i) ? expected.get(i) : LoweredFunction.of(tree, definitions.get(i));
      if (function == null
          || function.end() != expected.get(i).end()
          || function.facts().usesCounter
          || (i == edited && function.facts().declaresImplicitly)) {
        return null;
      }
      functions.add(function);
    }
    return functions;
  }
}
