package dev.vigil.frontend.c;

import static dev.vigil.frontend.c.NativeMemory.intAt;
import static dev.vigil.frontend.c.NativeMemory.longAt;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;

/** A declaration, read straight from clang's memory as a {@link Node} is. */
record Decl(long address) {
  /** With the {@code CXCursorKind} under which libclang knows it. */
  enum Kind {
    FUNCTION(8),
    VARIABLE(9),
    PARAMETER(10),
    FIELD(6),
    ENUMERATOR(7),
    TYPEDEF(20),
    OTHER(1);

    final int cursorKind;

    Kind(int cursorKind) {
      this.cursorKind = cursorKind;
    }
  }

  /** An attribute of a declaration. */
  record Attribute(long address) {
    boolean isCleanup() {
      return number() == 168;
    }

    boolean isNoReturn() {
      return number() == 144 || number() == 163;
    }

    /** {@code error} or {@code warning}, which ask the compiler to object to any call. */
    boolean isDiagnostic() {
      return number() == 204;
    }

    /** {@code alias} or an assembler label, which may name another symbol. */
    boolean isRenaming() {
      return number() == 401 || number() == 131;
    }

    boolean isWeak() {
      return number() == 389;
    }

    Decl cleanupFunction() {
      return new Decl(longAt(address + 40));
    }

    private int number() {
      return intAt(address + 32) & 0xffff;
    }
  }

  Kind kind() {
    return switch (bits() & 0x7f) {
      case 31 -> Kind.ENUMERATOR;
      case 32 -> Kind.FUNCTION;
      case 38 -> Kind.VARIABLE;
      case 41 -> Kind.PARAMETER;
      case 47 -> Kind.FIELD;
      case 62 -> Kind.TYPEDEF;
      default -> Kind.OTHER;
    };
  }

  boolean isInvalid() {
    return (bits() & (1 << 7)) != 0;
  }

  boolean hasAttributes() {
    return (bits() & (1 << 8)) != 0;
  }

  /** Whether the compiler made it up, as for a built-in or a call of an undeclared function. */
  boolean isImplicit() {
    return (bits() & (1 << 9)) != 0;
  }

  /** The raw location of the name. */
  int location() {
    return intAt(address + 24);
  }

  /** Empty for what has no name. */
  String name() {
    long identifier = longAt(address + 40);
    if (identifier == 0) {
      return "";
    }
    long entry = longAt(identifier + 16);
    return new String(NativeMemory.bytesAt(entry + 16, intAt(entry)), UTF_8);
  }

  /** The type of a function, variable, field or enumerator; a parameter's is decayed. */
  QualifiedType type() {
    return QualifiedType.canonical(longAt(address + 48));
  }

  /**
   * The functions and variables that a translation unit declares outside its preamble. Asking
   * libclang would load every declaration of the preamble too.
   */
  List<Decl> parsedMembers() {
    List<Decl> members = new ArrayList<>();
    for (long next = longAt(address + 56); next != 0; next = longAt(next + 8) & ~7L) {
      Decl member = new Decl(next);
      Kind kind = member.kind();
      if (kind == Kind.FUNCTION || kind == Kind.VARIABLE) {
        members.add(member);
      }
    }
    return members;
  }

  private int bits() {
    return intAt(address + 28);
  }

  // Written out because a record's own versions are slow until the optimising compiler has run.
  @Override
  public boolean equals(Object other) {
    return other instanceof Decl decl && decl.address == address;
  }

  @Override
  public int hashCode() {
    return (int) (address >>> 3);
  }
}
