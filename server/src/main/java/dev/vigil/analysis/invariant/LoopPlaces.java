package dev.vigil.analysis.invariant;

import dev.vigil.ir.Anchor;
import dev.vigil.ir.Block;
import dev.vigil.ir.Function;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.flow.LoopTree;
import dev.vigil.source.Location;
import dev.vigil.source.SourceText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where a function's loops stand in its text, which the IR knows only of what is in them. */
final class LoopPlaces {
  private static final int LOOK_BACK = 600;

  /** Up to some point in the test or the step of a loop. */
  private static final Pattern HEADER =
      Pattern.compile("\\b(?:while\\s*\\([^;{}]*|for\\s*\\([^;{}]*(?:[;:][^;{}]*(?:;[^;{}]*)?))$");

  /** Up to the first code in a loop that has no test at its top. */
  private static final Pattern OPENING =
      Pattern.compile(
          "\\b(?:do|while\\s*\\(\\s*(?:1|true)\\s*\\)|for\\s*\\([^;{}]*;\\s*;[^;{}]*\\))\\s*\\{?[^{}]*$");

  private static final Pattern COMMENT = Pattern.compile("//.*|/\\*[\\s\\S]*?\\*/");

  /**
   * @param isStatement false for a loop that is made of jumps or by a macro
   */
  record Place(Location location, boolean isStatement) {}

  private final Function function;
  private final SourceText source;
  private final Map<Integer, Place> places = new HashMap<>();
  private final Set<Integer> claimed = new HashSet<>();

  LoopPlaces(Function function, SourceText source) {
    this.function = function;
    this.source = source;
    LoopTree.of(function.body()).forEach(tree -> visit(tree, new ArrayList<>()));
  }

  Optional<Place> of(int head) {
    return Optional.ofNullable(places.get(head));
  }

  /** Inner loops go first, and so take the keywords that are theirs. */
  private void visit(LoopTree tree, List<Location> outer) {
    Block block = function.body().blocks().get(tree.head());
    List<Location> parts = new ArrayList<>();
    block.instructions().stream()
        .filter(instruction -> Anchor.in(instruction).isEmpty())
        .forEach(instruction -> parts.add(function.origin().locate(instruction.span())));
    if (block.terminator() instanceof Terminator.Branch branch) {
      parts.add(function.origin().locate(branch.span()));
    }
    tree.inside().forEach(inner -> visit(inner, parts));
    if (tree.isLoop() && !parts.isEmpty()) {
      Place place = locate(parts);
      places.put(tree.head(), place);
      parts.add(place.location());
    }
    outer.addAll(parts);
  }

  private Place locate(List<Location> parts) {
    int start =
        parts.stream()
            .mapToInt(part -> source.offset(part.line(), part.column()))
            .min()
            .orElseThrow();
    int end =
        parts.stream()
            .mapToInt(part -> source.offset(part.endLine(), part.endColumn()))
            .max()
            .orElseThrow();
    int keyword = keyword(start);
    return new Place(source.location(keyword < 0 ? start : keyword, end), keyword >= 0);
  }

  private int keyword(int start) {
    String text = source.text();
    if (Stream.of("for", "while", "do").anyMatch(word -> isWordAt(word, start))
        && claimed.add(start)) {
      return start;
    }
    int from = Math.max(start - LOOK_BACK, source.offset(function.origin().line(), 1));
    String before =
        COMMENT
            .matcher(text.substring(Math.min(from, start), start))
            .replaceAll(comment -> " ".repeat(comment.group().length()));
    for (Pattern pattern : List.of(HEADER, OPENING)) {
      Matcher matcher = pattern.matcher(before);
      if (matcher.find()
          && (pattern.equals(OPENING) || isUnclosed(matcher.group()))
          && claimed.add(from + matcher.start())) {
        return from + matcher.start();
      }
    }
    return -1;
  }

  private boolean isWordAt(String word, int offset) {
    String text = source.text();
    int end = offset + word.length();
    return text.startsWith(word, offset)
        && end < text.length()
        && !Character.isJavaIdentifierPart(text.charAt(end));
  }

  private static boolean isUnclosed(String header) {
    int depth = 0;
    for (char c : header.substring(header.indexOf('(')).toCharArray()) {
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
      if (depth == 0) {
        return false;
      }
    }
    return true;
  }
}
