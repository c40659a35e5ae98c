package dev.vigil.analysis.safety;

import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.symbolic.Execution;
import dev.vigil.symbolic.Fault;
import dev.vigil.symbolic.Logic;
import dev.vigil.symbolic.Obligation;
import dev.vigil.symbolic.Unknown;
import dev.vigil.symbolic.Unknowns;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Code that compares an input with several constants, and has nothing for the other values, knows
 * that there are none. That is plain for classes, for named objects such as an enum's, and for
 * numbers if there are many or only its own file can call the function.
 */
final class Cases {
  private static final int MAX_SIZE = 20_000;
  private static final int MANY = 4;

  private final Execution execution;

  Cases(Execution execution) {
    this.execution = execution;
  }

  /** That each such input, as far as it chooses the value at fault, is one of its constants. */
  Term covered(Obligation obligation) {
    Term condition = obligation.condition();
    if (condition.size() > MAX_SIZE
        || obligation.fault() == Fault.CAST
        || obligation.fault() == Fault.ASSERTION
        || obligation.fault() == Fault.POSTCONDITION) {
      return Term.TRUE;
    }
    Map<Term, Set<Term>> tests = new LinkedHashMap<>();
    addTests(condition, tests, Collections.newSetFromMap(new IdentityHashMap<>()));
    return Logic.all(
        tests.values().stream()
            .map(this::telling)
            .filter(cases -> cases.size() > 1)
            .map(cases -> cases.stream().reduce(Term.FALSE, Logic::or))
            .toList());
  }

  private List<Term> telling(Set<Term> cases) {
    boolean numbersTell =
        execution.isPrivate || cases.stream().filter(Cases::isOfNumber).count() >= MANY;
    return cases.stream().filter(test -> numbersTell || !isOfNumber(test)).toList();
  }

  private static boolean isOfNumber(Term test) {
    return test.op() == Op.EQUAL && test.operands().stream().anyMatch(Term::isConstant);
  }

  private void addTests(Term term, Map<Term, Set<Term>> tests, Set<Term> seen) {
    if (term.op() == Op.APPLY && term.name().startsWith(Unknowns.INSTANCE_OF)) {
      tests
          .computeIfAbsent(term.left(), _ -> new LinkedHashSet<>())
          .add(Logic.and(Logic.isNonZero(term.left()), term));
    }
    if (term.op().isUninterpreted() || !seen.add(term)) {
      return;
    }
    for (int side = 0; side < 2 && term.op() == Op.EQUAL; side++) {
      Term subject = term.operands().get(side);
      Term constant = term.operands().get(1 - side);
      if ((constant.op() == Op.GLOBAL || constant.isConstant())
          && execution.unknowns.has(subject, Unknown.Source::isInput)) {
        tests.computeIfAbsent(subject, _ -> new LinkedHashSet<>()).add(term);
      }
    }
    term.operands().forEach(operand -> addTests(operand, tests, seen));
  }
}
