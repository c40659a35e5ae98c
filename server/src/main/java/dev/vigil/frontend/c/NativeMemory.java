package dev.vigil.frontend.c;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;

/** Reads memory that libclang owns. */
final class NativeMemory {
  private static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);
  private static final VarHandle LONG = ValueLayout.JAVA_LONG_UNALIGNED.varHandle();
  private static final VarHandle INT = ValueLayout.JAVA_INT_UNALIGNED.varHandle();
  private static final long FIRST_PAGE_END = 4096;

  private NativeMemory() {}

  static long longAt(long address) {
    return (long) LONG.get(ALL, checked(address));
  }

  static int intAt(long address) {
    return (int) INT.get(ALL, checked(address));
  }

  static byte[] bytesAt(long address, int length) {
    byte[] bytes = new byte[length];
    MemorySegment.copy(ALL, ValueLayout.JAVA_BYTE, checked(address), bytes, 0, length);
    return bytes;
  }

  static String stringAt(long address) {
    return address == 0 ? "" : ALL.getString(address);
  }

  /** Broken code can leave holes in the tree, which must cost one function and not the process. */
  private static long checked(long address) {
    if (address < FIRST_PAGE_END) {
      throw new IllegalStateException("part of the syntax tree is missing");
    }
    return address;
  }
}
