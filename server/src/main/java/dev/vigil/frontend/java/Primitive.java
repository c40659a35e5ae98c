package dev.vigil.frontend.java;

import dev.vigil.ir.Type;
import java.util.List;
import org.eclipse.jdt.internal.compiler.lookup.TypeBinding;
import org.jspecify.annotations.Nullable;

/** Java's primitive types, each numeric one after those that are promoted to it. */
@SuppressWarnings("ImmutableEnumChecker")
enum Primitive {
  BOOLEAN(TypeBinding.BOOLEAN, Type.BOOL, "Boolean"),
  BYTE(TypeBinding.BYTE, new Type.Int(8, true), "Byte"),
  SHORT(TypeBinding.SHORT, new Type.Int(16, true), "Short"),
  CHAR(TypeBinding.CHAR, new Type.Int(16, false), "Character"),
  INT(TypeBinding.INT, Type.INT, "Integer"),
  LONG(TypeBinding.LONG, Type.LONG, "Long"),
  FLOAT(TypeBinding.FLOAT, new Type.Floating(32), "Float"),
  DOUBLE(TypeBinding.DOUBLE, new Type.Floating(64), "Double");

  private static final List<Primitive> ALL = List.of(values());

  final TypeBinding binding;
  final Type type;
  final String box;

  Primitive(TypeBinding binding, Type type, String box) {
    this.binding = binding;
    this.type = type;
    this.box = "java.lang." + box;
  }

  static @Nullable Primitive withId(int id) {
    for (Primitive primitive : ALL) {
      if (primitive.binding.id == id) {
        return primitive;
      }
    }
    return null;
  }

  /** The primitive that a type is, or is the box of. */
  static @Nullable Primitive of(Type type) {
    String name = Symbols.classOf(type).name();
    for (Primitive primitive : ALL) {
      if (primitive.type.equals(type) || primitive.box.equals(name)) {
        return primitive;
      }
    }
    return null;
  }

  /** The type in which an operator works on this and another. */
  Primitive promotedWith(Primitive other) {
    Primitive wider = compareTo(other) > 0 ? this : other;
    return wider == BOOLEAN || wider.compareTo(INT) > 0 ? wider : INT;
  }
}
