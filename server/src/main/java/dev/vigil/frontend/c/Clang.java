package dev.vigil.frontend.c;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import dev.vigil.source.UserCache;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** The loaded libclang. Make one for each process; any thread may use it. */
public final class Clang {
  private static final int INDEX_OPTIONS_SIZE = 24;
  private static final int INDEX_FLAGS_OFFSET = 6;
  private static final short STORE_PREAMBLES_IN_MEMORY = 4;

  private final Path resources;
  private final SymbolLookup library;
  private final Map<ClangFunction, MethodHandle> handles = new ConcurrentHashMap<>();
  private final long index;

  private Clang(ClangInstallation installation) {
    resources = installation.resources();
    SymbolLookup last = null;
    for (Path file : installation.libraries()) {
      last = SymbolLookup.libraryLookup(file, Arena.global());
    }
    library = Objects.requireNonNull(last);
    disableCrashRecovery();
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment options = arena.allocate(INDEX_OPTIONS_SIZE, Long.BYTES);
      options.set(JAVA_INT, 0, INDEX_OPTIONS_SIZE);
      // A preamble on disk would be left behind when the engine is killed.
      options.set(JAVA_SHORT, INDEX_FLAGS_OFFSET, STORE_PREAMBLES_IN_MEMORY);
      index = (long) call(ClangFunction.CREATE_INDEX, options.address());
    }
  }

  /**
   * Loads libclang from the user's cache folder, unpacking it there on first use.
   *
   * @throws UncheckedIOException if it cannot be unpacked
   */
  public static Clang load() {
    Path cache = UserCache.folder();
    Clang clang;
    try {
      clang = new Clang(ClangInstallation.in(cache));
    } catch (IOException e) {
      throw new UncheckedIOException("cannot unpack libclang into " + cache + ": " + e, e);
    }
    Thread.ofPlatform().daemon().name("clang-linker").start(clang::linkAll);
    clang.prime();
    return clang;
  }

  /**
   * An index works out a path at its first parse and keeps it without a lock, so that is run alone.
   */
  private void prime() {
    Path nothing = resources.resolve("empty.c");
    try (TranslationUnit unit = new TranslationUnit(this, false)) {
      unit.parse(nothing, List.of("--no-default-config"), Map.of(nothing, new byte[0]));
    }
  }

  /** Whether {@link #load} has nothing to unpack. */
  public static boolean isUnpacked() {
    return ClangInstallation.at(UserCache.folder()).isComplete();
  }

  Path resources() {
    return resources;
  }

  long index() {
    return index;
  }

  /** Calls with boxed arguments. A function that returns a struct takes an allocator first. */
  Object call(ClangFunction function, Object... arguments) {
    return invoke(handle(function), arguments);
  }

  /** Linking takes a while, which can pass during the first parse. */
  private void linkAll() {
    for (ClangFunction function : ClangFunction.values()) {
      handle(function);
    }
  }

  private MethodHandle handle(ClangFunction function) {
    MethodHandle known = handles.get(function);
    return known != null
        ? known
        : handles.computeIfAbsent(function, f -> link(library.findOrThrow(f.symbol), f.shape));
  }

  private static MethodHandle link(MemorySegment address, String shape) {
    MethodHandle handle =
        Linker.nativeLinker().downcallHandle(address, ClangFunction.describe(shape));
    return handle
        .asType(handle.type().generic())
        .asSpreader(Object[].class, handle.type().parameterCount());
  }

  private static Object invoke(MethodHandle handle, Object... arguments) {
    try {
      return (Object) handle.invokeExact(arguments);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  /** libclang's signal handlers would take the signals that the JVM raises in normal running. */
  private static void disableCrashRecovery() {
    String variable = "LIBCLANG_DISABLE_CRASH_RECOVERY";
    if (System.getenv(variable) != null) {
      return;
    }
    SymbolLookup libc = Linker.nativeLinker().defaultLookup();
    try (Arena arena = Arena.ofConfined()) {
      long name = arena.allocateFrom(variable).address();
      long value = arena.allocateFrom("1").address();
      libc.find("setenv").ifPresent(setenv -> invoke(link(setenv, "lli:i"), name, value, 1));
    }
  }
}
