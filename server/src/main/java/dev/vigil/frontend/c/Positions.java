package dev.vigil.frontend.c;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vigil.source.Location;
import dev.vigil.source.SourceText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Says where things stand in the files of one parse. A raw location is clang's own encoding: one
 * number that rises with the offset in a file, and is negative inside a macro expansion.
 */
final class Positions {
  /** A file's handle, 0 if there is none, and a byte offset in it. */
  record Offset(long file, int offset) {}

  /** The same with clang's line and its column, which counts bytes. */
  record Position(long file, int offset, int line, int column) {}

  /** Raw locations; the end is exclusive. */
  record Range(int start, int end) {}

  private final TranslationUnit unit;
  private final Path directory;
  private final long[] mainExtent;
  private final Range mainRange;
  private final long mainFile;
  private final Map<Long, Path> paths = new HashMap<>();
  private final Map<Path, byte[]> texts;

  /** {@code texts} are those that clang was given in place of files on disk. */
  Positions(TranslationUnit unit, Path file, Path directory, Map<Path, byte[]> texts) {
    this.texts = new HashMap<>(texts);
    this.unit = unit;
    this.directory = directory;
    mainExtent = unit.struct(ClangFunction.EXTENT, (Object) unit.root());
    mainRange = range(mainExtent);
    mainFile = written(mainRange.start()).file();
    paths.put(mainFile, file);
  }

  Range extent(long[] cursor) {
    return range(unit.struct(ClangFunction.EXTENT, (Object) cursor));
  }

  private static Range range(long[] extent) {
    return new Range((int) extent[2], (int) (extent[2] >>> Integer.SIZE));
  }

  long mainFile() {
    return mainFile;
  }

  boolean isInMainFile(int raw) {
    return raw < 0
        ? expanded(raw).file() == mainFile
        : raw >= mainRange.start() && raw <= mainRange.end();
  }

  /** Where a macro's argument was written, or else where the macro was used. */
  Offset written(int raw) {
    return offset(ClangFunction.FILE_LOCATION, raw);
  }

  /** Where the outermost macro was used. */
  Offset expanded(int raw) {
    return offset(ClangFunction.EXPANSION_LOCATION, raw);
  }

  private Offset offset(ClangFunction function, int raw) {
    unit.call(function, location(raw), unit.out(0), 0L, 0L, unit.out(1));
    return new Offset(unit.outLong(0), unit.outInt(1));
  }

  Position position(ClangFunction function, int raw) {
    return position(function, location(raw));
  }

  Position position(ClangFunction function, long[] location) {
    unit.call(function, location, unit.out(0), unit.out(1), unit.out(2), unit.out(3));
    return new Position(unit.outLong(0), unit.outInt(3), unit.outInt(1), unit.outInt(2));
  }

  /** Whether the preprocessor made the token up, as it does for {@code __COUNTER__}. */
  boolean isGenerated(int raw) {
    // Such a token has a line of its own; the value of a predefined macro does not.
    return raw < 0
        && offset(ClangFunction.SPELLING_LOCATION, raw).file() == 0
        && position(ClangFunction.SPELLING_LOCATION, raw).column() == 1;
  }

  /** By its end, a preprocessed file has returned from all its includes. */
  String markedMainFile() {
    return markedFile(mainRange.end());
  }

  /** The name that line markers give to the file at a location. */
  String markedFile(int raw) {
    unit.call(ClangFunction.PRESUMED_LOCATION, location(raw), unit.out(0), 0L, 0L);
    return unit.take(new long[] {unit.outLong(0), unit.outLong(1)});
  }

  String token(int raw) {
    long bounds = (Integer.toUnsignedLong(raw) << Integer.SIZE) | Integer.toUnsignedLong(raw);
    long[] range = {mainExtent[0], mainExtent[1], bounds};
    unit.call(ClangFunction.TOKENIZE, unit.handle(), range, unit.out(0), unit.out(1));
    long tokens = unit.outLong(0);
    int count = unit.outInt(1);
    if (count == 0) {
      return "";
    }
    long[] first = new long[3];
    for (int i = 0; i < first.length; i++) {
      first[i] = NativeMemory.longAt(tokens + (long) Long.BYTES * i);
    }
    String text = unit.string(ClangFunction.TOKEN_TEXT, unit.handle(), first);
    unit.call(ClangFunction.DISPOSE_TOKENS, unit.handle(), tokens, count);
    return text;
  }

  /** The main file stands in for text that is in no file, such as the command line. */
  Path path(long file) {
    return paths.computeIfAbsent(
        file == 0 ? mainFile : file,
        handle -> directory.resolve(unit.string(ClangFunction.FILE_NAME, handle)).normalize());
  }

  Set<Path> inputs() {
    Set<Path> inputs = new LinkedHashSet<>();
    parsedFileStarts().forEach(raw -> inputs.add(path(written(raw).file())));
    unit.precompiledHeaders().forEach(name -> inputs.add(directory.resolve(name).normalize()));
    return inputs;
  }

  /** Reads {@code SourceManager::LocalSLocEntryTable}, as {@link Node} reads the tree. */
  private List<Integer> parsedFileStarts() {
    long table = mainExtent[0] + 184;
    long entries = NativeMemory.longAt(table);
    List<Integer> starts = new ArrayList<>();
    for (int i = 1, count = NativeMemory.intAt(table + Long.BYTES); i < count; i++) {
      int raw = NativeMemory.intAt(entries + 24L * i);
      if (raw >= 0) {
        starts.add(raw);
      }
    }
    return starts;
  }

  /** Part of a file, cut short at the file's end. */
  byte[] bytes(long file, int start, int end) {
    byte[] all = bytes(path(file));
    return Arrays.copyOfRange(
        all, Math.clamp(start, 0, all.length), Math.clamp(Math.max(start, end), 0, all.length));
  }

  byte[] bytes(Path file) {
    return texts.computeIfAbsent(file, Positions::read);
  }

  /** Asking libclang for a header's text would load every macro expansion in the preamble. */
  private static byte[] read(Path header) {
    try {
      return Files.readAllBytes(header);
    } catch (IOException _) {
      // It was there a moment ago. Without its text, only columns are lost.
      return new byte[0];
    }
  }

  Location locate(Position position) {
    String file = path(position.file()).toString();
    if (position.file() == 0) {
      return Location.at(file, 1, 1);
    }
    byte[] before =
        bytes(position.file(), position.offset() - position.column() + 1, position.offset());
    return Location.at(file, position.line(), width(before, 0, before.length) + 1);
  }

  /** How many UTF-16 units the start of a line takes. */
  static int width(byte[] text, int start, int end) {
    return SourceText.withoutByteOrderMark(new String(text, start, end - start, UTF_8)).length();
  }

  private long[] location(int raw) {
    return new long[] {mainExtent[0], mainExtent[1], Integer.toUnsignedLong(raw)};
  }
}
