package dev.vigil.frontend.c;

import static dev.vigil.frontend.c.NativeMemory.intAt;
import static dev.vigil.frontend.c.NativeMemory.longAt;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Owns a {@code CXTranslationUnit} and makes calls about it, for one thread at a time. A struct
 * that libclang takes or returns by value is an array of words here.
 */
final class TranslationUnit implements AutoCloseable {
  private static final int PRECOMPILED_PREAMBLE = 0x04;
  private static final int PREAMBLE_ON_FIRST_PARSE = 0x100;
  private static final int KEEP_GOING = 0x200;
  private static final int EXPRESSION_CURSOR = 100;
  private static final int STATEMENT_CURSOR = 200;
  private static final int UNEXPOSED_TYPE = 1;

  private final Clang clang;
  private final boolean keepsPreamble;
  private final MemorySegment scratch = Arena.ofAuto().allocate(JAVA_LONG, 4);
  private final SegmentAllocator results = (_, _) -> scratch;
  private final Visitors visitors = new Visitors();
  private long handle;
  private @Nullable HeaderLog headers;

  TranslationUnit(Clang clang, boolean keepsPreamble) {
    this.clang = clang;
    this.keepsPreamble = keepsPreamble;
  }

  boolean keepsPreamble() {
    return keepsPreamble;
  }

  boolean isParsed() {
    return handle != 0;
  }

  /**
   * Parses, or parses again. Says whether there is a tree; there is none if clang rejects the
   * arguments.
   */
  boolean parse(Path file, List<String> arguments, Map<Path, byte[]> texts) {
    boolean parsed = run(file, arguments, texts);
    if (headers != null) {
      headers.collect();
    }
    return parsed;
  }

  private boolean run(Path file, List<String> arguments, Map<Path, byte[]> texts) {
    try (Arena arena = Arena.ofConfined()) {
      List<Long> unsaved = new ArrayList<>();
      texts.forEach(
          (path, text) -> {
            unsaved.add(arena.allocateFrom(path.toString()).address());
            unsaved.add(arena.allocateFrom(JAVA_BYTE, text).address());
            unsaved.add((long) text.length);
          });
      long files = array(arena, unsaved);
      if (isParsed() && integer(ClangFunction.REPARSE, handle, texts.size(), files, 0) == 0) {
        return true;
      }
      close();
      List<String> all = new ArrayList<>(arguments);
      if (keepsPreamble) {
        headers = new HeaderLog();
        all.addAll(headers.arguments());
      }
      List<Long> words = all.stream().map(a -> arena.allocateFrom(a).address()).toList();
      int status =
          integer(
              ClangFunction.PARSE,
              clang.index(),
              arena.allocateFrom(file.toString()).address(),
              array(arena, words),
              words.size(),
              files,
              texts.size(),
              KEEP_GOING | (keepsPreamble ? PRECOMPILED_PREAMBLE | PREAMBLE_ON_FIRST_PARSE : 0),
              out(0));
      handle = status == 0 ? longAt(out(0)) : 0;
      return isParsed();
    }
  }

  private static long array(Arena arena, List<Long> words) {
    return arena
        .allocateFrom(JAVA_LONG, words.stream().mapToLong(Long::longValue).toArray())
        .address();
  }

  @Override
  public void close() {
    if (isParsed()) {
      call(ClangFunction.DISPOSE_UNIT, handle);
      handle = 0;
    }
    if (headers != null) {
      headers.delete();
      headers = null;
    }
  }

  long handle() {
    if (!isParsed()) {
      throw new IllegalStateException("the translation unit is closed");
    }
    return handle;
  }

  long[] root() {
    return struct(ClangFunction.UNIT_CURSOR, handle());
  }

  long[] cursor(Decl decl) {
    return new long[] {decl.kind().cursorKind, decl.address(), 1, handle()};
  }

  long[] cursor(Node node) {
    return new long[] {
      node.isExpression() ? EXPRESSION_CURSOR : STATEMENT_CURSOR, 0, node.address(), handle()
    };
  }

  long[] type(QualifiedType type) {
    return new long[] {UNEXPOSED_TYPE, type.unqualified(), handle()};
  }

  /** The children of a cursor, up to the first whose kind is outside the range. */
  List<long[]> children(long[] cursor, int lowestKind, int highestKind) {
    return visitors.children(
        lowestKind, highestKind, stub -> call(ClangFunction.VISIT_CHILDREN, cursor, stub, 0L));
  }

  List<Decl> fields(QualifiedType record) {
    return visitors.fields(stub -> call(ClangFunction.VISIT_FIELDS, type(record), stub, 0L));
  }

  /** The names of the headers in this and earlier preambles. */
  Set<String> precompiledHeaders() {
    return headers == null ? Set.of() : headers.names();
  }

  /** The address of one of four words for results, which hold until the next call. */
  long out(int index) {
    return scratch.address() + (long) Long.BYTES * index;
  }

  int outInt(int index) {
    return intAt(out(index));
  }

  long outLong(int index) {
    return longAt(out(index));
  }

  Object call(ClangFunction function, Object... arguments) {
    for (int i = 0; i < arguments.length; i++) {
      if (arguments[i] instanceof long[] struct) {
        arguments[i] = MemorySegment.ofArray(struct);
      }
    }
    return clang.call(function, arguments);
  }

  int integer(ClangFunction function, Object... arguments) {
    return (int) call(function, arguments);
  }

  long word(ClangFunction function, Object... arguments) {
    return (long) call(function, arguments);
  }

  long[] struct(ClangFunction function, Object... arguments) {
    Object[] all = new Object[arguments.length + 1];
    all[0] = results;
    System.arraycopy(arguments, 0, all, 1, arguments.length);
    call(function, all);
    long[] struct = new long[function.shape.charAt(function.shape.length() - 1) - '0'];
    MemorySegment.copy(scratch, JAVA_LONG, 0, struct, 0, struct.length);
    return struct;
  }

  String string(ClangFunction function, Object... arguments) {
    return take(struct(function, arguments));
  }

  /** Reads and frees a {@code CXString}. */
  String take(long[] string) {
    String text = NativeMemory.stringAt(word(ClangFunction.STRING, (Object) string));
    call(ClangFunction.DISPOSE_STRING, (Object) string);
    return text;
  }
}
