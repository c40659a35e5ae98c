package dev.vigil.workspace.link;

import dev.vigil.ir.Function;
import dev.vigil.source.Location;
import dev.vigil.source.SourceText;
import dev.vigil.workspace.cache.Digest;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.regex.Pattern;

/**
 * A C file's text, cut into the bodies of its functions and all the rest. While the rest stays the
 * same, a body means what it meant before, wherever the others have pushed it.
 *
 * @param frame a digest of the rest
 * @param bodies a digest of each, by its function's symbol
 * @param ends the last line of each, in order
 */
public record Layout(String frame, Map<String, String> bodies, List<Integer> ends) {
  /** These reach beyond the body that they stand in. */
  private static final Pattern LEAKING =
      Pattern.compile("#\\s*(define|undef|include|pragma|line)|_Pragma|\\bextern\\b");

  /**
   * A body that cannot be told apart with certainty is left to the frame.
   *
   * @param extents gives the place of a function's code
   */
  public static Layout of(
      SourceText source,
      Collection<Function> functions,
      java.util.function.Function<Function, Location> extents) {
    String text = source.text();
    NavigableMap<Integer, Integer> blocks = Lexer.outerBlocks(text);
    StringBuilder frame = new StringBuilder();
    Map<String, String> bodies = new HashMap<>();
    List<Integer> ends = new ArrayList<>();
    int done = 0;
    for (Function function :
        functions.stream()
            .filter(each -> each.origin().file().equals(source.file()))
            .sorted(Comparator.comparing(each -> each.location()))
            .toList()) {
      Location code = extents.apply(function);
      int last = source.offset(code.endLine(), code.endColumn());
      Map.Entry<Integer, Integer> block =
          blocks.ceilingEntry(source.offset(code.line(), code.column()));
      if (block == null
          || block.getKey() >= last
          || block.getValue() < last
          || (!ends.isEmpty() && code.line() <= ends.getLast())) {
        continue;
      }
      String body = text.substring(block.getKey(), block.getValue());
      if (!LEAKING.matcher(body).find()) {
        frame.append(text, done, block.getKey()).append('\0');
        bodies.put(function.symbol(), Digest.of(body));
        done = block.getValue();
        ends.add(source.lineAt(done - 1));
      }
    }
    return new Layout(Digest.of(frame.append(text, done, text.length())), bodies, ends);
  }

  /**
   * Where a line is now, if it is not in a body that has changed, given the earlier {@link #ends}.
   */
  public int moved(int line, List<Integer> before) {
    int found = Collections.binarySearch(before, line);
    int above = found >= 0 ? found : -found - 2;
    return above < 0 ? line : line + ends.get(above) - before.get(above);
  }
}
