package dev.vigil.frontend.c;

import dev.vigil.ir.Instruction;
import dev.vigil.ir.Span;
import dev.vigil.ir.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Ends the lives of locals on each way out of their blocks, if a pointer may outlive them. */
@SuppressWarnings("ReferenceEquality")
final class Lifetimes {
  /** A block, a {@code for} statement or a statement expression. */
  record Extent(List<Variable> own, @Nullable Extent outer) {
    boolean isIn(Extent other) {
      return this == other || (outer != null && outer.isIn(other));
    }
  }

  private final Flow flow;
  private final Set<Variable> exposed = new HashSet<>();
  private Extent current = new Extent(new ArrayList<>(), null);

  Lifetimes(Flow flow) {
    this.flow = flow;
  }

  Extent current() {
    return current;
  }

  void resume(Extent extent) {
    current = extent;
  }

  /** Gives the extent that it is opened in. */
  Extent open() {
    Extent outer = current;
    current = new Extent(new ArrayList<>(), outer);
    return outer;
  }

  /** Those of the function's own block end with the call. */
  void begin(Variable variable) {
    if (current.outer() != null && current.outer().outer() != null) {
      current.own().add(variable);
    }
  }

  void expose(Variable variable) {
    exposed.add(variable);
  }

  /** Whether leaving for that extent may end any. */
  boolean hasAnyInside(@Nullable Extent target) {
    for (Extent left = current; left != null && left != target; left = left.outer()) {
      if (!left.own().isEmpty()) {
        return true;
      }
    }
    return false;
  }

  void leaveFor(Extent target, Supplier<Span> span) {
    for (Extent left = current; left != null && !target.isIn(left); left = left.outer()) {
      for (Variable variable : left.own()) {
        if (exposed.contains(variable) && flow.isReachable()) {
          flow.emit(new Instruction.Expire(variable, span.get()));
        }
      }
    }
  }
}
