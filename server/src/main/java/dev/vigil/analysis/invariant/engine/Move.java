package dev.vigil.analysis.invariant.engine;

import static dev.vigil.smt.integer.Integers.floorDivide;
import static dev.vigil.smt.integer.Integers.modulo;
import static dev.vigil.smt.integer.Integers.multiplicands;
import static dev.vigil.smt.integer.Integers.quotient;

import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Formula.Op;
import dev.vigil.smt.integer.Interval;
import dev.vigil.smt.integer.Valuation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Takes one step on concrete values, by choosing locals that are likely to meet its guard. */
final class Move {
  /** Keeps a jump over a loop that never ends from leaving the numbers that programs use. */
  private static final int LONGEST_JUMP = 1 << 29;

  /** A local, and the comparisons that are linear in it once those before it have values. */
  private record Choice(Formula local, List<Formula> limits) {}

  final Step step;

  private final List<Formula> variables;
  private final List<Choice> choices = new ArrayList<>();
  private final List<Formula> settled = new ArrayList<>();

  Move(TransitionSystem system, Step step) {
    this.step = step;
    this.variables = system.variables(step.from());
    List<Formula> locals = system.locals(step).stream().sorted().toList();
    locals.forEach(local -> choices.add(new Choice(local, new ArrayList<>())));
    for (Formula conjunct : step.guard().conjuncts()) {
      int last = conjunct.variables().stream().mapToInt(locals::indexOf).max().orElse(-1);
      if (last < 0) {
        settled.add(conjunct);
      } else if (conjunct.isComparison() && isLinearIn(conjunct.part(0), locals.get(last))) {
        choices.get(last).limits().add(conjunct);
      }
    }
  }

  private static boolean isLinearIn(Formula term, Formula local) {
    for (Formula monomial : term.monomials()) {
      List<Formula> others = new ArrayList<>(multiplicands(monomial));
      others.remove(local);
      if (Formula.variables(others).contains(local)) {
        return false;
      }
    }
    return true;
  }

  /** Values that meet the guard, or null if a few tries find none. */
  @Nullable Valuation attempt(State state, Dice dice, int tries) {
    Valuation valuation = new Valuation(variables, state.values());
    for (Formula condition : settled) {
      if (!valuation.holds(condition)) {
        return null;
      }
    }
    for (int i = 0; i < (choices.isEmpty() ? 1 : tries); i++) {
      valuation = i == 0 ? valuation : new Valuation(variables, state.values());
      for (Choice choice : choices) {
        valuation.set(
            choice.local(), dice.pick(allowed(choice, valuation), choice.local().range()));
      }
      if (choices.isEmpty() || valuation.holds(step.guard())) {
        return valuation;
      }
    }
    return null;
  }

  private static Interval allowed(Choice choice, Valuation valuation) {
    Interval allowed = Interval.ALL;
    for (Formula limit : choice.limits()) {
      valuation.set(choice.local(), BigInteger.ZERO);
      BigInteger base = valuation.value(limit.part(0));
      valuation.set(choice.local(), BigInteger.ONE);
      BigInteger slope = valuation.value(limit.part(0)).subtract(base);
      if (limit.op() == Op.NONZERO && limit.part(0).isBit()) {
        allowed = Interval.of(BigInteger.ONE);
      } else if (slope.signum() != 0 && limit.op() != Op.NONZERO) {
        BigInteger edge = floorDivide(base.negate(), slope);
        allowed =
            allowed.intersect(
                limit.op() == Op.IS_ZERO
                    ? Interval.of(edge)
                    : slope.signum() > 0 ? new Interval(null, edge) : new Interval(edge, null));
      }
    }
    return allowed;
  }

  /**
   * The state after as many turns as go just as the one did that led from {@code state} to {@code
   * next}, all with its locals. This is how a run reaches the end of a loop of a million turns.
   */
  State leap(State state, Valuation first, State next) {
    Line line = new Line(state, first, next);
    if (!line.isStraight(1)) {
      return next;
    }
    int good = 1;
    int bad = 2;
    for (; bad <= LONGEST_JUMP && line.isStraight(bad); bad *= 2) {
      good = bad;
    }
    if (bad > LONGEST_JUMP) {
      return line.at(1000);
    }
    while (bad - good > 1) {
      int middle = (good + bad) >>> 1;
      if (line.isStraight(middle)) {
        good = middle;
      } else {
        bad = middle;
      }
    }
    return line.at(good);
  }

  /** The states that follow if each turn adds what the first did. */
  private final class Line {
    private final State start;
    private final State next;
    private final Valuation first;
    private final Valuation second;
    private final Set<Formula> nodes = Formula.nodes(step.formulas());

    Line(State start, Valuation first, State next) {
      this.start = start;
      this.next = next;
      this.first = first;
      this.second = valuation(next);
    }

    State at(int turns) {
      List<BigInteger> values = new ArrayList<>();
      for (int i = 0; i < variables.size(); i++) {
        BigInteger origin = start.values().get(i);
        values.add(
            next.values().get(i).subtract(origin).multiply(BigInteger.valueOf(turns)).add(origin));
      }
      return new State(start.loop(), values);
    }

    private Valuation valuation(State state) {
      Valuation valuation = new Valuation(variables, state.values());
      choices.forEach(choice -> valuation.set(choice.local(), first.value(choice.local())));
      return valuation;
    }

    /** If every part is linear in the turn, what holds at both ends holds in between. */
    boolean isStraight(int turns) {
      Valuation last = valuation(at(turns));
      for (Formula node : nodes) {
        if (!isLinear(node, last)) {
          return false;
        }
      }
      return last.values(step.next()).equals(at(turns + 1).values());
    }

    private boolean isLinear(Formula node, Valuation last) {
      Predicate<Formula> stays = part -> first.value(part).equals(last.value(part));
      return switch (node.op()) {
        case VARIABLE -> node.range().contains(last.value(node));
        case SUM, CHOICE, AND, OR -> true;
        case AT_MOST_ZERO -> stays.test(node);
        case IS_ZERO, NONZERO ->
            first.value(node.part(0)).signum() == last.value(node.part(0)).signum();
        case PRODUCT -> node.parts().stream().filter(stays.negate()).count() <= 1;
        case QUOTIENT, MODULO ->
            stays.test(node.part(1))
                && (stays.test(quotient(node.part(0), node.part(1)))
                    || keepsRemainder(modulo(node.part(0), node.part(1))));
      };
    }

    private boolean keepsRemainder(Formula remainder) {
      return first.value(remainder).equals(second.value(remainder));
    }
  }
}
