package dev.vigil.spec;

import dev.vigil.ir.Type;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Types as contracts spell them. */
public final class TypeNames {
  private static final Set<String> INTEGER_WORDS =
      Set.of("signed", "unsigned", "char", "short", "int", "long", "const");
  private static final Set<String> TAGS = Set.of("struct", "union", "enum");
  private static final Pattern FIXED_WIDTH = Pattern.compile("(u?)int(8|16|32|64)_t");

  private TypeNames() {}

  /** Whether a word can be the next in the name of a type. */
  static boolean continues(List<String> words, String next) {
    return words.isEmpty() || INTEGER_WORDS.contains(next) || TAGS.contains(words.getLast());
  }

  /** Only those that need no declaration. */
  static Optional<Type> parse(String name, Notation notation) {
    Matcher fixed = FIXED_WIDTH.matcher(name);
    if (fixed.matches()) {
      return Optional.of(new Type.Int(Integer.parseInt(fixed.group(2)), fixed.group(1).isEmpty()));
    }
    List<String> words = List.of(name.split(" ", -1));
    if (notation == Notation.JML && name.equals("char")) {
      return Optional.of(new Type.Int(Character.SIZE, false));
    }
    if (INTEGER_WORDS.containsAll(words)) {
      int bits =
          words.contains("char")
              ? 8
              : words.contains("short") ? 16 : words.contains("long") ? 64 : 32;
      return Optional.of(new Type.Int(bits, !words.contains("unsigned")));
    }
    return Optional.ofNullable(
        switch (name) {
          case "void" -> Type.VOID;
          case "byte" -> notation == Notation.ACSL ? null : Typing.BYTE;
          case "size_t" -> notation == Notation.ACSL ? null : new Type.Int(Long.SIZE, false);
          case "float" -> new Type.Floating(Float.SIZE);
          case "double" -> new Type.Floating(Double.SIZE);
          default -> null;
        });
  }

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
