package dev.vigil.analysis.monitor;

import dev.vigil.analysis.monitor.Memory.Cell;
import dev.vigil.analysis.monitor.Memory.Doubt;
import dev.vigil.smt.Facts;
import dev.vigil.smt.Ranges;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads and writes memory, and follows who can reach what.
 *
 * <p>Forgetting a cell at each unknown call would break {@code if (p->shared) lock(); f(p); if
 * (p->shared) unlock();}, and trusting it would hide the code behind every repeated test. So a
 * doubted cell keeps its value only while that value tells the states at this point apart. A
 * doubted pointer also keeps it while it leads to a live object, so that a lock keeps its name.
 */
final class Access {
  static final String WRAPPED = "\\wrapped";
  private static final String HELD = "\\held";

  /** The objects that a caller can see and that unknown code may have written, or kept. */
  final Set<Term> clobbered = new LinkedHashSet<>();

  final Set<Term> escaped = new LinkedHashSet<>();
  final Set<Term> lent = new LinkedHashSet<>();

  /** The function's own objects, each time that some path hands one on. */
  final List<Term> handedOn = new ArrayList<>();

  private final Run run;
  private final Set<Term> givenAway = new HashSet<>();
  private final Set<Term> exposed = new HashSet<>();
  private final Map<Term, Boolean> telling = new HashMap<>();
  private List<State> peers = List.of();
  private boolean anyWrapped;

  Access(Run run) {
    this.run = run;
  }

  /** Names the states that are about to run one instruction. */
  void beginStep(List<State> states) {
    peers = states;
    if (!telling.isEmpty()) {
      telling.clear();
    }
  }

  Term read(State state, Term address, int bits, boolean isVolatile) {
    Cell cell = state.memory.at(address);
    Term value = valueOf(state, address, bits, isVolatile);
    if (cell == null
        || cell.doubt() != Doubt.NONE
        || !cell.everywhere()
        || !cell.value().equals(value)) {
      state.memory =
          state.memory.with(new Cell(address, value, cell != null && cell.stored(), Doubt.NONE));
    }
    return value;
  }

  /** What a read would give, without counting as one. */
  Term valueOf(State state, Term address, int bits, boolean isVolatile) {
    Long constant = address.op() == Op.GLOBAL ? run.inputs.constants().get(address.name()) : null;
    if (constant != null) {
      return Term.constant(constant, bits);
    }
    Cell cell = state.memory.at(address);
    if (cell == null) {
      return isVolatile && bits < 64 ? run.unknown(bits) : state.memory.initial(address, bits);
    }
    Term value = cell.value();
    if (value.bits() != bits) {
      return run.unknown(bits);
    }
    if (cell.doubt() == Doubt.NONE && !isVolatile) {
      return value;
    }
    if (isSpent(state, value)) {
      return cell.doubt() == Doubt.WRITTEN || isVolatile ? run.unknown(bits) : value;
    }
    Ranges range = state.facts.rangeOf(value);
    boolean onlyTested = !range.contains(0) && !state.memory.hasTouched(value.base());
    boolean mayLeadSomewhere =
        bits == 64 && !range.isSingle() && !onlyTested && !isListLink(state, cell);
    return mayLeadSomewhere
            || (isWatched(state, value) && !value.base().equals(address.base()))
            || tellsStatesApart(state, cell)
        ? value
        : run.unknown(bits);
  }

  /** The result of a call that may well give what it gave before, or else the one given. */
  Term recall(State state, Term call, Term result) {
    Cell cell = state.memory.at(call);
    if (cell != null && cell.value().bits() == result.bits() && tellsStatesApart(state, cell)) {
      return cell.value();
    }
    state.memory = state.memory.with(new Cell(call, result, false, Doubt.NONE));
    return result;
  }

  void write(State state, Term address, Term value) {
    Term object = address.base();
    anyWrapped |= address.name().equals(WRAPPED);
    boolean followed =
        isOwn(object)
            || object.op() == Op.INPUT
            || (address.name().equals(HELD) && Regions.root(object).op() == Op.INPUT);
    Cell replaced = state.memory.at(address);
    if (replaced != null && (address.name().equals(HELD) || replaced.doubt() == Doubt.WRITTEN)) {
      escape(state, replaced.value());
    }
    if (!followed || !isExact(address)) {
      escape(state, value);
    }
    if (object.op() == Op.CELL || object.op() == Op.SYMBOL) {
      // Unlinking a node writes through it to the cells that point at it.
      state.memory =
          state.memory.doubting(
              Doubt.WRITTEN,
              cell ->
                  cell.value().bits() == 64 && Regions.passesThrough(address, cell.value().base()));
    }
    if (!isExact(address)) {
      state.memory =
          state
              .memory
              .doubting(Doubt.WRITTEN, cell -> cell.address().base().equals(object))
              .withoutZeroed(object);
    }
    Regions.forEachCarried(
        value,
        carried -> {
          if (carried.op() == Op.LOCAL) {
            exposed.add(carried);
          }
        });
    state.memory = state.memory.with(new Cell(address, value, true, Doubt.NONE));
  }

  /** Gives some bytes unknown contents, or zeroes. */
  void overwrite(State state, Memory.Extent extent, boolean withZeroes) {
    Term object = extent.start().base();
    if (withZeroes && isOwn(object)) {
      state.memory = state.memory.withZeroed(extent);
      return;
    }
    noteIfVisible(clobbered, object);
    state.memory = state.memory.withoutZeroed(object);
    for (Cell cell : state.memory.cells()) {
      if (extent.covers(cell.address())) {
        state.memory =
            state.memory.with(
                new Cell(cell.address(), run.unknown(cell.value().bits()), true, Doubt.NONE));
      }
    }
  }

  /** Notes that code which is not followed may write what the pointer leads to. */
  void clobber(State state, Term pointer) {
    Term object = pointer.base();
    if (!object.op().isUninterpreted()) {
      return;
    }
    noteIfVisible(clobbered, object);
    givenAway.add(object);
    Cell target = state.memory.at(pointer);
    if (target != null && object.op() == Op.LOCAL && target.value().bits() == 64) {
      state.memory = state.memory.with(new Cell(pointer, run.unknown(64), true, Doubt.NONE));
    }
    state.memory =
        state
            .memory
            .withoutZeroed(object)
            .doubting(
                Doubt.WRITTEN,
                cell ->
                    Regions.passesThrough(cell.address(), object)
                        || cell.value().base().equals(object));
  }

  /** Notes that unknown code has run, which may write globals and whatever it was once given. */
  void clobberShared(State state) {
    clobbered.add(Instance.THREAD);
    state.memory =
        state.memory.doubting(
            Doubt.WRITTEN,
            cell ->
                Regions.root(cell.address()).op() == Op.GLOBAL
                    || exposed.contains(cell.address().base()));
    share(state);
  }

  /** Notes that other threads may have run. */
  void share(State state) {
    state.memory =
        state.memory.doubting(
            Doubt.SHARED, cell -> !cell.stored() && !isOwn(cell.address().base()));
  }

  /**
   * Gives a value to unknown code. It is still followed, as later code may show that it was not
   * kept.
   */
  void lend(State state, Term value) {
    Term object = unwrapped(state, value.bits() == 64 ? value.base() : value);
    if (object.op() == Op.INPUT) {
      lent.add(object);
    } else if (object.op() == Op.FRESH) {
      state.addLent(Set.of(object));
      exposed.add(object);
      handedOn.add(object);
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
  }

  /** A callee that frees deep inside its argument may have walked further than it was followed. */
  void noteDisposal(Term region) {
    if (region.op() == Op.CELL) {
      noteEscape(region);
    }
  }

  /** Whether unknown code has been given an object on the route to the region. */
  boolean wasGivenAway(Term region) {
    return givenAway.stream().anyMatch(object -> Regions.passesThrough(region, object));
  }

  /** Whether unknown code may have changed a pointer on the route to the region. */
  boolean mayHaveBeenReplaced(Term region) {
    for (Term step = region.base(); step.op() == Op.CELL; step = step.left().base()) {
      Term holder = step.left().base();
      if (clobbered.contains(holder.op() == Op.GLOBAL ? Instance.THREAD : holder)) {
        return true;
      }
    }
    return false;
  }

  /** Makes one object stand for another, as a buffered stream stands for the one that it wraps. */
  void wrap(State state, Term wrapper, Term inner) {
    write(state, wrappedBy(wrapper), unwrapped(state, inner));
  }

  /** Puts a value in a container. Only the latest is followed; the others count as handed on. */
  void hold(State state, Term container, Term value) {
    write(state, Term.named(Op.MEMBER, HELD, container.bits(), List.of(container)), value);
  }

  /** Whether the object is new, and holds nothing but what it wraps. */
  boolean isBareWrapper(State state, Term object) {
    return anyWrapped
        && object.op() == Op.FRESH
        && state.instances.stream().noneMatch(instance -> instance.region().equals(object))
        && state.memory.cells().stream()
            .noneMatch(
                cell ->
                    cell.address().base().equals(object) && !cell.address().name().equals(WRAPPED));
  }

  Term unwrapped(State state, Term object) {
    Cell inner = anyWrapped ? state.memory.at(wrappedBy(object)) : null;
    return inner == null ? object : inner.value();
  }

  private static Term wrappedBy(Term wrapper) {
    return Term.named(Op.MEMBER, WRAPPED, wrapper.bits(), List.of(wrapper));
  }

  private void escapeObject(State state, Term object, Set<Term> seen) {
    if (!seen.add(object)) {
      return;
    }
    if (object.op() == Op.LOCAL || object.op() == Op.FRESH) {
      exposed.add(object);
      handedOn.add(object);
    }
    noteEscape(object);
    for (Instance instance : state.instances) {
      if (instance.monitor().owns()
          && instance.isUnfinished()
          && instance.region().equals(object)) {
        state.remove(instance);
      }
    }
    escapeContents(state, object, seen);
  }

  private void escapeContents(State state, Term object, Set<Term> seen) {
    for (Cell cell : state.memory.cells()) {
      if (cell.stored() && cell.address().base().equals(object)) {
        Regions.forEachCarried(cell.value(), inner -> escapeObject(state, inner, seen));
      }
    }
  }

  private boolean isOwn(Term object) {
    return (object.op() == Op.LOCAL || object.op() == Op.FRESH) && !exposed.contains(object);
  }

  private static boolean isExact(Term address) {
    Term plain = address.withoutOffset();
    return plain.op() == Op.MEMBER ? isExact(plain.left()) : plain.op() != Op.ADD;
  }

  private static void noteIfVisible(Set<Term> objects, Term object) {
    if (Regions.isVisible(object)) {
      objects.add(object);
    }
  }

  private static boolean isSpent(State state, Term value) {
    for (Instance instance : state.instances) {
      if (instance.monitor().scope == Monitor.Scope.OBJECT
          && instance.region().equals(value.base())
          && instance.isSpent()) {
        return true;
      }
    }
    return false;
  }

  private static boolean isWatched(State state, Term value) {
    return state.instances.stream()
        .anyMatch(instance -> Regions.passesThrough(instance.region(), value.base()));
  }

  /**
   * A pointer that leads back to its own object, or was compared with another: "is the list empty?"
   */
  private static boolean isListLink(State state, Cell cell) {
    return cell.value().base().equals(cell.address().base())
        || state.facts.all().stream()
            .anyMatch(
                fact ->
                    fact.term().op() == Op.EQUAL && fact.term().operands().contains(cell.value()));
  }

  private boolean tellsStatesApart(State state, Cell cell) {
    if (peers.size() < 2) {
      return false;
    }
    Boolean known = telling.get(cell.address());
    if (known == null) {
      known = peers.stream().anyMatch(peer -> peer != state && contradicts(state, cell, peer));
      telling.put(cell.address(), known);
    }
    return known;
  }

  private static boolean contradicts(State state, Cell cell, State peer) {
    Cell theirs = peer.memory.at(cell.address());
    if (theirs == null) {
      return false;
    }
    Term value = cell.value();
    Ranges mine = state.facts.rangeOf(value);
    if (!mine.equals(peer.facts.rangeOf(theirs.value()))) {
      return true;
    }
    Facts about = state.facts.keep(term -> term.anyPart(value::equals));
    return !about.equals(peer.facts.keep(term -> term.anyPart(value::equals)));
  }
}
