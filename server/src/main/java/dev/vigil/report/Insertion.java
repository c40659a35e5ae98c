package dev.vigil.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vigil.source.Location;
import dev.vigil.source.SourceText;
import dev.vigil.source.WholeFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A generated comment, indented and with its file's line endings, and where it goes.
 *
 * @param offset in the text that it was made for
 */
public record Insertion(int offset, String text) {

  /** The end of whatever comes before a declaration. */
  private static final Pattern BOUNDARY =
      Pattern.compile(
          String.join(
              "|",
              "(?<skip>\"(?:\\\\.|[^\"\\\\\\r\\n])*+\"|'(?:\\\\.|[^'\\\\\\r\\n])*+')",
              "(?<open>\\()|(?<close>\\))",
              "(?<comment>(?s:/\\*.*?\\*/)|//.*)",
              "(?m:^)[ \\t]*#(?:\\\\\\R|.)*+",
              "(?>\\R)[ \\t]*\\R",
              "[;{}]"));

  private static final Pattern LOOP = Pattern.compile("\\b(?:for|while|do)\\b");

  /** Finds the starts of a file's declarations in one pass over it. */
  public static final class Declarations {
    private final SourceText source;
    private final NavigableSet<Integer> boundaries = new TreeSet<>(Set.of(0));

    public Declarations(SourceText source) {
      this.source = source;
      int depth = 0;
      for (Matcher found = BOUNDARY.matcher(source.text()); found.find(); ) {
        if (found.start("open") >= 0) {
          depth++;
        } else if (found.start("close") >= 0) {
          depth = Math.max(0, depth - 1);
        } else if (found.start("skip") < 0 && isBoundary(found, depth)) {
          boundaries.add(found.end());
        }
      }
    }

    /** Braces in parentheses belong to an annotation, unless a statement has ended among them. */
    private boolean isBoundary(Matcher found, int depth) {
      if (found.start("comment") >= 0) {
        return startsLine(source, found.start()) || followsBoundary(found.start());
      }
      return depth == 0 || !found.group().matches("[{}]") || isCode(found.start());
    }

    private boolean followsBoundary(int offset) {
      return source.text().substring(boundaries.last(), offset).isBlank();
    }

    private boolean isCode(int brace) {
      String before = source.text().substring(boundaries.last(), brace).strip();
      return before.isEmpty() || before.endsWith(")") || before.endsWith("->");
    }

    /** Before the return type, modifiers and annotations of the function with that name. */
    public Insertion above(Location name, String comment) {
      int end = source.offset(name.line(), name.column());
      int start = Objects.requireNonNull(boundaries.floor(end));
      while (start < end && Character.isWhitespace(source.text().charAt(start))) {
        start++;
      }
      return before(source, start, comment);
    }
  }

  /** Empty if there is no keyword to put it before, as with a macro or a jump backwards. */
  public static Optional<Insertion> aboveLoop(SourceText source, Invariant invariant) {
    Location loop = invariant.location();
    int lineStart = source.offset(loop.line(), 1);
    List<Integer> keywords =
        LOOP.matcher(source.line(loop.line())).results().map(it -> lineStart + it.start()).toList();
    int start = source.offset(loop.line(), loop.column());
    return keywords.reversed().stream()
        .filter(keyword -> keyword <= start)
        .findFirst()
        .or(() -> keywords.stream().findFirst())
        .filter(_ -> !invariant.comment().isEmpty())
        .map(keyword -> before(source, keyword, invariant.comment()));
  }

  /** Leaves every other byte of the file as it is, whatever its encoding. */
  public static void applyAll(SourceText source, List<Insertion> insertions) throws IOException {
    Path file = Path.of(source.file());
    byte[] bytes = Files.readAllBytes(file);
    SourceText raw = new SourceText(file, new String(bytes, ISO_8859_1));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    int copied = 0;
    for (Insertion insertion :
        insertions.stream()
            .distinct()
            .sorted(Comparator.comparingInt(Insertion::offset))
            .toList()) {
      int line = source.lineAt(insertion.offset());
      int start = raw.offset(line, 1);
      int at = raw.offset(line, Integer.MAX_VALUE);
      int before = source.columnAt(insertion.offset()) - 1;
      while (SourceText.withoutByteOrderMark(new String(bytes, start, at - start, UTF_8)).length()
          > before) {
        at--;
      }
      out.write(bytes, copied, at - copied);
      out.writeBytes(insertion.text().getBytes(UTF_8));
      copied = at;
    }
    out.write(bytes, copied, bytes.length - copied);
    WholeFiles.write(file, out.toByteArray());
  }

  private static Insertion before(SourceText source, int offset, String comment) {
    String lineBreak = SourceText.lineEnd(source.text()) + source.indent(source.lineAt(offset));
    return new Insertion(offset, String.join(lineBreak, comment.lines().toList()) + lineBreak);
  }

  private static boolean startsLine(SourceText source, int offset) {
    return source.text().substring(source.offset(source.lineAt(offset), 1), offset).isBlank();
  }
}
