package dev.vigil.symbolic;

import dev.vigil.smt.Interval;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What follows from a guard by looking up its literals and by intervals, without a solver. */
public final class Bounds {
  /** Where objects lie, on a target with 64-bit pointers. */
  public static final Interval ADDRESSES = new Interval(1L << 16, 1L << 46);

  private static final int MAX_LITERALS = 250;
  private static final int DEPTH = 7;
  private static final int MAX_WORK = 120;

  public enum Truth {
    TRUE,
    FALSE,
    OPEN;

    static Truth of(boolean holds, boolean fails) {
      return holds ? TRUE : fails ? FALSE : OPEN;
    }

    Truth not() {
      return of(this == FALSE, this == TRUE);
    }
  }

  private final List<Term> literals = new ArrayList<>();

  /** For each literal, the hashes of its atom and of what that compares, for a quick search. */
  private int[] hashes = new int[48];

  private int work;
  private int effort;

  public Bounds(Guard guard) {
    for (Guard link = guard; link != null && literals.size() < MAX_LITERALS; link = link.parent()) {
      List<Term> own = link.literals();
      for (int i = 0; i < own.size(); i++) {
        add(own.get(i));
      }
    }
  }

  public Bounds(List<Term> known) {
    known.forEach(this::add);
  }

  /** The steps that it has taken since it was last asked. */
  int takeEffort() {
    int steps = effort * (1 + literals.size() / 64) / 2;
    effort = 0;
    return steps;
  }

  private void add(Term literal) {
    int at = 3 * literals.size();
    if (at + 3 > hashes.length) {
      hashes = Arrays.copyOf(hashes, 2 * hashes.length);
    }
    Term atom = literal.op() == Op.NOT ? literal.left() : literal;
    boolean compares = isComparison(atom);
    hashes[at] = atom.hashCode();
    hashes[at + 1] = compares ? atom.left().hashCode() : 0;
    hashes[at + 2] = compares ? atom.right().hashCode() : 0;
    literals.add(literal);
  }

  public boolean proves(Term condition) {
    return decide(condition) == Truth.TRUE;
  }

  public boolean refutes(Term condition) {
    return decide(condition) == Truth.FALSE;
  }

  public Truth decide(Term condition) {
    work = 0;
    return decide(condition, DEPTH);
  }

  /** The condition without those of its conjuncts that are known to hold. */
  public Term simplify(Term condition) {
    Truth truth = decide(condition);
    if (truth != Truth.OPEN) {
      return Terms.truth(truth == Truth.TRUE);
    }
    boolean denied = condition.op() == Op.NOT;
    Term conjunction = denied ? condition.left() : condition;
    if (conjunction.op() != Op.AND || conjunction.size() > MAX_LITERALS) {
      return condition;
    }
    Term open =
        Logic.all(Logic.conjuncts(conjunction).stream().filter(part -> !proves(part)).toList());
    return denied ? Logic.not(open) : open;
  }

  public Interval range(Term term) {
    work = 0;
    return range(term, DEPTH);
  }

  private Truth decide(Term condition, int depth) {
    if (condition.isConstant()) {
      return Truth.of(condition.value() != 0, true);
    }
    if (condition.op() == Op.NOT) {
      return decide(condition.left(), depth).not();
    }
    Truth stated = lookUp(condition);
    if (stated != Truth.OPEN || depth == 0 || ++work > MAX_WORK) {
      return stated;
    }
    return switch (condition.op()) {
      case AND -> {
        Truth left = decide(condition.left(), depth - 1);
        Truth right = left == Truth.FALSE ? left : decide(condition.right(), depth - 1);
        yield Truth.of(left == Truth.TRUE && right == Truth.TRUE, right == Truth.FALSE);
      }
      case SELECT -> {
        Interval values = computed(condition, depth);
        yield Truth.of(values.low() > 0, values.high() < 1);
      }
      case EQUAL, SIGNED_LESS, UNSIGNED_LESS -> compare(condition, depth - 1);
      case PRODUCT_FITS -> {
        Interval product =
            range(condition.left(), depth - 1).times(range(condition.right(), depth - 1));
        yield Truth.of(
            !product.equals(Interval.ALL)
                && Interval.full(condition.left().bits()).contains(product),
            false);
      }
      default -> Truth.OPEN;
    };
  }

  private Truth lookUp(Term condition) {
    boolean compares = isComparison(condition);
    int hash = condition.hashCode();
    int sides = compares ? condition.left().hashCode() + condition.right().hashCode() : 1;
    effort++;
    for (int i = 0, count = literals.size(); i < count; i++) {
      if (hashes[3 * i] != hash && hashes[3 * i + 1] + hashes[3 * i + 2] != sides) {
        continue;
      }
      Term literal = literals.get(i);
      boolean holds = literal.op() != Op.NOT;
      Term atom = holds ? literal : literal.left();
      if (atom.equals(condition)) {
        return Truth.of(holds, true);
      }
      if (compares && holds && isComparison(atom) && excludes(atom, condition)) {
        return Truth.FALSE;
      }
    }
    return Truth.OPEN;
  }

  /** Of {@code a < b}, {@code a == b} and {@code b < a}, only one holds. */
  private static boolean excludes(Term known, Term other) {
    boolean swapped = known.left().equals(other.right()) && known.right().equals(other.left());
    if (known.op() == other.op()) {
      return swapped && known.op() != Op.EQUAL;
    }
    return (known.op() == Op.EQUAL || other.op() == Op.EQUAL)
        && (swapped || (known.left().equals(other.left()) && known.right().equals(other.right())));
  }

  private Truth compare(Term comparison, int depth) {
    Interval left = range(comparison.left(), depth);
    Interval right = range(comparison.right(), depth);
    if (left.isEmpty() || right.isEmpty()) {
      return Truth.OPEN;
    }
    Interval truth = Interval.compare(comparison.op(), left, right);
    return Truth.of(truth.low() == 1, truth.high() == 0);
  }

  private Interval range(Term term, int depth) {
    if (term.isConstant()) {
      return Interval.of(term.value());
    }
    Interval full = Interval.full(term.bits());
    if (depth <= 0 || ++work > MAX_WORK) {
      return full;
    }
    if (term.bits() == 1) {
      Truth truth = decide(term, depth - 1);
      return truth == Truth.OPEN ? full : Interval.of(truth == Truth.TRUE ? 1 : 0);
    }
    Interval computed = computed(term, depth);
    return refined(term, full.contains(computed) ? computed : full, depth);
  }

  private Interval computed(Term term, int depth) {
    Op op = term.op();
    if (op.isUninterpreted()) {
      return Logic.isObject(term) && term.bits() == Long.SIZE ? ADDRESSES : Interval.ALL;
    }
    if (op == Op.SELECT) {
      return switch (decide(term.left(), depth - 1)) {
        case TRUE -> range(term.right(), depth - 1);
        case FALSE -> range(Logic.otherwise(term), depth - 1);
        case OPEN ->
            arm(term.left(), term.right(), depth)
                .join(arm(Logic.not(term.left()), Logic.otherwise(term), depth));
      };
    }
    Interval left = range(term.left(), Logic.isExtension(term) ? depth : depth - 1);
    int width = term.left().bits();
    return switch (op) {
      case SIGN_EXTEND -> left;
      case ZERO_EXTEND -> left.isNatural() ? left : new Interval(0, -1L >>> (64 - width));
      case EXTRACT -> term.value() == 0 ? left : Interval.ALL;
      case CONCAT -> Interval.ALL;
      default -> Interval.apply(op, left, range(term.right(), depth - 1), width);
    };
  }

  /** One side of a choice knows that it was chosen, which is what bounds a minimum. */
  private Interval arm(Term condition, Term value, int depth) {
    add(condition);
    Interval values = range(value, depth - 1);
    literals.removeLast();
    return values.isEmpty() ? Interval.ALL : values;
  }

  private Interval refined(Term term, Interval computed, int depth) {
    Interval known = computed;
    int hash = term.hashCode();
    effort++;
    // Oldest first, since a test for a sign tends to come before the tests that need it.
    for (int i = literals.size() - 1; i >= 0; i--) {
      if (hashes[3 * i + 1] != hash && hashes[3 * i + 2] != hash) {
        continue;
      }
      Term literal = literals.get(i);
      boolean holds = literal.op() != Op.NOT;
      Term atom = holds ? literal : literal.left();
      if (isComparison(atom)) {
        boolean isLeft = atom.left().equals(term);
        if (isLeft || atom.right().equals(term)) {
          Interval other = range(isLeft ? atom.right() : atom.left(), Math.min(depth - 2, 3));
          known = other.isEmpty() ? known : narrowed(known, atom.op(), holds, isLeft, other);
        }
      }
    }
    return known;
  }

  private static Interval narrowed(
      Interval known, Op op, boolean holds, boolean isLeft, Interval other) {
    if (op == Op.EQUAL) {
      if (holds || other.low() != other.high() || known.low() == known.high()) {
        return holds ? known.meet(other) : known;
      }
      return new Interval(
          known.low() + (known.low() == other.low() ? 1 : 0),
          known.high() - (known.high() == other.low() ? 1 : 0));
    }
    int gap = holds ? 1 : 0;
    boolean unsigned = op == Op.UNSIGNED_LESS;
    if (isLeft == holds) {
      return (unsigned && !other.isNatural()) || other.high() == Long.MIN_VALUE
          ? known
          : known.meet(new Interval(unsigned ? 0 : Long.MIN_VALUE, other.high() - gap));
    }
    return (unsigned && !(known.isNatural() && other.isNatural())) || other.low() == Long.MAX_VALUE
        ? known
        : known.meet(new Interval(other.low() + gap, Long.MAX_VALUE));
  }

  public static boolean isComparison(Term term) {
    return term.op() == Op.EQUAL || term.op() == Op.SIGNED_LESS || term.op() == Op.UNSIGNED_LESS;
  }
}
