package dev.vigil.workspace.link;

import dev.vigil.ir.Function;
import dev.vigil.source.Location;
import dev.vigil.source.SourceText;
import dev.vigil.workspace.cache.Digest;
import java.util.Collection;
import java.util.Comparator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.regex.Pattern;

/**
 * A C file's text, and a digest of all in it but the bodies of its functions. While that stays the
 * same, a body means what it meant before, wherever the others have pushed it.
 */
public record Layout(SourceText source, String frame) {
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
    int lastLine = 0;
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
          || code.line() <= lastLine) {
        continue;
      }
      String body = text.substring(block.getKey(), block.getValue());
      if (!LEAKING.matcher(body).find()) {
        frame.append(text, done, block.getKey()).append('\0');
        done = block.getValue();
        lastLine = source.lineAt(done - 1);
      }
    }
    return new Layout(source, Digest.of(frame.append(text, done, text.length())));
  }
}
