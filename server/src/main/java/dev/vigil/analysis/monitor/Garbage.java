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
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Drops what a state knows of objects that are done with. Each join would go over it all. */
final class Garbage {
  private static final int MAX_INSTANCES = 24;

  /** Even a dead cell can tell two states apart, so a function of ordinary size keeps them all. */
  private static final int MAX_CELLS = 256;

  private static final long MADE_UP = Term.maskOf(Term.Op.FRESH) | Term.maskOf(Term.Op.SYMBOL);

  private Garbage() {}

  static void collect(State state) {
    if (state.instances.size() > MAX_INSTANCES) {
      dropInstances(state);
    }
    if (state.memory.cells().size() > MAX_CELLS) {
      dropCells(state);
    }
  }

  /** Stops following what is stored in the objects that the function has made. */
  static void dropOwnObjects(State state, Escapes escapes) {
    Predicate<Memory.Cell> isOwn =
        cell ->
            Regions.root(cell.address()).op() == Term.Op.FRESH
                && !cell.address().equals(Escapes.wrappedBy(cell.address().base()));
    state.memory.cells().stream()
        .filter(cell -> cell.stored() && isOwn.test(cell))
        .forEach(cell -> escapes.escape(state, cell.value()));
    state.memory = state.memory.without(isOwn);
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

  /** Drops the cells whose addresses are made of a value that nothing holds any more. */
  private static void dropCells(State state) {
    Deque<Term> work = new ArrayDeque<>();
    for (Term value : state.registers) {
      addMadeUp(value == null ? Term.FALSE : value, work);
    }
    addMadeUp(state.thrown == null ? Term.FALSE : state.thrown, work);
    state.instances.stream()
        .filter(Instance::isUnfinished)
        .forEach(instance -> addMadeUp(instance.region(), work));
    Map<Term, List<Term>> contents = new HashMap<>();
    for (Memory.Cell cell : state.memory.cells()) {
      Term key = latestIn(cell.address());
      if (key != null) {
        contents.computeIfAbsent(key, _ -> new ArrayList<>()).add(cell.value());
      } else {
        addMadeUp(cell.value(), work);
      }
    }
    while (!work.isEmpty()) {
      List<Term> values = contents.remove(work.pop());
      if (values != null) {
        values.forEach(value -> addMadeUp(value, work));
      }
    }
    if (!contents.isEmpty()) {
      state.memory = state.memory.without(cell -> contents.containsKey(latestIn(cell.address())));
    }
  }

  private static void addMadeUp(Term value, Deque<Term> found) {
    if (value.usesAny(MADE_UP) && value.operands().isEmpty()) {
      found.add(value);
    } else if (value.usesAny(MADE_UP)) {
      for (int i = 0; i < value.operands().size(); i++) {
        addMadeUp(value.operands().get(i), found);
      }
    }
  }

  /** The last of the values in a term that were made up in this function, if there is one. */
  private static @Nullable Term latestIn(Term term) {
    if (!term.usesAny(MADE_UP)) {
      return null;
    }
    Term latest = term.operands().isEmpty() ? term : null;
    for (int i = 0; i < term.operands().size(); i++) {
      Term inner = latestIn(term.operands().get(i));
      latest = latest == null || (inner != null && inner.value() > latest.value()) ? inner : latest;
    }
    return latest;
  }
}
