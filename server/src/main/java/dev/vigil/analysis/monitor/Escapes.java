package dev.vigil.analysis.monitor;

import dev.vigil.analysis.monitor.Memory.Cell;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Follows which objects have been handed to code or memory that the analysis does not follow. */
final class Escapes {
  /** The member through which a wrapper leads to what it wraps. */
  static final String WRAPPED = "\\wrapped";

  /** These two are as in {@link Summary}. */
  final Set<Term> escaped = new LinkedHashSet<>();

  final Set<Term> lent = new LinkedHashSet<>();

  /** The function's own objects, with the time at which some path last handed each on. */
  private final Map<Term, Integer> handedOn = new LinkedHashMap<>();

  private int time;

  /** For an object, the one that takes it along when it is closed. */
  final Map<Term, Term> owners = new HashMap<>();

  private final Set<Term> exposed = new HashSet<>();

  /** Notes that a pointer was stored: unknown code may now find a local through it. */
  void noteStored(Term value) {
    Regions.forEachCarried(
        value,
        carried -> {
          if (carried.op() == Op.LOCAL) {
            exposed.add(carried);
          }
        });
  }

  int now() {
    return ++time;
  }

  List<Term> handedOnSince(int start) {
    return handedOn.entrySet().stream()
        .filter(it -> it.getValue() >= start)
        .map(Map.Entry::getKey)
        .toList();
  }

  boolean isExposed(Term object) {
    return exposed.contains(object);
  }

  /**
   * Gives a value to unknown code. It is still followed, as later code may show that it was not
   * kept.
   */
  void lend(State state, Term value, CallSite site) {
    Term object = unwrapped(state, value.bits() == 64 ? value.base() : value);
    if (object.op() == Op.INPUT) {
      lent.add(object);
    } else if (object.op() == Op.FRESH) {
      state.addLent(Set.of(object, Term.named(Op.APPLY, site.name(), 64, List.of(object))));
      exposed.add(object);
      handedOn.put(object, time);
    } else {
      escape(state, value);
      return;
    }
    shareContents(state, value);
  }

  /** Hands a value, and all that it leads to, to code or memory that is not followed. */
  void escape(State state, Term value) {
    Regions.forEachCarried(value, object -> escapeObject(state, object, new HashSet<>()));
  }

  /** Tells callers that an argument, or with a cell all that it leads to, is no longer followed. */
  void noteEscape(Term value) {
    Regions.forEachCarried(
        value,
        object -> {
          if (Regions.root(object).op() == Op.INPUT) {
            escaped.add(object.op() == Op.INPUT ? object : Term.cell(Regions.root(object), 64));
          }
        });
  }

  /** Hands on what is stored in an object, as a copy of it does, but not the object. */
  void shareContents(State state, Term pointer) {
    noteEscape(Term.cell(pointer, 64));
    // A wrapper and what it wraps are one object.
    Set<Term> kept = new HashSet<>(List.of(pointer.base(), unwrapped(state, pointer.base())));
    escapeContents(state, pointer.base(), kept);
    Term inner = unwrapped(state, pointer.base());
    if (!inner.equals(pointer.base())) {
      escapeContents(state, inner, kept);
    }
  }

  /** A callee that frees deep inside its argument may have walked further than it was followed. */
  void noteDisposal(State state, Term region) {
    if (region.op() == Op.CELL) {
      noteEscape(region);
    }
    // A pointer out of the function's own tables may be any that it has put in them.
    Op root = Regions.root(region).op();
    if (region.op() == Op.CELL && root == Op.FRESH) {
      for (Cell cell : state.memory.cells()) {
        if (cell.stored() && cell.address().base().op() == Op.FRESH && isSameKind(cell, region)) {
          escape(state, cell.value());
        }
      }
    }
  }

  private static boolean isSameKind(Cell cell, Term loaded) {
    return cell.value().op() == Op.FRESH && cell.value().bits() == loaded.bits();
  }

  private void escapeObject(State state, Term object, Set<Term> seen) {
    if (!seen.add(object)) {
      return;
    }
    if (object.op() == Op.LOCAL || object.op() == Op.FRESH) {
      exposed.add(object);
      handedOn.put(object, time);
    }
    noteEscape(object);
    for (Instance instance : state.instances) {
      if (instance.region().equals(object)
          && instance.monitor().owns()
          && instance.isUnfinished()) {
        state.remove(instance);
      }
    }
    escapeContents(state, object, seen);
  }

  private void escapeContents(State state, Term object, Set<Term> seen) {
    // What is stored in a caller's object reaches the caller as a write.
    boolean own = object.op() == Op.LOCAL || object.op() == Op.FRESH;
    if (!own
        && (object.bits() < 64 || Regions.root(object).op() != Op.INPUT || !state.ownsAnything())) {
      return;
    }
    for (Cell cell : state.memory.cells()) {
      if (cell.stored() && cell.address().base().equals(object)) {
        Regions.forEachCarried(cell.value(), inner -> escapeObject(state, inner, seen));
      }
    }
  }

  boolean isOwn(Term object) {
    return (object.op() == Op.LOCAL || object.op() == Op.FRESH) && !exposed.contains(object);
  }

  static Term unwrapped(State state, Term object) {
    Cell inner = state.memory.at(wrappedBy(object));
    return inner == null ? object : inner.value();
  }

  /** Whether the object is new, and holds nothing but what it wraps. */
  static boolean isBareWrapper(State state, Term object) {
    return object.op() == Op.FRESH
        && state.instances.stream().noneMatch(instance -> instance.region().equals(object))
        && state.memory.cells().stream()
            .noneMatch(
                cell ->
                    cell.address().base().equals(object) && !cell.address().name().equals(WRAPPED));
  }

  static Term wrappedBy(Term wrapper) {
    return Term.named(Op.MEMBER, WRAPPED, wrapper.bits(), List.of(wrapper));
  }
}
