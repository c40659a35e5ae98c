package dev.vigil.smt;

import dev.vigil.smt.Term.Op;
import org.jspecify.annotations.Nullable;

/**
 * What the nodes of a circuit can be once some cases have been chosen, by intervals. Each interval
 * comes with its reasons: a bit for each choice that it rests on.
 *
 * <p>A node also has a {@link #side}, which says whether a sum wraps (-1, 0 or 1), or which of two
 * unequal values is the greater (0 or 1).
 */
final class Case {
  private static final int MAX_SWEEPS = 3;
  private static final int MAX_WRAPPING_BITS = 32;
  private static final Interval NEGATIVE = new Interval(Long.MIN_VALUE, -1);
  private static final Interval NATURAL = new Interval(0, Long.MAX_VALUE);

  /** Says that a node is {@code factor * first + sign * second + offset}, with no wrapping. */
  record Sum(long factor, int first, int sign, int second, long offset, long reasons) {}

  /** Says that {@code lesser + gap <= greater}. */
  record Order(int lesser, int gap, int greater, long reasons) {}

  final Circuit circuit;
  final Interval[] ranges;
  final long[] reasons;

  /** Whether some node can have no value, and then for which reasons. */
  boolean isImpossible;

  long blame;
  private boolean hasChanged;

  Case(Circuit circuit) {
    this.circuit = circuit;
    ranges = new Interval[2 * circuit.size];
    reasons = new long[ranges.length];
    Interval anySide = new Interval(-1, 1);
    for (int node = 0; node < circuit.size; node++) {
      ranges[node] =
          circuit.ops[node] == Op.CONSTANT
              ? Interval.of(circuit.term(node).value())
              : Interval.full(circuit.bits[node]);
      ranges[side(node)] = circuit.ops[node] == Op.EQUAL ? Interval.full(1) : anySide;
    }
  }

  Case(Case wider) {
    circuit = wider.circuit;
    ranges = wider.ranges.clone();
    reasons = wider.reasons.clone();
  }

  int side(int node) {
    return circuit.size + node;
  }

  boolean isKnown(int node) {
    return ranges[node].low() == ranges[node].high();
  }

  boolean hasKnownSign(int node) {
    return ranges[node].low() >= 0 || ranges[node].high() < 0;
  }

  boolean mayWrapByChoice(int node) {
    return circuit.bits[node] > 1 && circuit.bits[node] <= MAX_WRAPPING_BITS;
  }

  void narrow(int node, Interval bounds, long why) {
    Interval old = ranges[node];
    if (isImpossible || bounds.contains(old)) {
      return;
    }
    if (old.overlaps(bounds) && !bounds.isEmpty()) {
      ranges[node] = old.meet(bounds);
      reasons[node] |= why;
      hasChanged = true;
    } else {
      isImpossible = true;
      blame = why | reasons[node];
    }
  }

  /** Narrows operands by their results and results by their operands, a few times over. */
  void propagate() {
    hasChanged = true;
    for (int sweep = 0; sweep < MAX_SWEEPS && hasChanged && !isImpossible; sweep++) {
      hasChanged = false;
      for (int node = circuit.size - 1; node >= 0; node--) {
        relate(node);
      }
      for (int node = 0; node < circuit.size; node++) {
        relate(node);
      }
    }
  }

  private void relate(int node) {
    switch (circuit.ops[node]) {
      case SYMBOL, CONSTANT, CONCAT, PRODUCT_FITS -> {}
      case EQUAL, SIGNED_LESS, UNSIGNED_LESS -> relateComparison(node);
      default -> {
        if (circuit.ops[node] == Op.AND && circuit.bits[node] == 1) {
          relateConjunction(node);
        } else {
          relateNumber(node);
        }
      }
    }
  }

  private void relateConjunction(int node) {
    int left = circuit.lefts[node];
    int right = circuit.rights[node];
    if (ranges[node].low() == 1) {
      narrow(left, Interval.TRUE, reasons[node]);
      narrow(right, Interval.TRUE, reasons[node]);
    } else if (ranges[left].high() == 0 || ranges[right].high() == 0) {
      narrow(node, Interval.FALSE, reasons[ranges[left].high() == 0 ? left : right]);
    } else if (ranges[left].low() == 1 || ranges[right].low() == 1) {
      int held = ranges[left].low() == 1 ? left : right;
      int other = held == left ? right : left;
      narrow(node, ranges[other], reasons[held] | reasons[other]);
      narrow(other, ranges[node], reasons[held] | reasons[node]);
    }
  }

  private void relateComparison(int node) {
    int left = circuit.lefts[node];
    int right = circuit.rights[node];
    if (circuit.ops[node] == Op.SIGNED_LESS && circuit.bits[left] == 1) {
      return;
    }
    Interval truth = Interval.compare(circuit.ops[node], ranges[left], ranges[right]);
    narrow(node, truth, reasons[left] | reasons[right]);
    if (!isKnown(node) || truth.low() == truth.high()) {
      return;
    }
    boolean holds = ranges[node].low() == 1;
    if (circuit.ops[node] == Op.EQUAL) {
      equate(node, left, right, holds);
      equate(node, right, left, holds);
    } else if (circuit.ops[node] == Op.UNSIGNED_LESS) {
      int lesser = holds ? left : right;
      int greater = holds ? right : left;
      if (ranges[greater].isNatural()) {
        narrow(lesser, NATURAL, reasons[node] | reasons[greater]);
      } else if (ranges[lesser].high() < 0) {
        narrow(greater, NEGATIVE, reasons[node] | reasons[lesser]);
      }
    }
    if (orderOf(node) instanceof Order(int lesser, int gap, int greater, long why)) {
      narrow(
          lesser,
          new Interval(Long.MIN_VALUE, ranges[greater].high() - gap),
          why | reasons[greater]);
      narrow(
          greater, new Interval(ranges[lesser].low() + gap, Long.MAX_VALUE), why | reasons[lesser]);
    }
  }

  private void equate(int equation, int node, int other, boolean holds) {
    long why = reasons[equation] | reasons[other];
    Interval own = ranges[node];
    if (holds) {
      narrow(node, ranges[other], why);
    } else if (isKnown(other) && !isKnown(node)) {
      long excluded = ranges[other].low();
      narrow(
          node,
          new Interval(
              own.low() + (own.low() == excluded ? 1 : 0),
              own.high() - (own.high() == excluded ? 1 : 0)),
          why);
    }
  }

  /** What a comparison says of its operands as signed numbers; null if that is not known. */
  @Nullable Order orderOf(int node) {
    int left = circuit.lefts[node];
    int right = circuit.rights[node];
    if (!isKnown(node) || circuit.bits[left] == 1) {
      return null;
    }
    boolean holds = ranges[node].low() == 1;
    long why = reasons[node];
    if (circuit.ops[node] == Op.EQUAL) {
      if (holds || !isKnown(side(node))) {
        return null;
      }
      why |= reasons[side(node)];
      return ranges[side(node)].low() == 0
          ? new Order(left, 1, right, why)
          : new Order(right, 1, left, why);
    }
    if (circuit.ops[node] == Op.UNSIGNED_LESS) {
      if (!hasKnownSign(left)
          || !hasKnownSign(right)
          || ranges[left].isNatural() != ranges[right].isNatural()) {
        return null;
      }
      why |= reasons[left] | reasons[right];
    }
    return holds ? new Order(left, 1, right, why) : new Order(right, 0, left, why);
  }

  private void relateNumber(int node) {
    Op op = circuit.ops[node];
    int left = circuit.lefts[node];
    int right = circuit.rights[node];
    if ((op == Op.ADD || op == Op.SUBTRACT) && mayWrapByChoice(node) && !isKnown(side(node))) {
      Interval wraps = exact(node).minus(ranges[node]);
      long size = 1L << circuit.bits[node];
      narrow(
          side(node),
          new Interval(Math.ceilDiv(wraps.low(), size), Math.floorDiv(wraps.high(), size)),
          reasons[node] | reasons[left] | reasons[right]);
    }
    Sum sum = sumOf(node);
    if (sum != null) {
      relateSum(node, sum);
    } else if (op == Op.SELECT) {
      int otherwise = circuit.operand(node, 2);
      narrow(node, ranges[right].join(ranges[otherwise]), reasons[right] | reasons[otherwise]);
      if (!ranges[node].overlaps(ranges[right])) {
        narrow(left, Interval.FALSE, reasons[node] | reasons[right]);
      } else if (!ranges[node].overlaps(ranges[otherwise])) {
        narrow(left, Interval.TRUE, reasons[node] | reasons[otherwise]);
      }
    } else if (op == Op.ZERO_EXTEND) {
      narrow(node, new Interval(0, -1L >>> (64 - circuit.bits[left])), 0);
    } else if (op != Op.EXTRACT && op != Op.SIGN_EXTEND) {
      Interval result = exact(node);
      if (fits(result, node)) {
        narrow(node, result, reasons[left] | reasons[right]);
      } else if (op == Op.ADD && circuit.bits[node] == Long.SIZE && isKnown(right)) {
        long by = ranges[right].low();
        Interval wrapped = new Interval(ranges[left].low() + by, ranges[left].high() + by);
        narrow(node, wrapped.isEmpty() ? Interval.ALL : wrapped, reasons[left] | reasons[right]);
      }
    }
  }

  private void relateSum(int node, Sum sum) {
    Interval first =
        sum.factor() == 1
            ? ranges[sum.first()]
            : ranges[sum.first()].times(Interval.of(sum.factor()));
    Interval rest = Interval.of(sum.offset());
    long why = sum.reasons();
    if (sum.sign() != 0) {
      Interval second = ranges[sum.second()];
      Interval needed = ranges[node].minus(first.plus(rest));
      narrow(
          sum.second(),
          sum.sign() > 0 ? needed : Interval.FALSE.minus(needed),
          why | reasons[node] | reasons[sum.first()]);
      rest = sum.sign() > 0 ? rest.plus(second) : rest.minus(second);
      why |= reasons[sum.second()];
    }
    narrow(node, first.plus(rest), why | reasons[sum.first()]);
    if (Math.abs(sum.factor()) == 1) {
      Interval needed = sum.factor() > 0 ? ranges[node].minus(rest) : rest.minus(ranges[node]);
      narrow(sum.first(), needed, why | reasons[node]);
    }
  }

  /** Null unless the node is a linear function of its operands in this case. */
  @Nullable Sum sumOf(int node) {
    int left = circuit.lefts[node];
    int right = circuit.rights[node];
    Op op = circuit.ops[node];
    return switch (op) {
      case NOT -> new Sum(-1, left, 0, 0, 1, 0);
      case ADD, SUBTRACT -> {
        int sign = op == Op.ADD ? 1 : -1;
        if (mayWrapByChoice(node)) {
          long offset = -ranges[side(node)].low() << circuit.bits[node];
          yield isKnown(side(node))
              ? new Sum(1, left, sign, right, offset, reasons[side(node)])
              : null;
        }
        yield fits(exact(node), node)
            ? new Sum(1, left, sign, right, 0, reasons[left] | reasons[right])
            : null;
      }
      case MULTIPLY, SHIFT_LEFT -> {
        long by = ranges[right].low();
        yield isKnown(right) && fits(exact(node), node)
            ? new Sum(
                op == Op.MULTIPLY ? by : 1L << by, left, 0, 0, 0, reasons[left] | reasons[right])
            : null;
      }
      case SIGN_EXTEND -> circuit.bits[left] > 1 ? copy(left, 0, 0) : null;
      case ZERO_EXTEND ->
          hasKnownSign(left) && circuit.bits[left] <= MAX_WRAPPING_BITS
              ? copy(left, ranges[left].isNatural() ? 0 : 1L << circuit.bits[left], reasons[left])
              : null;
      case EXTRACT ->
          circuit.term(node).value() == 0 && fits(ranges[left], node)
              ? copy(left, 0, reasons[left])
              : null;
      case SELECT ->
          isKnown(left)
              ? copy(ranges[left].low() == 1 ? right : circuit.operand(node, 2), 0, reasons[left])
              : null;
      default -> null;
    };
  }

  private static Sum copy(int node, long offset, long why) {
    return new Sum(1, node, 0, 0, offset, why);
  }

  /** The result of a two-operand operator before it wraps. */
  private Interval exact(int node) {
    return Interval.apply(
        circuit.ops[node],
        ranges[circuit.lefts[node]],
        ranges[circuit.rights[node]],
        circuit.bits[node]);
  }

  private boolean fits(Interval values, int node) {
    return !values.isAll() && Interval.full(circuit.bits[node]).contains(values);
  }
}
