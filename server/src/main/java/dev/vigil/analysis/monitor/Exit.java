package dev.vigil.analysis.monitor;

import dev.vigil.ir.Span;
import dev.vigil.ir.Type;
import dev.vigil.smt.Ranges;
import dev.vigil.smt.Term;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A state in which the function returns, or lets an exception out. */
record Exit(
    State state,
    Span span,
    Type resultType,
    @Nullable Term result,
    Type.@Nullable Instance thrown) {
  Ranges resultRange() {
    return result == null ? Ranges.ALL : state.facts.rangeOf(result);
  }

  boolean isFailure() {
    return thrown != null || (result != null && Results.isFailure(resultType, resultRange()));
  }

  /** Whether a caller can tell this exit from the other, by the result or by an out-parameter. */
  boolean standsOutFrom(Exit other) {
    return !resultRange().overlaps(other.resultRange())
        || state.memory.cells().stream().anyMatch(cell -> signals(cell, other.state));
  }

  /** The objects that the result and the caller's own objects lead to. */
  Set<Term> reachableByCaller() {
    Set<Term> reached = new HashSet<>();
    if (result != null) {
      Regions.forEachCarried(result, reached::add);
    }
    for (int known = -1; known != reached.size(); ) {
      known = reached.size();
      for (Memory.Cell cell : state.memory.cells()) {
        Term object = cell.address().base();
        if (cell.stored() && (Regions.isVisible(object) || reached.contains(object))) {
          Regions.forEachCarried(cell.value(), reached::add);
        }
      }
    }
    return reached;
  }

  private boolean signals(Memory.Cell cell, State other) {
    if (!cell.stored() || cell.address().op() != Term.Op.INPUT) {
      return false;
    }
    Memory.Cell theirs = other.memory.at(cell.address());
    if (theirs == null || !theirs.stored()) {
      return cell.value().bits() == 64;
    }
    return !state.facts.rangeOf(cell.value()).overlaps(other.facts.rangeOf(theirs.value()));
  }
}
