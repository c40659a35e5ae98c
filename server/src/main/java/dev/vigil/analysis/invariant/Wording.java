package dev.vigil.analysis.invariant;

import static dev.vigil.smt.integer.Integers.direction;
import static dev.vigil.smt.integer.Logic.and;
import static dev.vigil.smt.integer.Logic.isZero;

import dev.vigil.analysis.invariant.code.Flow;
import dev.vigil.analysis.invariant.code.Model;
import dev.vigil.analysis.invariant.engine.Support;
import dev.vigil.analysis.invariant.engine.Wrapping;
import dev.vigil.ir.Type;
import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Formula.Op;
import dev.vigil.smt.integer.Infix;
import dev.vigil.smt.integer.IntegerSolver;
import dev.vigil.smt.integer.Sides;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chooses which of one loop's facts to show, and writes them in the program's language. */
final class Wording {
  private static final int MAX_SHOWN = 7;
  private static final int MAX_WEIGHED = 24;
  private static final int NEAR_THE_LIMIT_BITS = 31;

  /**
   * @param spec the same as a contract would state it
   */
  record Said(List<Formula> facts, String text, String spec) {}

  private final Flow flow;
  private final Set<Formula> changed;
  private final Set<Formula> named = new HashSet<>();

  Wording(Model model, int loop) {
    this.flow = model.flow();
    this.changed = model.changed(loop);
    List<Formula> variables = model.loops().get(loop);
    for (Formula variable : variables) {
      boolean isUnique =
          variables.stream().filter(one -> one.name().equals(variable.name())).count() == 1;
      if (isUnique
          && !variable.name().isEmpty()
          && flow.symbols().describe(variable).type() instanceof Type.Int) {
        named.add(variable);
      }
    }
  }

  /** Those that the user can name, and that the loop changes. */
  List<Formula> subjects() {
    return changed.stream().filter(named::contains).toList();
  }

  Set<Formula> named() {
    return named;
  }

  /**
   * The facts about what the loop changes, less those that the others imply.
   *
   * @param needed those on which some proof rests
   * @param tested the terms that the program itself compares, whose bounds are the most telling
   */
  List<Formula> choose(
      Collection<Formula> facts, Set<Formula> needed, Set<Formula> tested, IntegerSolver solver) {
    Set<Formula> excepted = new HashSet<>();
    List<Formula> context = new ArrayList<>();
    List<Formula> shown = new ArrayList<>();
    for (Formula fact : facts) {
      if (!Collections.disjoint(changed, fact.variables())) {
        if (isWritable(fact) && (needed.contains(fact) || isTelling(fact, tested, excepted))) {
          shown.add(fact);
        }
      } else if (fact.isComparison()) {
        context.add(fact);
      }
    }
    shown.sort(
        Comparator.comparingInt((Formula fact) -> rank(fact, tested))
            .thenComparing(Support.SIMPLEST));
    shown.subList(Math.min(shown.size(), MAX_WEIGHED), shown.size()).clear();
    for (int i = shown.size() - 1; i > 0; i--) {
      List<Formula> others = new ArrayList<>(shown);
      Formula fact = others.remove(i);
      others.addAll(context);
      if (solver.proves(others, fact)) {
        shown.remove(i);
      }
    }
    return shown.stream().limit(MAX_SHOWN).sorted(Comparator.comparingInt(Wording::place)).toList();
  }

  /**
   * Leaves out bounds that are accidents of the constants or the types, and all but the first thing
   * that holds once a counter has moved.
   */
  private static boolean isTelling(Formula fact, Set<Formula> tested, Set<Formula> excepted) {
    if (fact.op() == Op.OR) {
      return fact.parts().stream().allMatch(part -> isTelling(part, tested, excepted))
          && excepted.add(fact.part(0));
    }
    if (fact.op() != Op.AT_MOST_ZERO) {
      return true;
    }
    Formula term = fact.part(0);
    int bits = term.offset().abs().bitLength();
    boolean isNatural = term.monomials().size() == 1 || tested.contains(direction(term));
    return isNatural ? bits < NEAR_THE_LIMIT_BITS : bits <= 1;
  }

  /** Of two facts that imply each other, the one of lower rank is shown. */
  private static int rank(Formula fact, Set<Formula> tested) {
    if (!fact.isComparison()) {
      return 6;
    }
    Formula term = fact.part(0);
    if (fact.op() != Op.AT_MOST_ZERO) {
      return Infix.isCongruence(fact) && wrapped(fact) == null ? 5 : 0;
    }
    if (tested.contains(direction(term))) {
      return 1;
    }
    if (term.monomials().size() > 1) {
      return 4;
    }
    return tested.stream().anyMatch(one -> one.monomials().containsAll(term.monomials())) ? 2 : 3;
  }

  /** Lower bounds come first, then other bounds, then the rest. */
  private static int place(Formula fact) {
    if (fact.op() != Op.AT_MOST_ZERO) {
      return 2;
    }
    return Sides.of(fact).left().isConstant() ? 0 : 1;
  }

  private boolean isWritable(Formula fact) {
    if (!fact.isComparison()) {
      return !fact.parts().isEmpty()
          && fact.parts().stream().allMatch(part -> wrapped(part) == null && isWritable(part));
    }
    Formula term =
        Infix.isCongruence(fact) ? fact.part(0).monomials().getFirst().part(0) : fact.part(0);
    return term.nodes().stream()
        .allMatch(
            node ->
                switch (node.op()) {
                  case VARIABLE -> named.contains(node);
                  case SUM, PRODUCT -> true;
                  case QUOTIENT, MODULO ->
                      node.part(0).range().isNatural() && !Wrapping.isWord(node.part(1));
                  default -> false;
                });
  }

  /** The equation that a fact states in the arithmetic of a machine word, if it does. */
  static @Nullable Formula wrapped(Formula fact) {
    if (fact.op() != Op.IS_ZERO || fact.part(0).op() != Op.MODULO) {
      return null;
    }
    Formula term = fact.part(0).part(0);
    return Wrapping.isWord(fact.part(0).part(1))
            && term.monomials().size() > 1
            && term.variables().stream().anyMatch(one -> Wrapping.size(one).equals(modulus(fact)))
        ? isZero(term)
        : null;
  }

  private static BigInteger modulus(Formula congruence) {
    return congruence.part(0).part(1).offset();
  }

  Said say(List<Formula> facts) {
    return new Said(facts, write(facts, false), write(facts, true));
  }

  /**
   * @param asSpec whether it is for a contract, whose arithmetic is mathematical
   */
  private String write(List<Formula> facts, boolean asSpec) {
    Infix infix =
        new Infix(variable -> flow.managed() && variable.isBit(), !asSpec || !flow.managed());
    List<Formula> plain = new ArrayList<>();
    List<String> cast = new ArrayList<>();
    for (Formula fact : facts) {
      Formula equation = wrapped(fact);
      int bits = equation == null ? 0 : modulus(fact).bitLength() - 1;
      // In the program's own syntax, both sides wrap unless they are widened first.
      boolean wrapsAsWritten =
          !asSpec
              && bits >= Integer.SIZE
              && fact.variables().stream()
                  .allMatch(one -> Wrapping.size(one).compareTo(modulus(fact)) <= 0);
      if (equation == null || wrapsAsWritten) {
        plain.add(equation == null ? fact : equation);
      } else {
        cast.add("(%s) (%s) == 0".formatted(typeName(bits), infix.print(equation.part(0))));
      }
    }
    if (!plain.isEmpty()) {
      String text = infix.print(and(plain));
      cast.addFirst(and(plain).op() == Op.OR && !cast.isEmpty() ? "(" + text + ")" : text);
    }
    return String.join(" && ", cast);
  }

  private String typeName(int bits) {
    return switch (bits) {
      case Byte.SIZE -> flow.managed() ? "byte" : "char";
      case Short.SIZE -> "short";
      case Integer.SIZE -> "int";
      default -> flow.managed() ? "long" : "long long";
    };
  }

  /** Such as "i = 3, n = 4". */
  String values(List<Formula> variables, List<BigInteger> values) {
    return IntStream.range(0, variables.size())
        .filter(i -> named.contains(variables.get(i)))
        .mapToObj(i -> variables.get(i).name() + " = " + values.get(i))
        .collect(Collectors.joining(", "));
  }
}
