package dev.vigil.ir.label;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Type;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the variadic arguments that are read as text from the pointers that are only printed. */
public final class Formats {
  private static final Pattern CONVERSION = Pattern.compile("%[^%a-zA-Z]*[hlLqjzt]*([%a-zA-Z])");

  private Formats() {}

  public static boolean isReadAsText(List<Expr> arguments, int position) {
    boolean isText =
        arguments.get(position).type() instanceof Type.Pointer(Type.Int(int bits, _), _)
            && (bits == 8 || bits == 32);
    for (int i = 0; isText && i < position; i++) {
      if (Labels.uncast(arguments.get(i)) instanceof Expr.Text format
          && format.value().contains("%")) {
        return conversionOf(format.value(), position - i) != 'p';
      }
    }
    return isText;
  }

  /** The letter that converts an argument, counted from 1; each star takes one too. */
  public static char conversionOf(String format, int argument) {
    long taken = 0;
    for (Matcher next = CONVERSION.matcher(format); next.find(); ) {
      char letter = next.group(1).charAt(0);
      taken +=
          next.group().chars().filter(c -> c == '*').count()
              + (letter == '%' || letter == 'm' ? 0 : 1);
      if (taken >= argument) {
        return letter;
      }
    }
    return 's';
  }
}
