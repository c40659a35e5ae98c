package dev.vigil.smt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.smt.Term.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SolverTest {
  private static final int BITS = 16;

  @Test
  void solutionsAndCostsDoNotDependOnTheGarbageCollector() {
    assertThat(solveSeries(System::gc)).isEqualTo(solveSeries(() -> {}));
  }

  private static List<Long> solveSeries(Runnable betweenQueries) {
    Random random = new Random(1);
    List<Term> inputs =
        IntStream.range(0, 6).mapToObj(i -> Term.numbered(Op.INPUT, i, BITS)).toList();
    List<Long> results = new ArrayList<>();
    try (Solver solver = new Solver(1_000_000)) {
      for (int query = 0; query < 30; query++) {
        List<Term> conditions = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
          conditions.add(Terms.apply(Op.SIGNED_LESS, sum(inputs, random), sum(inputs, random)));
        }
        Solver.Answer answer =
            query % 2 == 0 ? solver.check(conditions) : solver.checkLinearly(conditions);
        if (answer == Solver.Answer.SATISFIABLE) {
          inputs.forEach(input -> results.add(solver.valueOf(input).value()));
        }
        results.add(solver.unitsSpent());
        betweenQueries.run();
      }
    }
    return results;
  }

  private static Term sum(List<Term> inputs, Random random) {
    Term first = inputs.get(random.nextInt(inputs.size()));
    Term second = inputs.get(random.nextInt(inputs.size()));
    return Terms.add(Terms.add(first, second), random.nextInt(1000));
  }
}
