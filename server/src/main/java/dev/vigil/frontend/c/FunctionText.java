package dev.vigil.frontend.c;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vigil.ir.Origin;
import dev.vigil.ir.Span;
import dev.vigil.source.AnnotationComment;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;

/** The text of one definition, which turns clang's locations into spans. Offsets count bytes. */
final class FunctionText {
  /** How far past its start a macro use that makes a whole definition is taken to reach. */
  private static final int MACRO_USE_LIMIT = 512;

  private final Tree tree;
  private final Positions.Position start;
  private final int end;
  private final int rawEnd;
  private final int lineStart;
  private final byte[] bytes;
  private final boolean ascii;
  private final int[] lineStarts;
  private final Map<Long, Span> spans = new HashMap<>();

  /** Each byte as one char. */
  private final String text;

  FunctionText(Tree tree, Decl definition) {
    this.tree = tree;
    Positions positions = tree.positions();
    Positions.Range extent = positions.extent(tree.unit().cursor(definition));
    int rawStart = extent.start() == 0 ? definition.location() : extent.start();
    start = positions.position(ClangFunction.EXPANSION_LOCATION, rawStart);
    Positions.Offset last = positions.written(extent.end());
    boolean sameFile = last.file() == start.file() && last.offset() >= start.offset();
    end = sameFile ? last.offset() : start.offset();
    rawEnd = sameFile ? extent.end() : -1;
    lineStart = start.offset() - Math.max(start.column() - 1, 0);
    bytes = positions.bytes(start.file(), lineStart, end + (rawEnd < 0 ? MACRO_USE_LIMIT : 0));
    text = new String(bytes, ISO_8859_1);
    int[] starts = new int[16];
    int lines = 1;
    int allBits = 0;
    for (int i = 0; i < bytes.length; i++) {
      byte b = bytes[i];
      allBits |= b;
      if (b == '\n' || (b == '\r' && !text.startsWith("\n", i + 1))) {
        starts = lines < starts.length ? starts : Arrays.copyOf(starts, lines * 2);
        starts[lines++] = i + 1;
      }
    }
    lineStarts = Arrays.copyOf(starts, lines);
    ascii = allBits >= 0;
  }

  Origin origin() {
    return new Origin(tree.positions().path(start.file()).toString(), start.line());
  }

  int start() {
    return start.offset();
  }

  int end() {
    return end;
  }

  boolean coversLine(long line) {
    return line >= start.line() && line < start.line() + lineStarts.length;
  }

  /** Its ACSL comments, with offsets that count from {@link #start}. */
  List<AnnotationComment> annotations() {
    if (!AnnotationComment.mayBeIn(text)) {
      return List.of();
    }
    return AnnotationComment.in(text.substring(Math.min(start() - lineStart, text.length())))
        .stream()
        .map(
            it ->
                new AnnotationComment(
                    new String(it.text().getBytes(ISO_8859_1), UTF_8),
                    it.start(),
                    it.end(),
                    it.next(),
                    it.limit()))
        .toList();
  }

  boolean mentions(String name) {
    return text.contains(name);
  }

  /** The messages of the errors in it, by offset. */
  NavigableMap<Integer, String> errors() {
    return tree.errors().in(start.file()).subMap(start(), true, end, true);
  }

  Span span(Node node) {
    return spans.computeIfAbsent(
        node.address(),
        _ -> {
          Positions.Range offsets = offsets(node);
          return span(offsets.start(), offsets.end());
        });
  }

  /** Where a node starts and ends in the file. */
  Positions.Range offsets(Node node) {
    Positions.Range extent = tree.positions().extent(tree.unit().cursor(node));
    int from = offset(extent.start());
    int to = offset(extent.end());
    // Inside a macro that is used in another's argument, clang maps both ends to the macro's name.
    return new Positions.Range(from, to > from ? to : useEnd(from));
  }

  /** The span of the token at a raw location. */
  Span token(int raw) {
    return at(offset(raw));
  }

  Span at(int offset) {
    return span(offset, Math.max(wordEnd(offset), offset + 1));
  }

  /** Code that an {@code #include} brings into a function stands at the function's start. */
  int offset(int raw) {
    if (raw > 0 && raw <= rawEnd && rawEnd - raw <= end - lineStart) {
      return end - (rawEnd - raw);
    }
    Positions.Offset written = tree.positions().written(raw);
    int index = written.offset() - lineStart;
    return written.file() == start.file() && index >= 0 && index <= bytes.length
        ? written.offset()
        : start.offset();
  }

  private int wordEnd(int offset) {
    int index = offset - lineStart;
    while (index < bytes.length
        && (bytes[index] < 0 || Character.isJavaIdentifierPart(bytes[index]))) {
      index++;
    }
    return index + lineStart;
  }

  /** The end of the macro use that starts here: its name and any arguments. */
  private int useEnd(int offset) {
    int nameEnd = wordEnd(offset);
    int depth = 0;
    for (int i = nameEnd - lineStart; i < bytes.length; i++) {
      byte b = bytes[i];
      if (b == '(') {
        depth++;
      } else if (depth == 0 && !Character.isWhitespace(b)) {
        break;
      } else if (b == ')' && --depth == 0) {
        return i + 1 + lineStart;
      } else if (b == '"' || b == '\'') {
        do {
          i += bytes[i] == '\\' ? 2 : 1;
        } while (i < bytes.length && bytes[i] != b);
      }
    }
    return nameEnd;
  }

  private Span span(int from, int to) {
    int first = Math.clamp(from - lineStart, 0, bytes.length);
    int last = Math.clamp(to - lineStart, first, bytes.length);
    int line = line(first);
    int endLine = line(last);
    return new Span(line, column(line, first), endLine, column(endLine, last));
  }

  private int line(int index) {
    int found = Arrays.binarySearch(lineStarts, index);
    return found >= 0 ? found : -found - 2;
  }

  private int column(int line, int index) {
    return 1 + (ascii ? index - lineStarts[line] : Positions.width(bytes, lineStarts[line], index));
  }
}
