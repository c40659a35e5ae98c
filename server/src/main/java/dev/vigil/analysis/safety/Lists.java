package dev.vigil.analysis.safety;

import dev.vigil.ir.Type;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.spec.SpecExpr;
import dev.vigil.symbolic.Demand;
import dev.vigil.symbolic.Execution;
import dev.vigil.symbolic.Logic;
import dev.vigil.symbolic.Loop;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sums up what a loop asks of each node that it walks over as "this is a list". */
final class Lists {
  private final Map<Term, Requirement> chains = new HashMap<>();
  private final Map<Term, Requirement> blocks = new HashMap<>();

  Lists(Execution execution, Naming naming, List<Precondition> preconditions) {
    for (Loop loop : execution.loops) {
      for (Loop.Cursor cursor : loop.cursors()) {
        Term step =
            cursor.next().op() == Op.SELECT ? Logic.otherwise(cursor.next()) : cursor.next();
        if (step.op() == Op.CELL
            && step.left().base().equals(cursor.symbol())
            && cursor.start().op().isUninterpreted()
            && stopsAtNull(cursor, preconditions)
            && naming.of(step).expression()
                instanceof
                SpecExpr.Field(SpecExpr.Deref(SpecExpr.Bound(String name)), String member)) {
          var _ = naming.takeInformality();
          SpecExpr list =
              new SpecExpr.Builtin(
                  SpecExpr.Kind.LIST,
                  naming.pointer(cursor.start(), Type.VOID),
                  new SpecExpr.Bound(member));
          Requirement chain = new Requirement(list, "", !naming.takeInformality());
          for (Term node : List.of(cursor.start(), cursor.symbol())) {
            chains.put(node, chain);
            blocks.put(
                node,
                Requirement.informal("each node that " + name + " walks over is a heap block"));
          }
        }
      }
    }
  }

  /** Null if the precondition is not about a node of a list. */
  @Nullable Requirement covering(Precondition precondition) {
    Demand demand = precondition.demand();
    if (demand == null
        || !demand.offset().isConstant()
        || !isUnlessNull(precondition, demand.base())) {
      return null;
    }
    return (demand.kind() == Demand.Kind.FREE ? blocks : chains).get(demand.base());
  }

  private static boolean stopsAtNull(Loop.Cursor cursor, List<Precondition> preconditions) {
    return preconditions.stream()
        .filter(
            precondition ->
                precondition.demand() != null
                    && precondition.demand().base().equals(cursor.symbol()))
        .allMatch(precondition -> isUnlessNull(precondition, cursor.symbol()));
  }

  private static boolean isUnlessNull(Precondition precondition, Term node) {
    return precondition.premises().contains(Logic.isNonZero(node));
  }
}
