package dev.vigil.smt;

import dev.vigil.smt.Term.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Finds contradictions among the linear comparisons of a {@link Case}, by Fourier and Motzkin's
 * elimination. A node that is no sum of others is a variable, which its interval bounds.
 */
final class Inequalities {
  private static final int MAX_VARIABLES = 24;
  private static final int MAX_ROWS = 120;

  /** A constant, and then a factor for each variable. As an inequality, it is not positive. */
  @SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
  private record Row(long[] factors, long reasons) {}

  private final Case now;
  private final @Nullable Row[] forms;
  private final int[] variables = new int[MAX_VARIABLES + 1];
  private int width = 1;
  private List<Row> rows = new ArrayList<>();
  private OptionalLong blame = OptionalLong.empty();

  private Inequalities(Case now) {
    this.now = now;
    this.forms = new Row[now.circuit.size];
  }

  /** The reasons for a contradiction, if it finds one. */
  static OptionalLong refute(Case now) {
    Inequalities all = new Inequalities(now);
    for (int node = now.circuit.size - 1; node >= 0 && all.blame.isEmpty(); node--) {
      all.state(node);
    }
    while (all.blame.isEmpty() && !all.rows.isEmpty()) {
      all.eliminate(all.cheapest());
    }
    return all.blame;
  }

  private void state(int node) {
    Circuit circuit = now.circuit;
    Op op = circuit.ops[node];
    int left = circuit.lefts[node];
    int right = circuit.rights[node];
    switch (op) {
      case EQUAL, SIGNED_LESS, UNSIGNED_LESS -> {
        if (now.orderOf(node) instanceof Case.Order(int lesser, int gap, int greater, long why)) {
          state(1, lesser, gap, 1, greater, why);
        } else if (op == Op.EQUAL && now.ranges[node].low() == 1) {
          state(1, left, 0, 1, right, now.reasons[node]);
          state(1, right, 0, 1, left, now.reasons[node]);
        } else if (op == Op.EQUAL && now.isKnown(node) && now.isKnown(right)) {
          stateBounds(left);
        }
      }
      case ADD, SUBTRACT -> {
        if (now.isKnown(now.side(node)) && now.reasons[now.side(node)] != 0) {
          stateBounds(node);
        }
      }
      case SIGNED_DIVIDE, UNSIGNED_DIVIDE, SIGNED_SHIFT_RIGHT, UNSIGNED_SHIFT_RIGHT -> {
        long by = now.ranges[right].low();
        boolean shifts = op == Op.SIGNED_SHIFT_RIGHT || op == Op.UNSIGNED_SHIFT_RIGHT;
        if (now.isKnown(right)
            && now.ranges[left].isNatural()
            && by > 0
            && (!shifts || by < Math.min(circuit.bits[node], Integer.SIZE))) {
          long divisor = shifts ? 1L << by : by;
          long why = now.reasons[left] | now.reasons[right];
          state(divisor, node, 0, 1, left, why);
          state(1, left, 1 - divisor, divisor, node, why);
        }
      }
      case SIGNED_REMAINDER, UNSIGNED_REMAINDER -> {
        if (now.ranges[right].low() > 0) {
          state(1, node, 1, 1, right, now.reasons[right]);
        }
      }
      case AND -> {
        for (int operand : circuit.bits[node] > 1 ? new int[] {left, right} : new int[0]) {
          if (now.ranges[operand].isNatural()) {
            state(1, node, 0, 1, operand, now.reasons[operand]);
          }
        }
      }
      default -> {}
    }
  }

  /** Says that {@code times * lesser + gap <= by * greater}. */
  private void state(long times, int lesser, long gap, long by, int greater, long why) {
    add(combine(times, formOf(lesser), -by, formOf(greater), gap, why));
  }

  private void stateBounds(int node) {
    Row form = formOf(node);
    add(combine(1, form, -1, constant(now.ranges[node].high(), 0), 0, now.reasons[node]));
    add(combine(-1, form, 1, constant(now.ranges[node].low(), 0), 0, now.reasons[node]));
  }

  /** Null if there are too many variables. */
  private @Nullable Row formOf(int node) {
    if (forms[node] != null) {
      return forms[node];
    }
    Row form = null;
    Case.Sum sum = now.sumOf(node);
    if (sum != null) {
      Row first = formOf(sum.first());
      Row second = sum.sign() == 0 ? first : formOf(sum.second());
      form = combine(sum.factor(), first, sum.sign(), second, sum.offset(), sum.reasons());
    } else if (now.isKnown(node)) {
      form = constant(now.ranges[node].low(), now.reasons[node]);
    }
    if (form == null && width <= MAX_VARIABLES) {
      variables[width++] = node;
      form = new Row(new long[width], 0);
      form.factors()[width - 1] = 1;
    }
    forms[node] = form;
    return form;
  }

  private static Row constant(long value, long why) {
    return new Row(new long[] {value}, why);
  }

  /** Null if a number gets too large. */
  private static @Nullable Row combine(
      long times, @Nullable Row first, long by, @Nullable Row second, long offset, long why) {
    if (first == null || second == null || !isSmall(times) || !isSmall(by) || !isModest(offset)) {
      return null;
    }
    long[] sum = new long[Math.max(first.factors().length, second.factors().length)];
    for (int i = 0; i < sum.length; i++) {
      long one = factor(first, i);
      long other = factor(second, i);
      if (!isModest(one) || !isModest(other)) {
        return null;
      }
      sum[i] = times * one + by * other;
    }
    sum[0] += offset;
    return new Row(sum, why | first.reasons() | second.reasons());
  }

  /** Three products of a small number and a modest one add up within a long. */
  private static boolean isSmall(long number) {
    return number > -(1L << 13) && number < 1L << 13;
  }

  private static boolean isModest(long number) {
    return number > -(1L << 48) && number < 1L << 48;
  }

  private static long factor(Row row, int variable) {
    return variable < row.factors().length ? row.factors()[variable] : 0;
  }

  /** Keeps a row unless another, or the intervals, say as much. */
  private void add(@Nullable Row row) {
    if (row == null || rows.size() >= MAX_ROWS) {
      return;
    }
    long[] factors = tightened(row.factors());
    Interval values = Interval.of(factors[0]);
    long why = row.reasons();
    for (int i = 1; i < factors.length; i++) {
      if (factors[i] != 0) {
        values = values.plus(now.ranges[variables[i]].times(Interval.of(factors[i])));
        why |= now.reasons[variables[i]];
      }
    }
    if (values.low() > 0) {
      blame = OptionalLong.of(why);
    } else if (values.high() > 0) {
      Row added = new Row(factors, row.reasons());
      for (int i = 0; i < rows.size(); i++) {
        long[] other = rows.get(i).factors();
        if (Arrays.equals(factors, 1, factors.length, other, 1, other.length)) {
          rows.set(i, factors[0] > other[0] ? added : rows.get(i));
          return;
        }
      }
      rows.add(added);
    }
  }

  /** Divided by the factors' common divisor, which rounds the constant, and without end zeros. */
  private static long[] tightened(long[] factors) {
    long divisor = 0;
    int length = 1;
    for (int i = 1; i < factors.length; i++) {
      for (long rest = Math.abs(factors[i]); rest != 0 && divisor != 1; ) {
        long next = divisor % rest;
        divisor = rest;
        rest = next;
      }
      length = factors[i] != 0 ? i + 1 : length;
    }
    long[] divided = Arrays.copyOf(factors, length);
    for (int i = 0; i < length && divisor > 1; i++) {
      divided[i] = Math.ceilDiv(divided[i], divisor);
    }
    return divided;
  }

  /** Of the variables that are left, the one that makes the fewest rows. */
  private int cheapest() {
    int best = 0;
    int least = Integer.MAX_VALUE;
    for (int variable = 1; variable < width; variable++) {
      int above = 0;
      int below = 0;
      for (int i = 0; i < rows.size(); i++) {
        long factor = factor(rows.get(i), variable);
        above += factor > 0 ? 1 : 0;
        below += factor < 0 ? 1 : 0;
      }
      if (above + below > 0 && above * below < least) {
        least = above * below;
        best = variable;
      }
    }
    return best;
  }

  private void eliminate(int variable) {
    List<Row> above = new ArrayList<>();
    List<Row> below = new ArrayList<>();
    List<Row> all = rows;
    rows = new ArrayList<>();
    for (Row row : all) {
      long factor = factor(row, variable);
      (factor > 0 ? above : factor < 0 ? below : rows).add(row);
    }
    int node = variables[variable];
    above.add(bound(variable, 1, now.ranges[node].high()));
    below.add(bound(variable, -1, now.ranges[node].low()));
    for (Row upper : above) {
      for (Row lower : below) {
        if (blame.isEmpty()) {
          add(combine(-factor(lower, variable), upper, factor(upper, variable), lower, 0, 0));
        }
      }
    }
  }

  private Row bound(int variable, int sign, long limit) {
    long[] factors = new long[variable + 1];
    factors[0] = -sign * limit;
    factors[variable] = sign;
    return new Row(factors, now.reasons[variables[variable]]);
  }
}
