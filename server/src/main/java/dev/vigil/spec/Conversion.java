package dev.vigil.spec;

import dev.vigil.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * One directive of a format of {@code printf} or {@code scanf}.
 *
 * @param width digits, a star or nothing, as is {@code precision} after its dot
 * @param argument its position in the call, after those of its stars; -1 if it takes none
 */
public record Conversion(
    String text, String width, String precision, String size, char letter, int argument) {
  private static final Pattern SCANNED =
      Pattern.compile("%(\\*?)(\\d{0,9})(m?[hlLjztq]*)(\\[\\^?.[^\\]]*\\]|.)");
  private static final Pattern PRINTED =
      Pattern.compile("%[-+ #0']*(\\*|\\d{0,9})(\\.\\*|\\.\\d{0,9}|)([hlLjztq]*)(.)");

  /** Empty if it has a directive that is not known, or numbers its arguments. */
  public static Optional<List<Conversion>> printed(String format, int first) {
    List<Conversion> all = new ArrayList<>();
    int next = first;
    for (MatchResult match : PRINTED.matcher(format).results().toList()) {
      char letter = match.group(4).charAt(0);
      next += (int) match.group().chars().filter(c -> c == '*').count();
      all.add(
          new Conversion(
              match.group(),
              match.group(1),
              match.group(2),
              match.group(3),
              letter,
              letter == '%' || letter == 'm' ? -1 : next++));
    }
    return Optional.of(all)
        .filter(_ -> all.stream().allMatch(it -> it.isAnyOf("diouxXaAeEfFgGcspnm%")));
  }

  /** Those that store something; empty as for {@link #printed}. */
  public static Optional<List<Conversion>> scanned(String format, int first) {
    List<Conversion> all = new ArrayList<>();
    for (MatchResult match : SCANNED.matcher(format).results().toList()) {
      char letter = match.group(4).charAt(0);
      if (letter != '%' && match.group(1).isEmpty()) {
        all.add(
            new Conversion(
                match.group(), match.group(2), "", match.group(3), letter, first + all.size()));
      }
    }
    return Optional.of(all)
        .filter(
            _ ->
                all.stream()
                    .allMatch(it -> it.isAnyOf("diouxXaAeEfFgGcspn[") && !it.size.startsWith("m")));
  }

  public boolean isAnyOf(String letters) {
    return letters.indexOf(letter) >= 0;
  }

  /** Zero unless it is written out. */
  long fixedWidth() {
    return width.isEmpty() || width.equals("*") ? 0 : Long.parseLong(width);
  }

  /** The precision, where a negative argument gives none. */
  public Optional<SpecExpr> limit() {
    return switch (precision) {
      case "" -> Optional.empty();
      case "." -> Optional.of(SpecExpr.Literal.FALSE);
      case ".*" ->
          Optional.of(
              new SpecExpr.Cast(
                  new Type.Int(Integer.SIZE, false), new SpecExpr.Parameter(argument - 1)));
      default -> Optional.of(new SpecExpr.Literal(Long.parseLong(precision.substring(1))));
    };
  }
}
