package dev.vigil.analysis.invariant.engine;

import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Sum;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The linear equations that all the states seen so far meet. */
final class AffineHull {
  /** Factors for the variables and then a constant. Only this row has a factor for its subject. */
  @SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
  private record Row(int subject, BigInteger[] factors) {
    BigInteger at(List<BigInteger> values) {
      BigInteger sum = factors[values.size()];
      for (int i = 0; i < values.size(); i++) {
        sum = factors[i].signum() == 0 ? sum : sum.add(factors[i].multiply(values.get(i)));
      }
      return sum;
    }
  }

  private final List<Formula> variables;
  private final List<Row> rows = new ArrayList<>();

  AffineHull(List<Formula> variables, List<BigInteger> first) {
    this.variables = variables;
    for (int i = 0; i < variables.size(); i++) {
      BigInteger[] factors = new BigInteger[variables.size() + 1];
      Arrays.fill(factors, BigInteger.ZERO);
      factors[i] = BigInteger.ONE;
      factors[variables.size()] = first.get(i).negate();
      rows.add(new Row(i, factors));
    }
  }

  static AffineHull of(List<Formula> variables, List<State> states) {
    AffineHull hull = new AffineHull(variables, states.getFirst().values());
    states.forEach(state -> hull.include(state.values()));
    return hull;
  }

  /** Whether that cost an equation. */
  boolean include(List<BigInteger> values) {
    List<BigInteger> errors = new ArrayList<>(rows.size());
    int pivot = -1;
    for (Row row : rows) {
      BigInteger error = row.at(values);
      // The variable that moves least is usually the counter, in which to express the others.
      if (error.signum() != 0
          && (pivot < 0 || error.abs().compareTo(errors.get(pivot).abs()) < 0)) {
        pivot = errors.size();
      }
      errors.add(error);
    }
    if (pivot < 0) {
      return false;
    }
    Row dropped = rows.remove(pivot);
    BigInteger droppedError = errors.remove(pivot);
    for (int i = 0; i < rows.size(); i++) {
      if (errors.get(i).signum() != 0) {
        rows.set(i, combine(rows.get(i), droppedError, dropped, errors.get(i).negate()));
      }
    }
    return true;
  }

  private static Row combine(Row row, BigInteger times, Row other, BigInteger otherTimes) {
    BigInteger[] factors = new BigInteger[row.factors.length];
    BigInteger common = BigInteger.ZERO;
    for (int i = 0; i < factors.length; i++) {
      factors[i] = row.factors[i].multiply(times).add(other.factors[i].multiply(otherTimes));
      common = common.gcd(factors[i]);
    }
    for (int i = 0; i < factors.length; i++) {
      factors[i] = factors[i].divide(common);
    }
    return new Row(row.subject, factors);
  }

  /** The terms that are zero. */
  List<Formula> zeros() {
    List<Formula> zeros = new ArrayList<>();
    for (Row row : rows) {
      Sum sum = new Sum().add(row.factors[variables.size()]);
      for (int i = 0; i < variables.size(); i++) {
        sum.add(row.factors[i], variables.get(i));
      }
      zeros.add(sum.build());
    }
    return zeros;
  }

  /** The positions of variables that determine all the others. */
  List<Integer> independent() {
    List<Integer> free = new ArrayList<>(IntStream.range(0, variables.size()).boxed().toList());
    rows.forEach(row -> free.remove(Integer.valueOf(row.subject)));
    return free;
  }
}
