package dev.vigil.smt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.ir.Expr.BinaryOp;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** Holds simplification, ranges, guessing and Z3 against plain evaluation, on seeded terms. */
class TermsTest {
  private static final int[] WIDTHS = {8, 32, 64};
  private static final long[] EDGES = {
    0,
    1,
    2,
    -1,
    4,
    127,
    -128,
    255,
    -4095,
    Integer.MAX_VALUE,
    Integer.MIN_VALUE,
    Long.MAX_VALUE,
    Long.MIN_VALUE
  };
  private static final List<BinaryOp> ARITHMETIC =
      List.of(
          BinaryOp.ADD,
          BinaryOp.SUBTRACT,
          BinaryOp.MULTIPLY,
          BinaryOp.AND,
          BinaryOp.OR,
          BinaryOp.XOR);
  private static final List<BinaryOp> COMPARISONS =
      List.of(BinaryOp.values()).stream().filter(BinaryOp::isComparison).toList();

  @Test
  void simplifyingKeepsTheValue() {
    for (int seed = 0; seed < 5000; seed++) {
      Term[] values = values(seed);
      Term symbolic = new Maker(seed, TermsTest::symbol).condition(3);
      assertThat(evaluate(symbolic, values))
          .as("seed %d", seed)
          .isEqualTo(new Maker(seed, i -> values[i]).condition(3));
    }
  }

  @Test
  void factsNeverRuleOutWhatIsTrue() {
    for (int seed = 0; seed < 5000; seed++) {
      Term[] values = values(seed);
      Facts facts = assumeAll(trueConditions(seed, values));
      assertThat(facts).as("seed %d", seed).isNotNull();
      Facts joined = facts.join(assumeAll(trueConditions(seed, values(seed + 1))));
      Term probe = new Maker(-seed, TermsTest::symbol).number(WIDTHS[seed % 3], 2);
      assertThat(facts.rangeOf(probe).contains(evaluate(probe, values).value()))
          .as("seed %d", seed)
          .isTrue();
      assertThat(evaluate(joined.rangeOf(probe).holding(probe), values))
          .as("seed %d", seed)
          .isEqualTo(Term.TRUE);
    }
  }

  @Test
  void comparesTermsThatShareTheirPartsOncePerPart() {
    Term[] squares = {symbol(1), symbol(1), symbol(4)};
    for (int i = 0; i < 3 * 200; i++) {
      squares[i % 3] = Terms.apply(Term.Op.MULTIPLY, squares[i % 3], squares[i % 3]);
    }
    assertThat(squares[0].equals(squares[1])).isTrue();
    assertThat(squares[0].equals(squares[2])).isFalse();
  }

  @Test
  void solverAgreesWithEvaluation() {
    for (int seed = 0; seed < 60; seed++) {
      Term[] values = values(seed);
      try (Solver solver = new Solver(1_000_000)) {
        for (int i = 0; i < values.length; i++) {
          solver.require(Terms.equal(symbol(i), values[i]));
        }
        List<Term> conditions = trueConditions(seed, values);
        assertThat(solver.check()).isEqualTo(Solver.Answer.SATISFIABLE);
        assertThat(conditions).as("seed %d", seed).allMatch(solver::holds);
      }
    }
  }

  @Test
  void guessFindsEasySolutionsAndNoFalseOnes() {
    Term x = symbol(1);
    Term less = Terms.binary(BinaryOp.LESS, true, x, Term.constant(9, 32));
    Term odd = Terms.isNonZero(Terms.binary(BinaryOp.AND, true, x, Term.constant(1, 32)));
    Term endsInZeroes =
        Terms.equal(
            Terms.binary(BinaryOp.AND, true, x, Term.constant(3, 32)), Term.constant(0, 32));
    assertThat(LocalSearch.satisfies(List.of(less, odd))).isTrue();
    assertThat(LocalSearch.satisfies(List.of(less, odd, endsInZeroes))).isFalse();
  }

  private static Facts assumeAll(List<Term> conditions) {
    Facts facts = Facts.NONE;
    for (int i = 0; i < conditions.size() && facts != null; i++) {
      facts = facts.assume(conditions.get(i));
    }
    return facts;
  }

  private static List<Term> trueConditions(int seed, Term[] values) {
    Maker maker = new Maker(seed, TermsTest::symbol);
    List<Term> conditions = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      Term condition = maker.condition(i % 3);
      conditions.add(
          evaluate(condition, values).equals(Term.TRUE) ? condition : Terms.not(condition));
    }
    return conditions;
  }

  /** Two symbols of each width. */
  private static Term symbol(int index) {
    return Term.numbered(Term.Op.SYMBOL, index, WIDTHS[index % 3]);
  }

  private static Term[] values(int seed) {
    Random random = new Random(seed * 31L + 7);
    Term[] values = new Term[6];
    for (int i = 0; i < values.length; i++) {
      values[i] =
          Term.constant(EDGES[random.nextInt(EDGES.length)] + random.nextInt(3) - 1, WIDTHS[i % 3]);
    }
    return values;
  }

  private static Term evaluate(Term term, Term[] values) {
    return Terms.substitute(term, symbol -> values[(int) symbol.value()]);
  }

  /** Makes the same choices for a seed whatever its leaves are. */
  private record Maker(Random random, IntFunction<Term> leaf) {
    Maker(int seed, IntFunction<Term> leaf) {
      this(new Random(seed * 0x9E3779B97F4A7C15L), leaf);
    }

    Term condition(int depth) {
      if (depth > 0 && random.nextInt(4) == 0) {
        return Terms.apply(
            random.nextBoolean() ? Term.Op.AND : Term.Op.OR,
            condition(depth - 1),
            condition(depth - 1));
      }
      int bits = WIDTHS[random.nextInt(3)];
      return Terms.binary(
          pick(COMPARISONS), random.nextBoolean(), number(bits, depth), number(bits, depth / 2));
    }

    Term number(int bits, int depth) {
      return switch (random.nextInt(depth == 0 ? 2 : 7)) {
        case 0 -> Term.constant(EDGES[random.nextInt(EDGES.length)], bits);
        case 1 -> Terms.resize(leaf.apply(random.nextInt(6)), bits, random.nextBoolean());
        case 2 ->
            Terms.resize(number(WIDTHS[random.nextInt(3)], depth - 1), bits, random.nextBoolean());
        case 3 ->
            Terms.select(condition(depth - 1), number(bits, depth - 1), number(bits, depth - 1));
        case 4 -> Terms.resize(condition(depth - 1), bits, false);
        default ->
            Terms.binary(
                pick(ARITHMETIC),
                random.nextBoolean(),
                number(bits, depth - 1),
                number(bits, depth - 1));
      };
    }

    private BinaryOp pick(List<BinaryOp> operators) {
      return operators.get(random.nextInt(operators.size()));
    }
  }
}
