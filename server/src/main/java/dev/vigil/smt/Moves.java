package dev.vigil.smt;

import java.util.SplittableRandom;

/** Changes to one unknown each that may give a node a wanted value, by inverting its operators. */
final class Moves {
  /** The margin that makes sums wrap. */
  static final int TO_THE_EDGE = Integer.MAX_VALUE;

  private static final int MAX_MOVES = 16;
  private static final int MAX_VISITS = 120;

  final int[] unknowns = new int[MAX_MOVES];
  final long[] newValues = new long[MAX_MOVES];
  int count;

  private final Assignment now;
  private final SplittableRandom random;
  private int visits;

  /** How far past the boundary of an inequality to go, so that there is room for the next one. */
  private long slack;

  Moves(Assignment now, SplittableRandom random) {
    this.now = now;
    this.random = random;
  }

  /** Replaces the moves by those towards making a condition true. */
  void collect(int condition, long margin) {
    count = 0;
    visits = 0;
    slack = margin;
    want(condition, 1);
  }

  private void want(int node, long raw) {
    long target = Term.normalize(raw, now.bits[node]);
    if (target == now.values[node]
        || now.supports[node] == 0
        || count == MAX_MOVES
        || ++visits > MAX_VISITS) {
      return;
    }
    int left = now.lefts[node];
    switch (now.ops[node]) {
      case SYMBOL -> add(node, target);
      case NOT -> want(left, target ^ 1);
      case SIGN_EXTEND, ZERO_EXTEND -> want(left, target);
      case EXTRACT -> {
        long low = now.circuit.term(node).value();
        long mask = -1L >>> (64 - now.bits[node]) << low;
        want(left, (now.values[left] & ~mask) | (target << low & mask));
      }
      case SELECT -> {
        want(now.values[left] != 0 ? now.rights[node] : now.circuit.operand(node, 2), target);
        want(left, now.values[left] ^ 1);
      }
      default -> {
        boolean leftFirst = random.nextBoolean();
        invert(node, leftFirst, target);
        invert(node, !leftFirst, target);
      }
    }
  }

  private void add(int unknown, long value) {
    for (int i = 0; i < count; i++) {
      if (unknowns[i] == unknown && newValues[i] == value) {
        return;
      }
    }
    unknowns[count] = unknown;
    newValues[count++] = value;
  }

  /** Wants of one operand what gives the target while the other stays, or else what helps. */
  private void invert(int node, boolean isLeft, long target) {
    int operand = isLeft ? now.lefts[node] : now.rights[node];
    long own = now.values[operand];
    long other = now.values[isLeft ? now.rights[node] : now.lefts[node]];
    long half = 1L << (now.bits[operand] / 2);
    want(
        operand,
        switch (now.ops[node]) {
          case EQUAL -> target != 0 ? other : other + 1 + slack;
          case SIGNED_LESS, UNSIGNED_LESS -> past(node, other, isLeft == (target != 0), target);
          case ADD -> target - other;
          case SUBTRACT -> isLeft ? target + other : other - target;
          case XOR -> target ^ other;
          case AND -> target | (own & ~other);
          case OR -> (target & ~other) | (own & other & target);
          case MULTIPLY -> other == 0 ? 1 : beyond(target, other, now.values[node]);
          case PRODUCT_FITS -> target != 0 ? 1 : other == 0 ? half : half * (half / 2 - 1);
          case SIGNED_DIVIDE, UNSIGNED_DIVIDE ->
              isLeft ? target * other : target == 0 ? other + 1 : Math.max(1, other / target);
          case SIGNED_REMAINDER, UNSIGNED_REMAINDER ->
              isLeft ? own - now.values[node] + target : Math.abs(target) + 1;
          case SHIFT_LEFT ->
              isLeft
                  ? beyond(target, 1L << other, now.values[node])
                  : magnitude(target) - magnitude(other);
          case SIGNED_SHIFT_RIGHT, UNSIGNED_SHIFT_RIGHT ->
              isLeft ? target << other : Math.max(0, magnitude(other) - magnitude(target));
          case CONCAT -> isLeft ? target >> now.bits[now.rights[node]] : target;
          default -> own;
        });
  }

  /** A value on one side of another, by at least a gap. */
  private long past(int comparison, long other, boolean below, long gap) {
    boolean isSigned = now.ops[comparison] == Term.Op.SIGNED_LESS;
    if (slack == TO_THE_EDGE) {
      long least = isSigned ? Interval.full(now.bits[now.lefts[comparison]]).low() : 0;
      return below ? least : ~least;
    }
    long away = other + (below ? -1 : 1) * (gap + slack);
    return !isSigned && (away ^ other) < 0 && gap == 0 ? other : away;
  }

  /** The factor whose product reaches the target, or passes it, on the way from the old one. */
  private static long beyond(long target, long factor, long old) {
    return (target > old) == (factor > 0)
        ? Math.ceilDiv(target, factor)
        : Math.floorDiv(target, factor);
  }

  private static long magnitude(long value) {
    return (long) Long.SIZE - Long.numberOfLeadingZeros(value);
  }
}
