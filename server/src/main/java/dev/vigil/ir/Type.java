package dev.vigil.ir;

import java.io.Serializable;
import java.util.Set;

/** The type of a value. Records and classes are named, not expanded, so types are never cyclic. */
public sealed interface Type extends Serializable {
  Nothing VOID = new Nothing();
  Code CODE = new Code();

  /** The type of conditions, C's {@code _Bool} and Java's {@code boolean}. One byte in memory. */
  Int BOOL = new Int(1, false);

  Int INT = new Int(32, true);
  Int LONG = new Int(64, true);

  record Nothing() implements Type {}

  /** What a function pointer points to. */
  record Code() implements Type {}

  record Int(int bits, boolean signed) implements Type {
    /** The value that the low bits stand for. An unsigned 64-bit value stays a bit pattern. */
    public long normalize(long value) {
      int spare = Math.max(0, 64 - bits);
      return signed ? value << spare >> spare : value << spare >>> spare;
    }
  }

  record Floating(int bits) implements Type {}

  /**
   * A C pointer, or a Java reference to an {@link Instance} or an {@link Array}. A reference needs
   * no cast to be assigned, stored or passed as one of another class.
   */
  record Pointer(Type target, int bits) implements Type {}

  /**
   * A C struct or union, or another aggregate such as a complex number. An incomplete one has size
   * -1.
   */
  record Aggregate(String name, long size) implements Type {}

  /** An array; its length is -1 where only the running program knows it. */
  record Array(Type element, long length) implements Type {}

  /**
   * An object of a class, whose layout is hidden.
   *
   * @param supertypes the names of the class itself and of all that it extends or implements
   */
  record Instance(String name, Set<String> supertypes) implements Type {
    public boolean isA(Instance other) {
      return supertypes.contains(other.name);
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }
  }

  static boolean isSigned(Type type) {
    return type instanceof Int integer && integer.signed();
  }

  static boolean isScalar(Type type) {
    return type instanceof Int || type instanceof Floating || type instanceof Pointer;
  }

  /** Bytes in memory, or -1 where that is unknown or hidden. */
  static long sizeOf(Type type) {
    return switch (type) {
      case Int(int bits, _) -> (bits + 7) / 8;
      case Floating(int bits) -> bits / 8;
      case Pointer(_, int bits) -> bits / 8;
      case Aggregate(_, long size) -> size;
      case Array(Type element, long length) when length >= 0 && sizeOf(element) >= 0 ->
          length * sizeOf(element);
      default -> -1;
    };
  }
}
