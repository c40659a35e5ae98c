package dev.vigil.smt;

import dev.vigil.smt.Term.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An immutable conjunction of "this term lies in these ranges". It decides the tests that programs
 * repeat, with no solver. It may miss a contradiction, but never invents one.
 */
@SuppressWarnings("ReferenceEquality") // Values are immutable: the same object means no change.
public final class Facts {
  public static final Facts NONE = new Facts(List.of());

  /** Addresses of variables and functions are neither null nor an error number. */
  private static final Ranges STORAGE = Ranges.between(4096, Long.MAX_VALUE / 2);

  public record Fact(Term term, Ranges ranges) {}

  private final List<Fact> all;

  /** The terms' hashes, side by side: searching them is the analyses' innermost loop. */
  private final int[] hashes;

  public Facts(List<Fact> all) {
    this.all = all;
    this.hashes = new int[all.size()];
    for (int i = 0; i < hashes.length; i++) {
      hashes[i] = all.get(i).term().hashCode();
    }
  }

  public List<Fact> all() {
    return all;
  }

  /** The values that the term may have. */
  public Ranges rangeOf(Term term) {
    if (term.isConstant()) {
      return Ranges.of(term.value());
    }
    Ranges structural = structuralRange(term);
    int index = indexOf(term);
    return index < 0 ? structural : structural.intersect(all.get(index).ranges());
  }

  /** These facts and the condition, or null if they contradict it. */
  public @Nullable Facts assume(Term condition) {
    return restrict(condition, Ranges.of(1));
  }

  /** These facts and that the term lies in the ranges, or null if it cannot. */
  public @Nullable Facts restrict(Term term, Ranges allowed) {
    Ranges known = rangeOf(term);
    Ranges ranges = known.intersect(allowed);
    if (ranges.isEmpty()) {
      return null;
    }
    if (ranges.equals(known)) {
      return this;
    }
    boolean holds = ranges.min() != 0;
    return switch (term.op()) {
      case NOT -> restrict(term.left(), Ranges.of(holds ? 0 : 1));
      case SIGN_EXTEND -> restrict(term.left(), ranges);
      case ZERO_EXTEND ->
          restrict(
              term.left(),
              ranges.intersect(Ranges.full(term.left().bits())).union(upperHalf(term, ranges)));
      case EXTRACT -> fitsNarrowed(term) ? restrict(term.left(), ranges) : with(term, ranges);
      case ADD ->
          term.offset() == 0
              ? with(term, ranges)
              : restrict(term.left(), ranges.shift(-term.offset(), term.bits()));
      case AND, OR -> {
        boolean decidesBoth =
            term.bits() == 1
                ? holds == (term.op() == Op.AND)
                : term.op() == Op.OR && ranges.equals(Ranges.ZERO);
        Facts left = decidesBoth ? restrict(term.left(), ranges) : with(term, ranges);
        yield decidesBoth && left != null ? left.restrict(term.right(), ranges) : left;
      }
      case EQUAL, SIGNED_LESS, UNSIGNED_LESS -> restrictComparison(term, holds);
      case SELECT -> restrictChoice(term, ranges);
      default -> with(term, ranges);
    };
  }

  /** What holds under these facts and under the others alike. */
  public Facts join(Facts other) {
    if (all == other.all) {
      return this;
    }
    List<Fact> common = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      Fact fact = all.get(i);
      int index =
          i < other.all.size() && other.all.get(i).term().equals(fact.term())
              ? i
              : other.indexOf(fact.term());
      if (index >= 0) {
        Ranges either = fact.ranges().union(other.all.get(index).ranges());
        if (either == fact.ranges()) {
          common.add(fact);
        } else if (!either.equals(structuralRangeAlone(fact.term()))) {
          common.add(new Fact(fact.term(), either));
        }
      }
    }
    return new Facts(common);
  }

  public Facts keep(Predicate<Term> wanted) {
    List<Fact> kept = new ArrayList<>();
    for (Fact fact : all) {
      if (wanted.test(fact.term())) {
        kept.add(fact);
      }
    }
    return kept.size() == all.size() ? this : new Facts(kept);
  }

  public Facts latest(int count) {
    return all.size() <= count
        ? this
        : new Facts(List.copyOf(all.subList(all.size() - count, all.size())));
  }

  public boolean implies(Facts other) {
    for (Fact fact : other.all) {
      if (!fact.ranges().containsAll(rangeOf(fact.term()))) {
        return false;
      }
    }
    return true;
  }

  /** Whether some term that passes the test cannot meet both these facts and the others. */
  public boolean excludes(Facts other, Predicate<Term> about) {
    for (Fact fact : all) {
      if (about.test(fact.term()) && !fact.ranges().overlaps(other.rangeOf(fact.term()))) {
        return true;
      }
    }
    return false;
  }

  /** Overwrites what is known of the term itself, with no regard to its parts. */
  public Facts with(Term term, Ranges ranges) {
    List<Fact> changed = new ArrayList<>(all.size() + 1);
    changed.addAll(all);
    int index = indexOf(term);
    if (index < 0) {
      changed.add(new Fact(term, ranges));
    } else {
      changed.set(index, new Fact(term, ranges));
    }
    return new Facts(changed);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Facts that && all.equals(that.all);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(hashes);
  }

  @Override
  public String toString() {
    return all.toString();
  }

  private int indexOf(Term term) {
    int hash = term.hashCode();
    for (int i = hashes.length - 1; i >= 0; i--) {
      if (hashes[i] == hash && all.get(i).term().equals(term)) {
        return i;
      }
    }
    return -1;
  }

  private static Ranges structuralRangeAlone(Term term) {
    return NONE.structuralRange(term);
  }

  private Ranges structuralRange(Term term) {
    Ranges full = Ranges.full(term.bits());
    return switch (term.op()) {
      case LOCAL, GLOBAL -> STORAGE.intersect(full);
      case NOT -> rangeOf(term.left()).shift(1, 1);
      case SIGN_EXTEND -> rangeOf(term.left());
      case ZERO_EXTEND -> {
        Ranges narrow = rangeOf(term.left());
        yield narrow
            .minus(Ranges.NEGATIVE)
            .union(narrow.intersect(Ranges.NEGATIVE).shift(1L << term.left().bits(), 64));
      }
      case EXTRACT -> fitsNarrowed(term) ? rangeOf(term.left()) : full;
      case ADD ->
          term.offset() == 0 ? full : rangeOf(term.left()).shift(term.offset(), term.bits());
      case SUBTRACT ->
          term.left().isConstant() && term.left().value() == 0
              ? negated(rangeOf(term.right()), full)
              : full;
      case AND, OR -> bitwiseRange(term, full);
      case EQUAL, SIGNED_LESS, UNSIGNED_LESS -> comparisonRange(term);
      case SELECT -> {
        Ranges condition = rangeOf(term.left());
        yield (condition.contains(1) ? rangeOf(term.right()) : Ranges.EMPTY)
            .union(condition.contains(0) ? rangeOf(term.operands().get(2)) : Ranges.EMPTY);
      }
      default -> full;
    };
  }

  private static Ranges negated(Ranges ranges, Ranges full) {
    if (ranges.isEmpty() || ranges.min() == full.min()) {
      return ranges.contains(0) ? full : full.minus(Ranges.ZERO);
    }
    return Ranges.between(-ranges.max(), -ranges.min());
  }

  private Ranges bitwiseRange(Term term, Ranges full) {
    Ranges left = rangeOf(term.left());
    Ranges right = rangeOf(term.right());
    if (left.isSingle() && right.isSingle()) {
      return Ranges.of(term.op() == Op.AND ? left.min() & right.min() : left.min() | right.min());
    }
    if (term.op() == Op.OR) {
      return left.contains(0) && right.contains(0) ? full : full.minus(Ranges.ZERO);
    }
    if (left.equals(Ranges.ZERO)) {
      return left;
    }
    if (right.isSingle() && Long.bitCount(right.min()) == 1) {
      return Ranges.ZERO.union(right);
    }
    return !right.isEmpty() && right.min() >= 0 ? Ranges.between(0, right.max()) : full;
  }

  private Ranges comparisonRange(Term term) {
    Ranges left = rangeOf(term.left());
    Ranges right = rangeOf(term.right());
    int bits = term.left().bits();
    boolean mayHold = left.overlaps(leftOperands(term.op(), true, right, bits));
    boolean mayFail = left.overlaps(leftOperands(term.op(), false, right, bits));
    return Ranges.between(mayFail ? 0 : 1, mayHold ? 1 : 0);
  }

  private @Nullable Facts restrictComparison(Term term, boolean holds) {
    Term left = term.left();
    Term right = term.right();
    Facts facts = restrict(left, leftOperands(term.op(), holds, rangeOf(right), left.bits()));
    if (facts != null) {
      facts =
          facts.restrict(right, rightOperands(term.op(), holds, facts.rangeOf(left), left.bits()));
    }
    boolean relational = !left.isConstant() && !right.isConstant();
    return facts != null && relational ? facts.with(term, Ranges.of(holds ? 1 : 0)) : facts;
  }

  /** The left operands for which some right one gives the comparison that outcome. */
  private static Ranges leftOperands(Op op, boolean holds, Ranges right, int bits) {
    if (op == Op.EQUAL) {
      return holds ? right : right.isSingle() ? Ranges.ALL.minus(right) : Ranges.ALL;
    }
    return beyond(right, op, holds, holds, bits);
  }

  private static Ranges rightOperands(Op op, boolean holds, Ranges left, int bits) {
    return op == Op.EQUAL
        ? leftOperands(op, holds, left, bits)
        : beyond(left, op, !holds, holds, bits);
  }

  /** The values below or above some value of the set, in the order of the comparison. */
  private static Ranges beyond(Ranges set, Op order, boolean below, boolean strictly, int bits) {
    if (set.isEmpty()) {
      return set;
    }
    // Flipping the sign bit turns the unsigned order into the signed one.
    long flip = order == Op.UNSIGNED_LESS && bits > 1 ? 1L << (bits - 1) : 0;
    Ranges ordered = flip == 0 ? set : set.shift(flip, bits);
    Ranges full = Ranges.full(bits);
    long edge = below ? ordered.max() : ordered.min();
    Ranges result = below ? Ranges.between(full.min(), edge) : Ranges.between(edge, full.max());
    result = strictly ? result.minus(Ranges.of(edge)) : result;
    return flip == 0 ? result : result.shift(flip, bits);
  }

  private @Nullable Facts restrictChoice(Term term, Ranges ranges) {
    for (int taken = 0; taken <= 1; taken++) {
      Term other = term.operands().get(1 + taken);
      if (!rangeOf(other).overlaps(ranges)) {
        Facts chosen = restrict(term.left(), Ranges.of(taken));
        return chosen == null ? null : chosen.restrict(term.operands().get(2 - taken), ranges);
      }
    }
    return with(term, ranges);
  }

  private boolean fitsNarrowed(Term truncation) {
    return Ranges.full(truncation.bits()).containsAll(rangeOf(truncation.left()));
  }

  /** The narrow, negative values that a zero extension maps into the ranges. */
  private static Ranges upperHalf(Term extension, Ranges ranges) {
    int bits = extension.left().bits();
    return ranges.minus(Ranges.full(bits)).shift(-(1L << bits), 64);
  }
}
