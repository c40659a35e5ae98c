package dev.vigil.analysis.monitor;

import dev.vigil.analysis.monitor.Memory.Cell;
import dev.vigil.analysis.monitor.Memory.Doubt;
import dev.vigil.ir.flow.Reachable;
import dev.vigil.smt.Facts;
import dev.vigil.smt.Ranges;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads and writes memory.
 *
 * <p>Forgetting a cell at each unknown call would break {@code if (p->shared) lock(); f(p); if
 * (p->shared) unlock();}, and trusting it would hide the code behind every repeated test. So a
 * doubted cell keeps its value only while that value tells the states at this point apart. A
 * doubted pointer also keeps it while it leads to a live object, so that a lock keeps its name.
 */
final class Access {
  private static final String HELD = "\\held";

  /** The cursors of an interpreter are merged from thousands. */
  private static final int MAX_LINKS = 64;

  /** The objects that a caller can see and that unknown code may have written. */
  final Set<Term> clobbered = new LinkedHashSet<>();

  private final Run run;
  private final Set<Term> givenAway = new HashSet<>();
  private final Map<Term, Boolean> telling = new HashMap<>();
  private List<State> peers = List.of();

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
    if (cell != null && cell.stored() && !cell.value().equals(value)) {
      // What was stored may well be there still.
      run.escapes.escape(state, cell.value());
    }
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
    boolean followed =
        run.escapes.isOwn(object)
            || object.op() == Op.INPUT
            || (address.name().equals(HELD) && Regions.root(object).op() == Op.INPUT);
    Cell replaced = state.memory.at(address);
    if (replaced != null
        && !Escapes.unwrapped(state, replaced.value()).equals(Escapes.unwrapped(state, value))
        && (address.name().equals(HELD) || replaced.doubt() == Doubt.WRITTEN)) {
      run.escapes.escape(state, replaced.value());
    }
    if (!followed || !isExact(address)) {
      run.escapes.escape(state, value);
    }
    if (object.op() == Op.CELL || object.op() == Op.SYMBOL) {
      // Unlinking a node writes through it to the cells that point at it.
      state.memory =
          state.memory.doubting(
              Doubt.WRITTEN,
              cell ->
                  cell.value().bits() == 64 && Regions.passesThrough(address, cell.value().base()));
    }
    if (address.op() == Op.CELL
        && value.bits() == 64
        && state.memory.cells().stream()
            .anyMatch(
                cell ->
                    cell.value().equals(value)
                        && cell.address().base().equals(address.left().base()))) {
      forgetLinksTo(state, address.left().base());
    }
    if (value.bits() == 64 && address.op() == Op.SYMBOL && run.merged.containsKey(address)) {
      doubtWhatItMayBe(state, address);
    }
    if (!isExact(address)) {
      state.memory =
          state
              .memory
              .doubting(Doubt.WRITTEN, cell -> cell.address().base().equals(object))
              .withoutZeroed(object);
    }
    run.escapes.noteStored(value);
    state.memory = state.memory.with(new Cell(address, value, true, Doubt.NONE));
  }

  /** A link that is written through a cursor, as in {@code *link = node->next}, may be the head. */
  private void doubtWhatItMayBe(State state, Term cursor) {
    Set<Term> links = new LinkedHashSet<>();
    Set<Term> choices =
        Reachable.addTo(
            links,
            List.of(cursor),
            link ->
                links.size() < MAX_LINKS ? run.merged.getOrDefault(link, List.of()) : List.of());
    choices.removeIf(link -> link.isConstant() || run.merged.containsKey(link));
    choices.forEach(link -> noteIfVisible(clobbered, link.base()));
    state.memory = state.memory.doubting(Doubt.WRITTEN, cell -> choices.contains(cell.address()));
  }

  /** After {@code *node->previous = node->next}, what pointed to the node may well not. */
  private void forgetLinksTo(State state, Term node) {
    for (Cell cell : state.memory.cells()) {
      if (cell.value().equals(node) && !run.escapes.isOwn(cell.address().base())) {
        state.memory =
            state.memory.with(new Cell(cell.address(), run.unknown(64), false, Doubt.NONE));
      }
    }
  }

  /** Gives some bytes unknown contents, or zeroes. */
  void overwrite(State state, Memory.Extent extent, boolean withZeroes) {
    Term object = extent.start().base();
    if (withZeroes && run.escapes.isOwn(object)) {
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
    clobbered.add(Summary.SHARED_MEMORY);
    state.memory =
        state.memory.doubting(
            Doubt.WRITTEN,
            cell ->
                Regions.root(cell.address()).op() == Op.GLOBAL
                    || run.escapes.isExposed(cell.address().base()));
    share(state);
  }

  /** Notes that other threads may have run. */
  void share(State state) {
    state.memory =
        state.memory.doubting(
            Doubt.SHARED, cell -> !cell.stored() && !run.escapes.isOwn(cell.address().base()));
  }

  /** Whether unknown code has been given an object on the route to the region. */
  boolean wasGivenAway(Term region) {
    boolean exposedGlobal =
        Regions.root(region).op() == Op.GLOBAL && clobbered.contains(Summary.SHARED_MEMORY);
    return exposedGlobal
        || givenAway.stream().anyMatch(object -> Regions.passesThrough(region, object));
  }

  /** Whether unknown code may have changed a pointer on the route to the region. */
  boolean mayHaveBeenReplaced(Term region) {
    for (Term step = region.base(); step.op() == Op.CELL; step = step.left().base()) {
      Term holder = step.left().base();
      if (clobbered.contains(holder.op() == Op.GLOBAL ? Summary.SHARED_MEMORY : holder)) {
        return true;
      }
    }
    return false;
  }

  /** Makes one object stand for another, as a buffered stream stands for the one that it wraps. */
  void wrap(State state, Term wrapper, Term inner) {
    Term innermost = Escapes.unwrapped(state, inner);
    if (!innermost.equals(inner) && !Escapes.isBareWrapper(state, inner)) {
      // A layer in between may have resources of its own.
      hold(state, wrapper, inner);
    }
    write(state, Escapes.wrappedBy(wrapper), innermost);
  }

  /** Puts a value in a container. Only the latest is followed; the others count as handed on. */
  void hold(State state, Term container, Term value) {
    write(state, Term.named(Op.MEMBER, HELD, container.bits(), List.of(container)), value);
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
