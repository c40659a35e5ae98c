package dev.vigil.smt.integer;

import static dev.vigil.smt.integer.Integers.degree;
import static dev.vigil.smt.integer.Integers.minus;
import static dev.vigil.smt.integer.Integers.multiplicands;
import static dev.vigil.smt.integer.Integers.number;
import static dev.vigil.smt.integer.Integers.times;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes formulas as SMT-LIB terms. */
public final class SmtLib {
  private static final Pattern SIMPLE_SYMBOL = Pattern.compile("(?!\\d)[\\w~!@$%^&*+=<>.?/-]+");

  private final Predicate<Formula> isBoolean;

  private SmtLib(Predicate<Formula> isBoolean) {
    this.isBoolean = isBoolean;
  }

  /**
   * Writes a term or a condition.
   *
   * @param isBoolean which variables have the sort {@code Bool}
   */
  public static String print(Formula formula, Predicate<Formula> isBoolean) {
    return new SmtLib(isBoolean).text(formula);
  }

  public static String symbol(String name) {
    return SIMPLE_SYMBOL.matcher(name).matches() ? name : "|" + name + "|";
  }

  private String text(Formula formula) {
    return switch (formula.op()) {
      case VARIABLE ->
          isBoolean.test(formula)
              ? "(ite " + symbol(formula.name()) + " 1 0)"
              : symbol(formula.name());
      case PRODUCT -> apply("*", formula.parts());
      case QUOTIENT -> apply("div", formula.parts());
      case MODULO -> apply("mod", formula.parts());
      case CHOICE -> apply("ite", formula.parts());
      case SUM -> sum(formula);
      case AT_MOST_ZERO, IS_ZERO, NONZERO -> comparison(formula);
      case AND -> formula.isTrue() ? "true" : apply("and", formula.parts());
      case OR -> formula.isFalse() ? "false" : apply("or", formula.parts());
    };
  }

  private String comparison(Formula formula) {
    if (formula.part(0).isVariable() && isBoolean.test(formula.part(0))) {
      String name = symbol(formula.part(0).name());
      return formula.op() == Formula.Op.NONZERO ? name : "(not " + name + ")";
    }
    if (formula.op() == Formula.Op.IS_ZERO && degree(formula.part(0)) > 2) {
      return "(= " + nested(formula.part(0)) + " 0)";
    }
    Sides sides = Sides.of(formula).constantLast();
    List<Formula> both = List.of(sides.left(), sides.right());
    return switch (sides.relation()) {
      case "==" -> apply("=", both);
      case "!=" -> "(not " + apply("=", both) + ")";
      default -> apply(sides.relation(), both);
    };
  }

  /** In Horner's form, in which Z3 confirms an equation with high powers much more often. */
  private String nested(Formula polynomial) {
    if (degree(polynomial) <= 1) {
      return text(polynomial);
    }
    Formula common =
        multiplicands(
                Collections.max(polynomial.monomials(), Comparator.comparingInt(Integers::degree)))
            .getFirst();
    Sum cofactor = new Sum();
    for (int i = 0; i < polynomial.monomials().size(); i++) {
      List<Formula> others = new ArrayList<>(multiplicands(polynomial.monomials().get(i)));
      if (others.remove(common)) {
        cofactor.add(others.stream().reduce(number(polynomial.factor(i)), Integers::times));
      }
    }
    Formula rest = minus(polynomial, times(common, cofactor.build()));
    String product = "(* " + text(common) + " " + nested(cofactor.build()) + ")";
    return rest.equals(number(0)) ? product : "(+ " + product + " " + nested(rest) + ")";
  }

  private String sum(Formula sum) {
    List<String> terms = new ArrayList<>();
    for (int i = 0; i < sum.parts().size(); i++) {
      String monomial = text(sum.part(i));
      terms.add(
          sum.factor(i).equals(BigInteger.ONE)
              ? monomial
              : "(* " + numeral(sum.factor(i)) + " " + monomial + ")");
    }
    if (sum.offset().signum() != 0 || terms.isEmpty()) {
      terms.add(numeral(sum.offset()));
    }
    return terms.size() == 1 ? terms.getFirst() : "(+ " + String.join(" ", terms) + ")";
  }

  private static String numeral(BigInteger value) {
    return value.signum() < 0 ? "(- " + value.negate() + ")" : value.toString();
  }

  private String apply(String function, List<Formula> arguments) {
    return arguments.stream()
        .map(this::text)
        .collect(Collectors.joining(" ", "(" + function + " ", ")"));
  }
}
