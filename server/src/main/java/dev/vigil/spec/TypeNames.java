package dev.vigil.spec;

import dev.vigil.ir.Type;

/** Types as contracts spell them. */
public final class TypeNames {
  private TypeNames() {}

  public static String of(Type type, Notation notation) {
    return switch (type) {
      case Type.Int integer -> notation == Notation.JML ? inJava(integer) : inC(integer);
      case Type.Floating(int bits) -> bits == 32 ? "float" : bits == 64 ? "double" : "long double";
      case Type.Pointer(Type target, _) when notation == Notation.JML -> of(target, notation);
      case Type.Pointer(Type target, _) ->
          of(target, notation) + (target instanceof Type.Pointer ? "*" : " *");
      case Type.Array(Type element, _) -> of(element, notation) + "[]";
      case Type.Aggregate(String name, _) -> name;
      case Type.Instance(String name, _) -> name;
      case Type.Nothing _, Type.Code _ -> "void";
    };
  }

  private static String inJava(Type.Int type) {
    return switch (type.bits()) {
      case 1 -> "boolean";
      case 8 -> "byte";
      case 16 -> type.signed() ? "short" : "char";
      case 32 -> "int";
      default -> "long";
    };
  }

  private static String inC(Type.Int type) {
    String sign = type.signed() ? "" : "unsigned ";
    return switch (type.bits()) {
      case 1 -> "_Bool";
      case 8 -> sign + "char";
      case 16 -> sign + "short";
      case 32 -> sign + "int";
      case 64 -> sign + "long long";
      default -> sign + "__int128";
    };
  }
}
