package dev.vigil.analysis.monitor;

import dev.vigil.smt.Term;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Drops what a state knows of objects that are done with. Each join would go over it all. */
final class Garbage {
  private static final int MAX_INSTANCES = 24;
  private static final int MAX_CELLS = 96;
  private static final long FRESH = Term.maskOf(Term.Op.FRESH);

  private Garbage() {}

  static void collect(State state) {
    if (state.instances.size() > MAX_INSTANCES) {
      dropInstances(state);
    }
    if (state.memory.cells().size() > MAX_CELLS) {
      dropCells(state);
    }
  }

  /** Drops the objects that are done with, and that neither this function nor a caller can name. */
  private static void dropInstances(State state) {
    Set<Term> named = new HashSet<>();
    for (Term value : state.registers) {
      if (value != null) {
        named.add(Regions.root(value));
      }
    }
    for (Memory.Cell cell : state.memory.cells()) {
      if (cell.stored() && Regions.root(cell.address()).op() != Term.Op.FRESH) {
        named.add(Regions.root(cell.value()));
      }
    }
    state.instances =
        state.instances.stream()
            .filter(
                instance ->
                    instance.monitor().scope != Monitor.Scope.OBJECT
                        || instance.isUnfinished()
                        || Regions.isVisible(instance.region())
                        || named.contains(Regions.root(instance.region())))
            .toList();
  }

  /** Drops the cells of new objects that nothing leads to. */
  private static void dropCells(State state) {
    Deque<Term> work = new ArrayDeque<>();
    for (Term value : state.registers) {
      addObjects(value == null ? Term.FALSE : value, work);
    }
    addObjects(state.thrown == null ? Term.FALSE : state.thrown, work);
    state.instances.stream()
        .filter(Instance::isUnfinished)
        .forEach(instance -> addObjects(instance.region(), work));
    Map<Term, List<Term>> contents = new HashMap<>();
    for (Memory.Cell cell : state.memory.cells()) {
      Term root = Regions.root(cell.address());
      if (root.op() == Term.Op.FRESH) {
        contents.computeIfAbsent(root, _ -> new ArrayList<>()).add(cell.value());
      } else {
        addObjects(cell.value(), work);
      }
    }
    while (!work.isEmpty()) {
      List<Term> values = contents.remove(work.pop());
      if (values != null) {
        values.forEach(value -> addObjects(value, work));
      }
    }
    if (!contents.isEmpty()) {
      state.memory =
          state.memory.without(cell -> contents.containsKey(Regions.root(cell.address())));
    }
  }

  private static void addObjects(Term value, Deque<Term> objects) {
    if (value.op() == Term.Op.FRESH) {
      objects.add(value);
    } else if (value.usesAny(FRESH)) {
      value.operands().forEach(operand -> addObjects(operand, objects));
    }
  }
}
