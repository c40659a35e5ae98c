package dev.vigil.analysis.invariant.engine;

import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Interval;
import dev.vigil.smt.integer.Substitution;
import java.math.BigInteger;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Replaces each product or quotient of variables by a variable of its own. Z3 always decides the
 * result, and what is unsatisfiable then was so before.
 */
final class Relaxation {
  private final Map<Formula, Formula> standIns = new HashMap<>();

  static boolean isLinear(Formula formula) {
    return formula.nodes().stream().noneMatch(Formula::isNonlinear);
  }

  List<Formula> apply(List<Formula> formulas) {
    for (Formula node : Formula.nodes(formulas)) {
      if (node.isNonlinear()) {
        standIns.computeIfAbsent(node, _ -> Formula.variable("*", standIns.size(), range(node)));
      }
    }
    return new Substitution(standIns).apply(formulas);
  }

  private static Interval range(Formula term) {
    boolean isSquare =
        term.op() == Formula.Op.PRODUCT
            && term.parts().stream()
                .allMatch(part -> Collections.frequency(term.parts(), part) % 2 == 0);
    return isSquare ? new Interval(BigInteger.ZERO, null) : Interval.ALL;
  }
}
