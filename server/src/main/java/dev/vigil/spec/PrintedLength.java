package dev.vigil.spec;

import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.spec.SpecExpr.Binary;
import dev.vigil.spec.SpecExpr.Literal;
import java.util.List;

/** The most that {@code sprintf} can print. */
public final class PrintedLength {
  private static final int LONGEST_ERROR = 256;

  private PrintedLength() {}

  /**
   * In characters, without the final zero.
   *
   * @param countsDigits whether to look at the values of ints
   */
  public static SpecExpr atMost(String format, List<Conversion> conversions, boolean countsDigits) {
    long fixed = format.length();
    SpecExpr sum = Literal.FALSE;
    for (Conversion conversion : conversions) {
      fixed -= conversion.text().length();
      if (countsDigits && FormatContracts.isCounted(conversion)) {
        fixed += Math.max(conversion.fixedWidth(), 1);
        sum = FormatContracts.plusDigits(sum, conversion);
      } else {
        sum = plus(sum, padded(conversion));
      }
    }
    return plus(sum, new Literal(fixed));
  }

  private static SpecExpr padded(Conversion conversion) {
    if (conversion.width().equals("*")) {
      SpecExpr width =
          new SpecExpr.Parameter(
              conversion.argument() - (conversion.precision().equals(".*") ? 2 : 1));
      return max(max(width, new Binary(BinaryOp.SUBTRACT, Literal.FALSE, width)), bare(conversion));
    }
    return conversion.width().isEmpty()
        ? bare(conversion)
        : max(new Literal(conversion.fixedWidth()), bare(conversion));
  }

  private static SpecExpr bare(Conversion conversion) {
    boolean isShort = conversion.size().isEmpty() || conversion.size().startsWith("h");
    SpecExpr decimals = conversion.limit().orElse(new Literal(6));
    return switch (conversion.letter()) {
      case 's' -> {
        SpecExpr length =
            new SpecExpr.Builtin(
                SpecExpr.Kind.STRLEN, new SpecExpr.Parameter(conversion.argument()));
        yield conversion.limit().map(limit -> choose(BinaryOp.LESS, length, limit)).orElse(length);
      }
      case 'n' -> Literal.FALSE;
      case 'c', '%' -> Literal.TRUE;
      case 'm' -> new Literal(LONGEST_ERROR);
      case 'p' -> new Literal(18);
      case 'f', 'F' -> plus(decimals, new Literal(conversion.size().equals("L") ? 4935 : 311));
      case 'e', 'E', 'g', 'G' -> plus(decimals, new Literal(9));
      case 'a', 'A' -> plus(decimals, new Literal(27));
      default -> {
        int digits =
            conversion.isAnyOf("xX")
                ? (isShort ? 8 : 16)
                : conversion.isAnyOf("o")
                    ? (isShort ? 11 : 22)
                    : isShort ? 10 : conversion.isAnyOf("u") ? 20 : 19;
        int prefix = conversion.text().contains("#") ? 2 : conversion.isAnyOf("di") ? 1 : 0;
        SpecExpr most = new Literal(conversion.text().contains("'") ? 2L * digits : digits);
        yield plus(
            conversion.limit().map(least -> max(least, most)).orElse(most), new Literal(prefix));
      }
    };
  }

  private static SpecExpr plus(SpecExpr left, SpecExpr right) {
    return new Binary(BinaryOp.ADD, left, right);
  }

  private static SpecExpr max(SpecExpr left, SpecExpr right) {
    return choose(BinaryOp.GREATER, left, right);
  }

  private static SpecExpr choose(BinaryOp order, SpecExpr left, SpecExpr right) {
    return new SpecExpr.Conditional(new Binary(order, left, right), left, right);
  }
}
