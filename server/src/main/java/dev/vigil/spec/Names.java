package dev.vigil.spec;

import dev.vigil.ir.Program;
import dev.vigil.ir.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the words in a contract's expressions stand for.
 *
 * @param parameters of equal names, the last one counts
 * @param typing null in a spec file, which is read apart from any program
 * @param symbol the function's, which in Java tells the classes around it
 */
record Names(Notation notation, List<String> parameters, @Nullable Typing typing, String symbol) {
  private static final Map<String, String> LIMITS =
      Map.ofEntries(
          Map.entry("CHAR_BIT", "8"),
          Map.entry("SCHAR_MAX", "127"),
          Map.entry("SCHAR_MIN", "-128"),
          Map.entry("UCHAR_MAX", "255"),
          Map.entry("SHRT_MAX", "32767"),
          Map.entry("SHRT_MIN", "-32768"),
          Map.entry("USHRT_MAX", "65535"),
          Map.entry("INT_MAX", "2147483647"),
          Map.entry("INT_MIN", "-2147483648"),
          Map.entry("UINT_MAX", "4294967295"),
          Map.entry("LLONG_MAX", "9223372036854775807"),
          Map.entry("LLONG_MIN", "-9223372036854775807 - 1"),
          Map.entry("ULLONG_MAX", "18446744073709551615"),
          Map.entry("LONG_MAX", "9223372036854775807"),
          Map.entry("LONG_MIN", "-9223372036854775807 - 1"),
          Map.entry("ULONG_MAX", "18446744073709551615"),
          Map.entry("SIZE_MAX", "18446744073709551615"),
          Map.entry("Integer.MAX_VALUE", "2147483647"),
          Map.entry("Integer.MIN_VALUE", "-2147483648"),
          Map.entry("Long.MAX_VALUE", "9223372036854775807"),
          Map.entry("Long.MIN_VALUE", "-9223372036854775807 - 1"),
          Map.entry("Short.MAX_VALUE", "32767"),
          Map.entry("Short.MIN_VALUE", "-32768"),
          Map.entry("Byte.MAX_VALUE", "127"),
          Map.entry("Byte.MIN_VALUE", "-128"),
          Map.entry("Character.MAX_VALUE", "65535"));

  static Names inFile(List<String> parameters) {
    return new Names(Notation.FILE, parameters, null, "");
  }

  /** A parameter, a field of the receiver, or a global. */
  Optional<SpecExpr> variable(String name) {
    if (parameters.contains(name)) {
      return Optional.of(
          new SpecExpr.Parameter(
              notation == Notation.FILE ? parameters.indexOf(name) : parameters.lastIndexOf(name)));
    }
    if (typing == null || LIMITS.containsKey(name)) {
      return Optional.empty();
    }
    SpecExpr receiver = new SpecExpr.Parameter(parameters.indexOf("this"));
    if (notation == Notation.JML
        && parameters.contains("this")
        && typing.member(receiver, name) != null) {
      return Optional.of(new SpecExpr.Field(receiver, name));
    }
    Program program = typing.program();
    String global = qualified(program, name);
    if (notation == Notation.JML && program.constant(global).isPresent()) {
      return Optional.empty();
    }
    return program.globalNamed(global).map(place -> SpecExpr.global(place, notation));
  }

  /** The text that a constant stands for. */
  Optional<String> constant(String name) {
    return Optional.ofNullable(LIMITS.get(name))
        .or(
            () ->
                typing == null
                    ? Optional.empty()
                    : typing.program().constant(qualified(typing.program(), name)));
  }

  /** A static field as seen from the method, which may be in another file than its caller. */
  private String qualified(Program program, String name) {
    int dot = notation == Notation.JML ? symbol.lastIndexOf('.', symbol.indexOf('(')) : -1;
    for (; dot > 0; dot = symbol.lastIndexOf('.', dot - 1)) {
      String candidate = symbol.substring(0, dot + 1) + name;
      if (program.globalNamed(candidate).isPresent()) {
        return candidate;
      }
    }
    return name;
  }

  Optional<Type> type(String name) {
    return TypeNames.parse(name, notation)
        .or(() -> typing == null ? Optional.empty() : typing.program().typeNamed(name));
  }
}
