package dev.vigil.analysis.invariant.engine;

import static dev.vigil.smt.integer.Integers.content;
import static dev.vigil.smt.integer.Integers.degree;
import static dev.vigil.smt.integer.Integers.multiplicands;
import static dev.vigil.smt.integer.Integers.number;
import static dev.vigil.smt.integer.Integers.plus;
import static dev.vigil.smt.integer.Integers.scaledDown;
import static dev.vigil.smt.integer.Integers.times;

import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Sum;
import dev.vigil.smt.integer.Valuation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the polynomials that vanish on sampled states, by the Buchberger-Möller algorithm. It
 * computes modulo a prime, and then recovers small rational factors.
 */
final class Polynomials {
  private static final int PRIME = Integer.MAX_VALUE;
  private static final BigInteger BIG_PRIME = BigInteger.valueOf(PRIME);
  private static final int MAX_FRACTION = 20_000;
  private static final int MAX_MONOMIALS = 170;
  private static final int MAX_TERMS = 16;
  private static final int MAX_FOUND = 8;

  /** With fewer states to spare, a polynomial vanishes by chance. */
  private static final int SPARE_STATES = 6;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Monomial(Formula term, int lastVariable, long[] values) {}

  /** A polynomial's values at the states, then its factors; it is one at the pivot. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Row(int pivot, long[] entries) {}

  private final int states;
  private final int capacity;
  private final List<Formula> basis = new ArrayList<>();
  private final List<Row> rows = new ArrayList<>();
  private final List<Formula> leading = new ArrayList<>();
  private final List<Formula> found = new ArrayList<>();

  private Polynomials(int states, int capacity) {
    this.states = states;
    this.capacity = capacity;
  }

  /** The nonlinear terms up to this degree that are zero in all of one loop's states. */
  static List<Formula> zeros(List<Formula> variables, List<State> all, int degree) {
    if (all.size() <= SPARE_STATES) {
      return List.of();
    }
    List<Integer> free = AffineHull.of(variables, all).independent();
    long monomials = 1;
    for (int i = 1; i <= degree && monomials < MAX_MONOMIALS; i++) {
      monomials = monomials * (free.size() + i) / i;
    }
    int capacity = (int) Math.min(monomials, Math.min(MAX_MONOMIALS, all.size() - SPARE_STATES));
    List<State> chosen =
        new Dice(List.of()).shuffled(all).subList(0, Math.min(all.size(), capacity * 3 / 2 + 30));
    List<Monomial> linear = new ArrayList<>();
    for (int index : free) {
      long[] values =
          chosen.stream()
              .mapToLong(s -> s.values().get(index).mod(BIG_PRIME).longValue())
              .toArray();
      linear.add(new Monomial(variables.get(index), linear.size(), values));
    }
    Polynomials search = new Polynomials(chosen.size(), capacity);
    search.explore(linear, degree);
    return search.found.stream()
        .filter(zero -> degree(zero) > 1 && zero.variables().size() > 1)
        .filter(
            zero ->
                all.stream()
                    .allMatch(s -> new Valuation(variables, s.values()).value(zero).signum() == 0))
        .limit(MAX_FOUND)
        .toList();
  }

  private void explore(List<Monomial> variables, int maxDegree) {
    long[] ones = new long[states];
    Arrays.fill(ones, 1);
    List<Monomial> level = List.of(new Monomial(number(1), 0, ones));
    for (int degree = 0; degree <= maxDegree; degree++) {
      List<Monomial> higher = new ArrayList<>();
      for (Monomial monomial : level) {
        if (basis.size() == capacity) {
          return;
        }
        if (!isMultiple(monomial.term()) && isIndependent(monomial) && degree < maxDegree) {
          for (Monomial variable : variables.subList(monomial.lastVariable(), variables.size())) {
            long[] values = new long[states];
            Arrays.setAll(values, i -> monomial.values()[i] * variable.values()[i] % PRIME);
            higher.add(
                new Monomial(
                    times(monomial.term(), variable.term()), variable.lastVariable(), values));
          }
        }
      }
      level = higher;
    }
  }

  private boolean isMultiple(Formula monomial) {
    return leading.stream()
        .anyMatch(
            lead -> {
              List<Formula> rest = new ArrayList<>(multiplicands(monomial));
              return multiplicands(lead).stream().allMatch(rest::remove);
            });
  }

  private boolean isIndependent(Monomial monomial) {
    long[] entries = Arrays.copyOf(monomial.values(), states + basis.size() + 1);
    entries[entries.length - 1] = 1;
    for (Row row : rows) {
      long factor = PRIME - entries[row.pivot()];
      long[] other = row.entries();
      for (int i = row.pivot(); factor != PRIME && i < other.length; i++) {
        entries[i] = reduce(entries[i] + factor * other[i]);
      }
    }
    int pivot = 0;
    while (pivot < states && entries[pivot] == 0) {
      pivot++;
    }
    if (pivot == states) {
      leading.add(monomial.term());
      recover(monomial.term(), entries);
      return false;
    }
    long inverse = BigInteger.valueOf(entries[pivot]).modInverse(BIG_PRIME).longValue();
    Arrays.setAll(entries, i -> reduce(entries[i] * inverse));
    rows.add(new Row(pivot, entries));
    basis.add(monomial.term());
    return true;
  }

  /** The remainder by the prime, which is one less than a power of two. */
  private static long reduce(long number) {
    long folded = (number & PRIME) + (number >>> 31);
    folded = (folded & PRIME) + (folded >>> 31);
    return folded >= PRIME ? folded - PRIME : folded;
  }

  private void recover(Formula lead, long[] entries) {
    Formula polynomial = lead;
    BigInteger scale = BigInteger.ONE;
    for (int i = 0; i < basis.size(); i++) {
      // Euclid's algorithm, stopped halfway, gives the fraction with this residue.
      long[] before = {PRIME, 0};
      long[] fraction = {entries[states + i], 1};
      while (fraction[0] > MAX_FRACTION) {
        long times = before[0] / fraction[0];
        long[] next = {before[0] - times * fraction[0], before[1] - times * fraction[1]};
        before = fraction;
        fraction = next;
      }
      if (Math.abs(fraction[1]) > MAX_FRACTION || polynomial.monomials().size() > MAX_TERMS) {
        return;
      }
      BigInteger denominator = BigInteger.valueOf(fraction[1]);
      polynomial =
          new Sum()
              .add(denominator, polynomial)
              .add(scale.multiply(BigInteger.valueOf(fraction[0])), basis.get(i))
              .build();
      scale = scale.multiply(denominator);
    }
    BigInteger common = content(polynomial).gcd(polynomial.offset());
    found.add(plus(scaledDown(polynomial, common), number(polynomial.offset().divide(common))));
  }
}
