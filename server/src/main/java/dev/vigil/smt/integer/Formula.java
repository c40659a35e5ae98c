package dev.vigil.smt.integer;

import java.math.BigInteger;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An integer term or a condition, in the normal form that {@link Integers} and {@link Logic} give
 * it: a term is a polynomial, and a condition has no negation. Parts are shared, so whatever walks
 * a formula must remember where it has been.
 */
public final class Formula implements Comparable<Formula> {
  public enum Op {
    VARIABLE,
    /** Of two or more terms, none of which is a sum or a product. */
    PRODUCT,
    /** As in SMT-LIB: the remainder is never negative. */
    QUOTIENT,
    MODULO,
    /** A condition and two terms. */
    CHOICE,
    /** A constant plus multiples of terms that are not sums. */
    SUM,
    AT_MOST_ZERO,
    IS_ZERO,
    NONZERO,
    AND,
    OR
  }

  private final Op op;
  private final List<BigInteger> factors;
  private final BigInteger offset;
  private final String name;
  private final long hash;

  /** Replaced only by an equal list, so that comparing large formulas is linear in their size. */
  private List<Formula> parts;

  private @Nullable Interval range;
  private @Nullable Formula negation;

  private Formula(
      Op op, List<Formula> parts, List<BigInteger> factors, BigInteger offset, String name) {
    this.op = op;
    this.parts = parts;
    this.factors = factors;
    this.offset = offset;
    this.name = name;
    long mixed = mix(mix(op.name().hashCode(), offset.hashCode()), name.hashCode());
    for (int i = 0; i < parts.size(); i++) {
      mixed = mix(mixed, parts.get(i).hash);
      mixed = factors.isEmpty() ? mixed : mix(mixed, factors.get(i).hashCode());
    }
    this.hash = mixed;
  }

  private static long mix(long hash, long more) {
    long mixed = (hash * 31 + more) * 0x9E3779B97F4A7C15L;
    return mixed ^ (mixed >>> 29);
  }

  /**
   * A variable whose values all lie in the range. One with the range {@link Interval#BIT} is also
   * how a Boolean is written.
   *
   * @param number orders it among the others, and tells it from those of the same name
   */
  public static Formula variable(String name, int number, Interval range) {
    Formula variable =
        new Formula(Op.VARIABLE, List.of(), List.of(), BigInteger.valueOf(number), name);
    variable.range = range;
    return variable;
  }

  static Formula of(Op op, List<Formula> parts) {
    return new Formula(op, parts, List.of(), BigInteger.ZERO, "");
  }

  static Formula sum(List<Formula> monomials, List<BigInteger> factors, BigInteger offset) {
    return new Formula(Op.SUM, monomials, factors, offset, "");
  }

  public Op op() {
    return op;
  }

  public List<Formula> parts() {
    return parts;
  }

  public Formula part(int index) {
    return parts.get(index);
  }

  public String name() {
    return name;
  }

  /** The terms of which this term is a sum: itself, if it is no {@link Op#SUM}. */
  public List<Formula> monomials() {
    return op == Op.SUM ? parts : List.of(this);
  }

  /** What the monomial at this index is multiplied by. */
  public BigInteger factor(int index) {
    return op == Op.SUM ? factors.get(index) : BigInteger.ONE;
  }

  /** The constant part of a term. */
  public BigInteger offset() {
    return op == Op.SUM ? offset : BigInteger.ZERO;
  }

  public boolean isConstant() {
    return op == Op.SUM && parts.isEmpty();
  }

  public boolean isVariable() {
    return op == Op.VARIABLE;
  }

  public boolean isBit() {
    return op == Op.VARIABLE && Interval.BIT.equals(range);
  }

  public boolean isCondition() {
    return op.compareTo(Op.AT_MOST_ZERO) >= 0;
  }

  /** Whether this compares its one part with zero. */
  public boolean isComparison() {
    return isCondition() && op != Op.AND && op != Op.OR;
  }

  public boolean isTrue() {
    return op == Op.AND && parts.isEmpty();
  }

  public boolean isFalse() {
    return op == Op.OR && parts.isEmpty();
  }

  public List<Formula> conjuncts() {
    return op == Op.AND ? parts : List.of(this);
  }

  public List<Formula> disjuncts() {
    return op == Op.OR ? parts : List.of(this);
  }

  /** Holds every value of this term. */
  public Interval range() {
    if (range == null) {
      range = Integers.rangeOf(this);
    }
    return range;
  }

  Formula negation() {
    if (negation == null) {
      negation = Logic.negate(this);
      negation.negation = negation.negation == null ? this : negation.negation;
    }
    return negation;
  }

  /** This and all that is in it, each once, parts first. */
  public Set<Formula> nodes() {
    return nodes(List.of(this));
  }

  public static Set<Formula> nodes(Collection<Formula> formulas) {
    Set<Formula> found = new LinkedHashSet<>();
    for (Formula formula : formulas) {
      formula.collect(found);
    }
    return found;
  }

  private void collect(Set<Formula> found) {
    if (!found.contains(this)) {
      for (int i = 0; i < parts.size(); i++) {
        parts.get(i).collect(found);
      }
      found.add(this);
    }
  }

  public Set<Formula> variables() {
    return variables(List.of(this));
  }

  public static Set<Formula> variables(Collection<Formula> formulas) {
    Set<Formula> found = nodes(formulas);
    found.removeIf(node -> !node.isVariable());
    return found;
  }

  /** Whether this very node multiplies or divides by something that is not constant. */
  public boolean isNonlinear() {
    return op == Op.PRODUCT || ((op == Op.QUOTIENT || op == Op.MODULO) && !part(1).isConstant());
  }

  @Override
  public int compareTo(Formula other) {
    if (op != other.op) {
      return op.compareTo(other.op);
    }
    int order = op == Op.VARIABLE ? offset.compareTo(other.offset) : 0;
    if (op == Op.PRODUCT) {
      order = Integer.compare(parts.size(), other.parts.size());
      for (int i = 0; order == 0 && i < parts.size(); i++) {
        order = part(i).compareTo(other.part(i));
      }
    }
    order = order != 0 ? order : Long.compare(hash, other.hash);
    return order != 0 || equals(other) ? order : toString().compareTo(other.toString());
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // A shortcut, which the comparison itself sets up.
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Formula that) || hash != that.hash) {
      return false;
    }
    boolean same =
        that == this
            || (op == that.op
                && offset.equals(that.offset)
                && name.equals(that.name)
                && factors.equals(that.factors)
                && (parts == that.parts || parts.equals(that.parts)));
    if (same) {
      parts = that.parts;
    }
    return same;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(hash);
  }

  @Override
  public String toString() {
    return SmtLib.print(this, _ -> false);
  }
}
