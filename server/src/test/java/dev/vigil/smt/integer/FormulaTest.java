package dev.vigil.smt.integer;

import static dev.vigil.smt.integer.Integers.choice;
import static dev.vigil.smt.integer.Integers.minus;
import static dev.vigil.smt.integer.Integers.modulo;
import static dev.vigil.smt.integer.Integers.number;
import static dev.vigil.smt.integer.Integers.plus;
import static dev.vigil.smt.integer.Integers.quotient;
import static dev.vigil.smt.integer.Integers.times;
import static dev.vigil.smt.integer.Integers.wrap;
import static dev.vigil.smt.integer.Logic.and;
import static dev.vigil.smt.integer.Logic.atMost;
import static dev.vigil.smt.integer.Logic.equal;
import static dev.vigil.smt.integer.Logic.less;
import static dev.vigil.smt.integer.Logic.not;
import static dev.vigil.smt.integer.Logic.or;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.ir.Type;
import dev.vigil.smt.Solver.Answer;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Random expressions keep their value in normal form, through substitution, printing and Z3. */
class FormulaTest {
  private static final List<Formula> VARIABLES =
      List.of(
          Formula.variable("x", 0, Interval.ALL),
          Formula.variable("y", 1, Interval.of(new Type.Int(8, true))),
          Formula.variable("b", 2, Interval.BIT));

  /** A formula, and the value that plain arithmetic gives it. */
  private record Sample(Formula formula, long value) {}

  private final Random random = new Random(1);
  private final long[] values = new long[VARIABLES.size()];

  private Sample term(int depth) {
    if (depth == 0) {
      int index = random.nextInt(values.length + 1);
      long constant = random.nextInt(-5, 6);
      return index < values.length
          ? new Sample(VARIABLES.get(index), values[index])
          : new Sample(number(constant), constant);
    }
    Sample a = term(depth - 1);
    Sample b = term(random.nextInt(depth));
    int by = List.of(1, 2, 3, 4, 256, -2).get(random.nextInt(6));
    long remainder = Math.floorMod(a.value(), Math.abs(by));
    return switch (random.nextInt(7)) {
      case 0 -> new Sample(plus(a.formula(), b.formula()), a.value() + b.value());
      case 1 -> new Sample(minus(a.formula(), b.formula()), a.value() - b.value());
      case 2 -> new Sample(times(a.formula(), b.formula()), a.value() * b.value());
      case 3 -> new Sample(modulo(a.formula(), number(by)), remainder);
      case 4 -> new Sample(quotient(a.formula(), number(by)), (a.value() - remainder) / by);
      case 5 -> new Sample(wrap(a.formula(), new Type.Int(8, true)), (byte) a.value());
      default -> {
        Sample test = condition(depth - 1);
        yield new Sample(
            choice(test.formula(), a.formula(), b.formula()),
            test.value() != 0 ? a.value() : b.value());
      }
    };
  }

  private Sample condition(int depth) {
    int kind = random.nextInt(depth == 0 ? 3 : 6);
    Sample a = kind < 3 ? term(depth) : condition(depth - 1);
    Sample b = kind < 3 ? term(random.nextInt(depth + 1)) : condition(depth - 1);
    return switch (kind) {
      case 0 -> new Sample(less(a.formula(), b.formula()), a.value() < b.value() ? 1 : 0);
      case 1 -> new Sample(atMost(a.formula(), b.formula()), a.value() <= b.value() ? 1 : 0);
      case 2 -> new Sample(equal(a.formula(), b.formula()), a.value() == b.value() ? 1 : 0);
      case 3 -> new Sample(and(a.formula(), b.formula()), a.value() & b.value());
      case 4 -> new Sample(or(a.formula(), b.formula()), a.value() | b.value());
      default -> new Sample(not(a.formula()), 1 - a.value());
    };
  }

  private List<BigInteger> chooseValues() {
    values[0] = random.nextInt(-6, 7);
    values[1] = random.nextBoolean() ? random.nextInt(-3, 4) : random.nextInt(-128, 128);
    values[2] = random.nextInt(2);
    return Arrays.stream(values).mapToObj(BigInteger::valueOf).toList();
  }

  @Test
  void normalFormsKeepTheirValue() {
    TermReader reader = new TermReader();
    VARIABLES.forEach(reader::declare);
    for (int i = 0; i < 5000; i++) {
      List<BigInteger> point = chooseValues();
      Sample sample = condition(random.nextInt(4));
      Formula formula = sample.formula();
      Formula reread =
          reader.condition(SExpression.parse(SmtLib.print(formula, Formula::isBit)).getFirst());
      Formula substituted =
          Substitution.of(VARIABLES, point.stream().map(Integers::number).toList()).apply(formula);
      for (Formula same : List.of(formula, reread, substituted)) {
        assertThat(new Valuation(VARIABLES, point).holds(same))
            .as("%s at %s", same, point)
            .isEqualTo(sample.value() != 0);
      }
    }
  }

  @Test
  void z3AgreesWithEvaluation() {
    for (int round = 0; round < 10; round++) {
      try (IntegerSolver solver = new IntegerSolver(Allowance.ofTime(Duration.ofMinutes(1), 0))) {
        for (int i = 0; i < 30; i++) {
          List<BigInteger> point = chooseValues();
          Sample sample = term(3);
          List<Formula> fixed =
              IntStream.range(0, point.size())
                  .mapToObj(at -> equal(VARIABLES.get(at), number(point.get(at))))
                  .toList();
          assertThat(solver.check(fixed)).isEqualTo(Answer.SATISFIABLE);
          assertThat(solver.values(List.of(sample.formula())))
              .containsExactly(BigInteger.valueOf(sample.value()));
        }
      }
    }
  }
}
