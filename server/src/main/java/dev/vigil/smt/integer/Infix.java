package dev.vigil.smt.integer;

import static dev.vigil.smt.integer.Integers.minus;

import dev.vigil.smt.integer.Formula.Op;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Writes formulas in the syntax that C and Java share. A quotient or a remainder is written with
 * their operators, which mean the same only for a dividend that is not negative.
 *
 * @param isBoolean which variables are conditions
 * @param chains whether to write {@code a <= b && b < c} as {@code a <= b < c}
 */
public record Infix(Predicate<Formula> isBoolean, boolean chains) {
  public static final Infix PLAIN = new Infix(Formula::isBit, false);

  public String print(Formula formula) {
    return switch (formula.op()) {
      case VARIABLE ->
          isBoolean.test(formula) ? "(" + formula.name() + " ? 1 : 0)" : formula.name();
      case PRODUCT ->
          formula.parts().stream().map(this::operand).collect(Collectors.joining(" * "));
      case QUOTIENT -> operand(formula.part(0)) + " / " + operand(formula.part(1));
      case MODULO -> operand(formula.part(0)) + " % " + operand(formula.part(1));
      case CHOICE ->
          "(%s ? %s : %s)"
              .formatted(print(formula.part(0)), print(formula.part(1)), print(formula.part(2)));
      case SUM -> sum(formula);
      case AT_MOST_ZERO, IS_ZERO, NONZERO -> comparison(formula);
      case AND -> formula.isTrue() ? "true" : conjunction(formula.parts());
      case OR ->
          formula.isFalse()
              ? "false"
              : formula.parts().stream().map(this::clause).collect(Collectors.joining(" || "));
    };
  }

  private String operand(Formula term) {
    return term.parts().isEmpty() || term.op() == Op.CHOICE ? print(term) : "(" + print(term) + ")";
  }

  private String clause(Formula condition) {
    return condition.isComparison() ? print(condition) : "(" + print(condition) + ")";
  }

  private String conjunction(List<Formula> conditions) {
    List<Formula> left = new ArrayList<>(conditions);
    List<String> texts = new ArrayList<>();
    while (!left.isEmpty()) {
      Formula first = left.removeFirst();
      Deque<Sides> chain = new ArrayDeque<>();
      if (chains && first.op() == Op.AT_MOST_ZERO) {
        chain.add(Sides.of(first));
        while (left.removeIf(other -> extend(chain, other))) {
          // One link may make room for another.
        }
      }
      texts.add(
          chain.size() < 2
              ? clause(first)
              : print(chain.getFirst().left())
                  + chain.stream()
                      .map(link -> " " + link.relation() + " " + print(link.right()))
                      .collect(Collectors.joining()));
    }
    return String.join(" && ", texts);
  }

  private static boolean extend(Deque<Sides> chain, Formula condition) {
    if (condition.op() != Op.AT_MOST_ZERO) {
      return false;
    }
    Sides link = Sides.of(condition);
    if (!link.left().isConstant() && link.left().equals(chain.getLast().right())) {
      return chain.offerLast(link);
    }
    return !link.right().isConstant()
        && link.right().equals(chain.getFirst().left())
        && chain.offerFirst(link);
  }

  private String comparison(Formula comparison) {
    Formula term = comparison.part(0);
    if (term.isVariable() && isBoolean.test(term)) {
      return (comparison.op() == Op.IS_ZERO ? "!" : "") + term.name();
    }
    Sides sides = Sides.of(comparison).constantLast();
    Formula left = sides.left();
    if (isCongruence(comparison) && !left.part(0).range().isNatural()) {
      // Only a remainder of zero means the same for negative numbers.
      return "%s %% %s %s 0"
          .formatted(operand(minus(left.part(0), sides.right())), left.part(1), sides.relation());
    }
    return print(left) + " " + sides.relation() + " " + print(sides.right());
  }

  /** Whether it says that a remainder by a constant is, or is not, another. */
  public static boolean isCongruence(Formula condition) {
    if (condition.op() != Op.IS_ZERO && condition.op() != Op.NONZERO) {
      return false;
    }
    List<Formula> monomials = condition.part(0).monomials();
    return monomials.size() == 1
        && monomials.getFirst().op() == Op.MODULO
        && monomials.getFirst().part(1).isConstant();
  }

  private String sum(Formula sum) {
    StringBuilder added = new StringBuilder();
    StringBuilder subtracted = new StringBuilder();
    for (int i = sum.parts().size() - 1; i >= 0; i--) {
      Formula part = sum.part(i);
      BigInteger size = sum.factor(i).abs();
      String text = part.op() == Op.PRODUCT ? print(part) : operand(part);
      (sum.factor(i).signum() > 0 ? added : subtracted)
          .insert(0, size.equals(BigInteger.ONE) ? text : size + " * " + text)
          .insert(0, sum.factor(i).signum() > 0 ? " + " : " - ");
    }
    if (sum.offset().signum() != 0 || sum.isConstant()) {
      (sum.offset().signum() < 0 ? subtracted.append(" - ") : added.append(" + "))
          .append(sum.offset().abs());
    }
    return added.isEmpty() ? "-" + subtracted.substring(3) : added.substring(3) + subtracted;
  }
}
