package dev.vigil.smt;

import dev.vigil.smt.Term.Op;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Shows that conditions cannot hold, by intervals and linear inequalities in each of a few cases.
 * Most proofs about indices are that plain, and take a fraction of what it costs to ask Z3. Failing
 * proves nothing.
 */
final class Refutation {
  private static final int MAX_WORK = 12_000;

  /** Either value for a node, which between them are all that it can have. */
  private record Choice(int node, Interval first, Interval second) {}

  private final int[] roots;
  private int work;

  private Refutation(int[] roots) {
    this.roots = roots;
  }

  /**
   * @param roots the conditions, those that are likeliest to clash first
   */
  static boolean refutes(Circuit circuit, int[] roots) {
    Case all = new Case(circuit);
    for (int root : roots) {
      all.narrow(root, Interval.TRUE, 0);
    }
    return new Refutation(roots).refute(all, 0).isPresent();
  }

  /** Gives the choices that the contradiction rests on. */
  private OptionalLong refute(Case now, int depth) {
    work += now.circuit.size;
    if (work > MAX_WORK || depth == Long.SIZE) {
      return OptionalLong.empty();
    }
    now.propagate();
    OptionalLong plain = now.isImpossible ? OptionalLong.of(now.blame) : Inequalities.refute(now);
    Choice choice = plain.isPresent() ? null : choose(now);
    if (choice == null) {
      return plain;
    }
    long own = 1L << depth;
    long blame = 0;
    for (Interval values : List.of(choice.first(), choice.second())) {
      Case narrower = new Case(now);
      narrower.narrow(choice.node(), values, own);
      OptionalLong found = refute(narrower, depth + 1);
      if (found.isEmpty() || (found.getAsLong() & own) == 0) {
        return found;
      }
      blame |= found.getAsLong() & ~own;
    }
    return OptionalLong.of(blame);
  }

  private @Nullable Choice choose(Case now) {
    boolean[] seen = new boolean[now.circuit.size];
    for (int root : roots) {
      Choice choice = choose(now, root, seen);
      if (choice != null) {
        return choice;
      }
    }
    return null;
  }

  /** What is still open about why a condition has its value, or about what a number is. */
  private static @Nullable Choice choose(Case now, int node, boolean[] seen) {
    Circuit circuit = now.circuit;
    Op op = circuit.ops[node];
    if (seen[node] || op == Op.SYMBOL || op == Op.CONSTANT) {
      return null;
    }
    seen[node] = true;
    int left = circuit.lefts[node];
    int right = circuit.rights[node];
    if (circuit.bits[node] == 1 && !now.isKnown(node)) {
      return above(node, 0);
    }
    if (op == Op.AND && circuit.bits[node] == 1 && now.ranges[node].high() == 0) {
      return choose(now, now.ranges[right].high() == 0 ? right : left, seen);
    }
    Choice inner = choose(now, left, seen);
    if (inner == null && op == Op.SELECT) {
      return now.isKnown(left)
          ? choose(now, now.ranges[left].low() == 1 ? right : circuit.operand(node, 2), seen)
          : above(left, 0);
    }
    if (inner == null && circuit.term(node).operands().size() == 2) {
      inner = choose(now, right, seen);
    }
    return inner != null ? inner : own(now, node);
  }

  private static @Nullable Choice own(Case now, int node) {
    int left = now.circuit.lefts[node];
    int right = now.circuit.rights[node];
    int side = now.side(node);
    return switch (now.circuit.ops[node]) {
      case ADD, SUBTRACT -> {
        if (now.mayWrapByChoice(node)) {
          yield now.isKnown(side) ? null : above(side, now.ranges[side].high() - 1);
        }
        long last = Long.MAX_VALUE - now.ranges[right].low();
        boolean straddles = now.ranges[left].low() <= last && last < now.ranges[left].high();
        yield now.isKnown(right) && straddles ? above(left, last) : null;
      }
      case EQUAL ->
          now.ranges[node].high() == 0
                  && !now.isKnown(side)
                  && now.ranges[left].overlaps(now.ranges[right])
                  && !(now.isKnown(right) && now.hasKnownSign(left) && now.ranges[right].low() == 0)
              ? above(side, 0)
              : null;
      case UNSIGNED_LESS ->
          !now.hasKnownSign(left)
              ? above(left, -1)
              : !now.hasKnownSign(right) ? above(right, -1) : null;
      case ZERO_EXTEND, SIGNED_DIVIDE, SIGNED_SHIFT_RIGHT, UNSIGNED_SHIFT_RIGHT ->
          now.hasKnownSign(left) ? null : above(left, -1);
      default -> null;
    };
  }

  private static Choice above(int node, long value) {
    return new Choice(
        node, new Interval(Long.MIN_VALUE, value), new Interval(value + 1, Long.MAX_VALUE));
  }
}
