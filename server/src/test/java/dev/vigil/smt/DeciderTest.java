package dev.vigil.smt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.smt.Term.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A longer run: {@code -Dvigil.seeds=2000000}. */
class DeciderTest {
  private static final int SEEDS = Integer.getInteger("vigil.seeds", 20_000);
  private static final int[] WIDTHS = {4, 8, 31, 32, 64};
  private static final List<Op> ARITHMETIC =
      List.of(Op.values()).stream()
          .filter(op -> op.compareTo(Op.ADD) >= 0 && op.compareTo(Op.EQUAL) < 0)
          .toList();

  @Test
  void neverRefutesWhatHasASolution() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Circuit circuit = new Circuit(new Maker(seed).conditions(true));
      assertThat(Refutation.refutes(circuit, circuit.roots)).as("seed %d", seed).isFalse();
    }
  }

  @Test
  void findsMostSolutionsAndOnlyRightOnes() {
    int found = 0;
    for (int seed = 0; seed < SEEDS / 10; seed++) {
      List<Term> conditions = new Maker(seed).conditions(true);
      try (Decider decider = new Decider(1)) {
        Model model = decider.decide(conditions, false).model();
        if (model != null) {
          assertThat(conditions).as("seed %d", seed).allMatch(model::satisfies);
          found++;
        }
      }
    }
    assertThat(found).isGreaterThan(SEEDS / 20);
  }

  @Test
  void z3FindsNoSolutionOfWhatIsRefuted() {
    int refuted = 0;
    try (Solver solver = new Solver(200_000)) {
      for (int seed = 0; seed < SEEDS / 100; seed++) {
        List<Term> conditions = new Maker(seed).conditions(false);
        Circuit circuit = new Circuit(conditions);
        if (circuit.gates() < 5000 && Refutation.refutes(circuit, circuit.roots)) {
          assertThat(solver.check(conditions))
              .as("seed %d", seed)
              .isNotEqualTo(Solver.Answer.SATISFIABLE);
          refuted++;
        }
      }
    }
    assertThat(refuted).isGreaterThan(SEEDS / 1000);
  }

  @Test
  void provesAnIndexInRangeOnlyIfTheSumCannotWrap() {
    Term offset = Term.numbered(Op.SYMBOL, 0, 32);
    Term count = Term.numbered(Op.SYMBOL, 1, 32);
    Term length = Term.numbered(Op.SYMBOL, 2, 32);
    Term i = Term.numbered(Op.SYMBOL, 3, 32);
    Term zero = Term.constant(0, 32);
    List<Term> beyond =
        List.of(
            atMost(zero, offset),
            atMost(zero, length),
            atMost(zero, i),
            Terms.apply(Op.SIGNED_LESS, i, count),
            atMost(length, Terms.add(offset, i)));
    List<Term> careful = new ArrayList<>(beyond);
    careful.add(atMost(count, Terms.apply(Op.SUBTRACT, length, offset)));
    List<Term> careless = new ArrayList<>(beyond);
    careless.add(atMost(Terms.add(offset, count), length));
    try (Decider decider = new Decider(1)) {
      assertThat(decider.decide(careful, false).isImpossible()).isTrue();
      assertThat(decider.decide(careless, false).model()).isNotNull();
    }
  }

  private static Term atMost(Term left, Term right) {
    return Terms.not(Terms.apply(Op.SIGNED_LESS, right, left));
  }

  /** Terms of one width mostly, over a few unknowns whose planted values lie near the edges. */
  private static final class Maker {
    private final Random random;
    private final int width;
    private final Map<Term, Term> planted = new HashMap<>();
    private final List<Term> made = new ArrayList<>();

    Maker(int seed) {
      random = new Random(seed * 0x9E3779B97F4A7C15L);
      width = WIDTHS[random.nextInt(WIDTHS.length)];
    }

    List<Term> conditions(boolean solvable) {
      List<Term> all =
          IntStream.range(0, 2 + random.nextInt(14)).mapToObj(i -> condition(i % 3)).toList();
      Model model = new Model(planted);
      return all.stream()
          .filter(each -> !each.isConstant() && model.valueOf(each).isConstant())
          .map(each -> !solvable || model.satisfies(each) ? each : Terms.not(each))
          .toList();
    }

    private Term condition(int depth) {
      Term left = number(width, depth);
      Term atom =
          switch (random.nextInt(depth == 0 ? 4 : 7)) {
            case 0 -> Terms.equal(left, number(width, depth));
            case 1 -> Terms.apply(Op.UNSIGNED_LESS, left, number(width, depth));
            case 4, 5 -> Terms.apply(Op.AND, condition(depth - 1), condition(depth - 1));
            case 6 -> Bits.extract(left, random.nextInt(2), 1);
            default -> Terms.apply(Op.SIGNED_LESS, left, number(width, depth));
          };
      return random.nextBoolean() ? atom : Terms.not(atom);
    }

    private Term number(int bits, int depth) {
      if (bits == width && !made.isEmpty() && random.nextInt(5) == 0) {
        return made.get(random.nextInt(made.size()));
      }
      Term term =
          switch (random.nextInt(depth == 0 ? 3 : 11)) {
            case 0 -> edge(bits);
            case 1, 2 -> unknown(bits);
            case 3, 4 -> Terms.add(number(bits, depth - 1), number(bits, depth - 1));
            case 5 -> Terms.apply(Op.SUBTRACT, number(bits, depth - 1), number(bits, depth - 1));
            case 6 ->
                Terms.select(
                    condition(depth - 1), number(bits, depth - 1), number(bits, depth - 1));
            case 7 ->
                Terms.resize(
                    random.nextInt(4) == 0
                        ? condition(depth - 1)
                        : number(WIDTHS[random.nextInt(WIDTHS.length)], depth - 1),
                    bits,
                    random.nextBoolean());
            default ->
                Terms.apply(
                    ARITHMETIC.get(random.nextInt(ARITHMETIC.size())),
                    number(bits, depth - 1),
                    random.nextBoolean()
                        ? Term.constant(random.nextInt(9) - 2, bits)
                        : number(bits, depth - 1));
          };
      if (bits == width) {
        made.add(term);
      }
      return term;
    }

    private Term unknown(int bits) {
      Term unknown = Term.numbered(Op.SYMBOL, random.nextInt(3), bits);
      planted.computeIfAbsent(unknown, _ -> edge(bits));
      return unknown;
    }

    private Term edge(int bits) {
      long[] edges = {0, 0, 0, 4, 1L << (bits - 1), 1L << (bits - 2)};
      return Term.constant(edges[random.nextInt(edges.length)] + random.nextInt(5) - 2, bits);
    }
  }
}
