package dev.vigil.analysis.monitor;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Type;
import dev.vigil.smt.Term;
import java.util.List;

/** What the code shows its author to believe of a pointer, though no test has established it. */
final class Beliefs {
  private Beliefs() {}

  /** A pointer that has been followed is valid. */
  static void noteUse(State state, Term pointer) {
    Term object = pointer.base();
    if (state.memory.cells().stream().anyMatch(cell -> cell.address().base().equals(object))
        || state.instances.stream().anyMatch(instance -> instance.monitor().scope == Monitor.Scope.ADDRESS && Regions.passesThrough(instance.region(), object))) {
      assumeValid(state, pointer);
    }
  }

  /**
   * Where some paths set a pointer to null, a test of it asks which path was taken: on the others it
   * is not null, if it was followed or merely copied from memory.
   */
  static void beforeNullTest(Expr condition, List<State> states, Evaluator evaluator) {
    if (states.size() < 2 || !(condition instanceof Expr.Binary(_, Expr pointer, Expr.Constant(long value, Type.Pointer _), _)) || value != 0) {
      return;
    }
    if (states.stream().anyMatch(state -> evaluator.value(state, pointer).isConstant())) {
      for (State state : states) {
        Term tested = evaluator.value(state, pointer);
        if (tested.op() == Term.Op.CELL) {
          assumeValid(state, tested);
        } else if (!tested.isConstant()) {
          noteUse(state, tested);
        }
      }
    }
  }

  private static void assumeValid(State state, Term pointer) {
    if (state.facts.restrict(pointer, Results.VALID_POINTER) != null) {
      state.restrict(pointer, Results.VALID_POINTER);
    }
  }
}
