package dev.vigil.spec;

import dev.vigil.ir.Type;
import java.math.BigInteger;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Integer and character literals. */
final class Numbers {
  static final Type.Int UNSIGNED_LONG = new Type.Int(Long.SIZE, false);

  private Numbers() {}

  /** Null if the token is none, or needs more than 64 bits. */
  static @Nullable SpecExpr parse(String token) {
    if (token.startsWith("'")) {
      return token.length() < 3 ? null : character(token.substring(1, token.length() - 1));
    }
    String text = token.toLowerCase(Locale.ROOT).replace("_", "");
    int end = text.length();
    while (end > 0 && "ul".indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    int radix =
        text.startsWith("0x") ? 16 : text.startsWith("0b") ? 2 : text.startsWith("0") ? 8 : 10;
    return of(text.substring(radix == 16 || radix == 2 ? 2 : 0, end), radix);
  }

  /** A literal is a signed 64-bit value, so a larger one is the cast of its bit pattern. */
  static SpecExpr of(BigInteger value) {
    SpecExpr pattern = new SpecExpr.Literal(value.longValue());
    return value.bitLength() < Long.SIZE ? pattern : new SpecExpr.Cast(UNSIGNED_LONG, pattern);
  }

  /** The inverse of {@link #of(BigInteger)}. */
  static @Nullable BigInteger valueOf(SpecExpr expr) {
    return switch (expr) {
      case SpecExpr.Literal(long value) -> BigInteger.valueOf(value);
      case SpecExpr.Cast(Type type, SpecExpr.Literal(long value)) when type.equals(UNSIGNED_LONG) ->
          new BigInteger(Long.toUnsignedString(value));
      case SpecExpr.Cast(Type.Pointer _, SpecExpr.Literal(long value)) -> BigInteger.valueOf(value);
      default -> null;
    };
  }

  private static @Nullable SpecExpr of(String digits, int radix) {
    try {
      BigInteger value = new BigInteger(digits, radix);
      return value.bitLength() <= Long.SIZE ? of(value) : null;
    } catch (NumberFormatException _) {
      return null;
    }
  }

  private static @Nullable SpecExpr character(String inner) {
    if (inner.startsWith("\\x") || inner.startsWith("\\u")) {
      return of(inner.substring(2), 16);
    }
    try {
      String text = inner.translateEscapes();
      return text.length() == 1 ? new SpecExpr.Literal(text.charAt(0)) : null;
    } catch (IllegalArgumentException _) {
      return null;
    }
  }
}
