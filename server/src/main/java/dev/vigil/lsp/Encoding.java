package dev.vigil.lsp;

import dev.vigil.source.SourceText;
import java.util.List;
import org.eclipse.lsp4j.Position;

/** The unit in which a client counts columns. Everything behind the server counts UTF-16. */
enum Encoding {
  UTF_8("utf-8"),
  UTF_16("utf-16"),
  UTF_32("utf-32");

  final String label;

  Encoding(String label) {
    this.label = label;
  }

  /** Clients list their encodings in order of preference. */
  static Encoding choose(List<String> offered) {
    for (String label : offered) {
      for (Encoding encoding : values()) {
        if (encoding.label.equals(label)) {
          return encoding;
        }
      }
    }
    return UTF_16;
  }

  int offset(SourceText text, Position position) {
    // A line of Integer.MAX_VALUE, meaning the end, must not wrap around.
    int line = Math.min(position.getLine(), text.lineCount()) + 1;
    int offset = text.offset(line, 1);
    int end = text.offset(line, Integer.MAX_VALUE);
    for (int units = 0; units < position.getCharacter() && offset < end; ) {
      int c = text.text().codePointAt(offset);
      units += units(c);
      offset += Character.charCount(c);
    }
    return offset;
  }

  Position position(SourceText text, int line, int column) {
    int offset = text.offset(line, column);
    int actualLine = text.lineAt(offset);
    String before = text.text().substring(text.offset(actualLine, 1), offset);
    return new Position(actualLine - 1, before.codePoints().map(this::units).sum());
  }

  private int units(int c) {
    return switch (this) {
      case UTF_8 -> c < 0x80 ? 1 : c < 0x800 ? 2 : c < 0x10000 ? 3 : 4;
      case UTF_16 -> Character.charCount(c);
      case UTF_32 -> 1;
    };
  }
}
