package dev.vigil.smt;

import dev.vigil.smt.Term.Op;
import java.util.Arrays;
import java.util.OptionalLong;

/** A value for each node of a circuit, kept as {@link Term#constant} keeps it. */
final class Assignment {
  final Circuit circuit;
  final Op[] ops;
  final int[] bits;
  final int[] lefts;
  final int[] rights;
  final long[] values;

  /** For each node, the unknowns below it. Past 64, they share their bits. */
  final long[] supports;

  /** For each unknown that has been changed, the nodes above it. */
  private final int[][] cones;

  private final long[] overwritten;

  /** Whether anything was ever divided by zero, or shifted too far. */
  boolean metUndefined;

  /** Every unknown is zero. */
  Assignment(Circuit circuit) {
    this.circuit = circuit;
    ops = circuit.ops;
    bits = circuit.bits;
    lefts = circuit.lefts;
    rights = circuit.rights;
    int size = circuit.size;
    values = new long[size];
    supports = new long[size];
    cones = new int[size][];
    overwritten = new long[size + 1];
    for (int node = 0, unknowns = 0; node < size; node++) {
      Term term = circuit.term(node);
      if (ops[node] == Op.SYMBOL) {
        supports[node] = 1L << unknowns++;
      } else if (term.isConstant()) {
        values[node] = term.value();
      } else {
        for (int i = 0; i < term.arity(); i++) {
          supports[node] |= supports[circuit.operand(node, i)];
        }
        values[node] = compute(node);
      }
    }
  }

  /** Returns how many nodes that took. */
  int set(int unknown, long value) {
    int[] cone = coneOf(unknown);
    overwritten[cone.length] = values[unknown];
    values[unknown] = value;
    for (int i = 0; i < cone.length; i++) {
      overwritten[i] = values[cone[i]];
      values[cone[i]] = compute(cone[i]);
    }
    return cone.length;
  }

  /** Takes back the last {@link #set}. */
  void undo(int unknown) {
    int[] cone = cones[unknown];
    values[unknown] = overwritten[cone.length];
    for (int i = 0; i < cone.length; i++) {
      values[cone[i]] = overwritten[i];
    }
  }

  private int[] coneOf(int unknown) {
    if (cones[unknown] == null) {
      int[] above = new int[values.length];
      int count = 0;
      for (int node = unknown + 1; node < values.length; node++) {
        if ((supports[node] & supports[unknown]) != 0 && ops[node] != Op.SYMBOL) {
          above[count++] = node;
        }
      }
      cones[unknown] = Arrays.copyOf(above, count);
    }
    return cones[unknown];
  }

  long unsigned(int node) {
    return values[node] & -1L >>> (64 - bits[node]);
  }

  /** The commonest operators are spelt out for speed. An undefined result is zero. */
  private long compute(int node) {
    long left = values[lefts[node]];
    long right = values[rights[node]];
    return switch (ops[node]) {
      case NOT -> left ^ 1;
      case AND -> left & right;
      case EQUAL -> left == right ? 1 : 0;
      case SIGNED_LESS -> left < right ? 1 : 0;
      case UNSIGNED_LESS -> left + Long.MIN_VALUE < right + Long.MIN_VALUE ? 1 : 0;
      case SELECT -> left != 0 ? right : values[circuit.operand(node, 2)];
      case SIGN_EXTEND -> left;
      case ZERO_EXTEND -> unsigned(lefts[node]);
      case ADD -> Term.normalize(left + right, bits[node]);
      case SUBTRACT -> Term.normalize(left - right, bits[node]);
      case MULTIPLY -> Term.normalize(left * right, bits[node]);
      case EXTRACT -> Term.normalize(left >> circuit.term(node).value(), bits[node]);
      case CONCAT ->
          Term.normalize(left << bits[rights[node]] | unsigned(rights[node]), bits[node]);
      case PRODUCT_FITS -> Terms.productFits(left, right, bits[lefts[node]]) ? 1 : 0;
      default -> {
        OptionalLong result = Terms.fold(ops[node], left, right, bits[node]);
        metUndefined |= result.isEmpty();
        yield Term.normalize(result.orElse(0), bits[node]);
      }
    };
  }
}
