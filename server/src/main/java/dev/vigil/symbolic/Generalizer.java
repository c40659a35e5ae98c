package dev.vigil.symbolic;

import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.ir.flow.LoopTree;
import dev.vigil.smt.Bits;
import dev.vigil.smt.Interval;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs all the turns of a loop as one. It starts from the guess that nothing changes, and weakens
 * the state at the head until one turn from there gets to a state that it covers.
 */
@SuppressWarnings("ReferenceEquality") // What a turn leaves alone is the same object.
final class Generalizer {
  private static final int MAX_CELLS = 24;
  private static final int PATIENCE = 4;

  private final Run run;
  private final LoopTree loop;
  private final State entry;
  private final int start;
  private final Map<Object, Slot> slots = new LinkedHashMap<>();
  private final Map<Storage, Interval> blurred = new LinkedHashMap<>();
  private final Set<Term> freed = new LinkedHashSet<>();
  private final Map<Object, Unknown.Source> smeared = new LinkedHashMap<>();
  private final Set<Term> unlinked = new LinkedHashSet<>();
  private final Map<Members.Holder, List<Members.Member>> strayed = new LinkedHashMap<>();
  private final Sweeps sweeps;
  private Set<Term> escaped;
  private final Set<String> writers = new HashSet<>();
  private @Nullable String forgets;
  private State head;
  private Guard invariants;
  private Term isFirst = Term.TRUE;
  private int firstWrite;
  private int trials;

  Generalizer(Run run, LoopTree loop, State entry) {
    this.run = run;
    this.loop = loop;
    this.entry = entry;
    this.head = entry;
    this.invariants = entry.guard;
    this.escaped = entry.heap.escaped;
    this.start = run.unknowns.next();
    this.sweeps = new Sweeps(run, start);
  }

  Loops.Turn trial() {
    trials++;
    firstWrite = run.memory.writes.size();
    return run.loops.turn(loop, head.copy(), new LinkedHashMap<>());
  }

  /**
   * @param first the first trial, which is exact
   * @param mark how the run stood before that
   */
  Loops.Turn generalize(Loops.Turn first, Execution.Mark mark) {
    addRegisters();
    Loops.Turn turn = first;
    while (turn.back() != null && (weaken(turn.back()) || trials == 1)) {
      run.record.undo(mark);
      head = buildHead();
      turn = trial();
    }
    Frame frame = run.frame();
    frame.span = run.loops.spanOf(loop);
    List<Slot> changed =
        slots.values().stream().filter(slot -> slot.change != Slot.Change.NONE).toList();
    run.record.loops.add(
        new Guesses(run, loop, changed, entry, head, turn.back(), start)
            .describe(invariants, isFirst));
    Map<Object, Epoch> smears = new LinkedHashMap<>();
    smeared.forEach((key, source) -> smears.put(key, run.unknowns.epoch(source, "the loop")));
    for (List<State> exits : turn.exits().values()) {
      for (State exit : exits) {
        run.memory.smear(exit.heap, smears);
        exit.heap.unlinked = Heap.union(exit.heap.unlinked, unlinked);
      }
    }
    return turn;
  }

  private void addRegisters() {
    Frame frame = run.frame();
    BitSet live = frame.code.liveness().liveAt(loop.head());
    for (Variable variable : frame.code.body.variables()) {
      int register = frame.slotOf(variable);
      if (register >= 0 && live.get(register)) {
        Term value = entry.registers[register];
        Term held = value == null ? Bits.undefined(Run.bitsOf(variable.type())) : value;
        slots.put(register, new Slot(register, null, variable.type(), variable.name(), held));
      }
    }
  }

  /** Makes the plan cover what a turn did; false if it did already. */
  private boolean weaken(State back) {
    boolean changed = weakenMemory(back);
    for (Slot slot : slots.values()) {
      changed |= weaken(slot, back);
    }
    changed |= weakenMembers(back);
    changed |= sweeps.update(writes(), blurred, slots.values(), back);
    if (back.heap.epoch != head.heap.epoch && forgets == null) {
      forgets = back.heap.epoch.cause();
      changed = true;
    }
    for (Map.Entry<String, Integer> writer : back.heap.epoch.writers().entrySet()) {
      changed |= writer.getValue() > start && writers.add(writer.getKey());
    }
    for (Term base : back.heap.escaped) {
      if (!escaped.contains(base) && base.value() < start) {
        escaped = Heap.union(escaped, Set.of(base));
        changed = true;
      }
    }
    for (Map.Entry<Term, Term> object : back.heap.freed.entrySet()) {
      Term base = object.getKey();
      if (run.unknowns.isNewer(base, start)) {
        unlink(base);
      } else if (!object.getValue().equals(head.heap.freedWhen(base))) {
        changed |= freed.add(base);
      }
    }
    back.heap.smeared.forEach((key, when) -> smeared.putIfAbsent(key, when.source()));
    unlinked.addAll(back.heap.unlinked);
    return changed;
  }

  /** Finds the pointers that a turn takes from another array member than the one they were in. */
  private boolean weakenMembers(State back) {
    boolean changed = false;
    BitSet live = run.frame().code.liveness().liveAt(loop.head());
    for (Members.Holder holder : Heap.union(entry.members.keySet(), back.members.keySet())) {
      List<Members.Member> before = Members.in(head, holder);
      List<Members.Member> after = Members.in(back, holder);
      // Each trial names anew the cells that move with the loop.
      boolean moves =
          holder instanceof Members.Cell(Term address) && run.unknowns.isNewer(address, start);
      if (!moves
          && !strayed.containsKey(holder)
          && !before.equals(after)
          && run.members.isLive(holder, live)) {
        List<Members.Member> lost =
            Stream.concat(before.stream(), after.stream())
                .filter(member -> !run.unknowns.isNewer(member.object().base, start))
                .map(Members.Member::lost)
                .distinct()
                .toList();
        strayed.put(holder, lost);
        changed |= !lost.equals(before);
      }
    }
    return changed;
  }

  /** Notes the inputs from which the loop got to something that it frees. */
  private void unlink(Term base) {
    if (base.op() == Op.CELL && !run.unknowns.isNewer(base.left().base(), start)) {
      unlinked.add(run.unknowns.isNewer(base.left(), start) ? base.left().base() : base.left());
    }
    for (Term part : run.unknowns.allWithin(base)) {
      for (Slot slot : slots.values()) {
        if (slot.isPointer() && part.equals(slot.symbol)) {
          Guesses.leaves(slot.entry).forEach(first -> unlinked.add(first.base()));
        }
      }
    }
  }

  private boolean weakenMemory(State back) {
    boolean changed = false;
    for (Memory.Write write : writes()) {
      Storage object = write.object();
      if (back.heap.contents.get(object.base) == head.heap.contents.get(object.base)
          || object.kind == Storage.Kind.WILD) {
        continue;
      }
      if (run.unknowns.isNewer(object.base, start)) {
        if (!object.isOwn() && run.unknowns.anyWithin(object.base, this::isChanging)) {
          smeared.merge(
              write.key(),
              write.ofInput() ? Unknown.Source.ENVIRONMENT : Unknown.Source.VAGUE,
              (a, b) -> a == Unknown.Source.VAGUE ? a : b);
        }
      } else if (!blurred.containsKey(object) || !blurred.get(object).contains(write.extent())) {
        changed |= cover(write);
      }
    }
    return changed;
  }

  private List<Memory.Write> writes() {
    return List.copyOf(run.memory.writes.subList(firstWrite, run.memory.writes.size()));
  }

  private boolean isChanging(Term unknown) {
    Unknown.Source source = run.unknowns.sourceOf(unknown);
    return unknown.op() == Op.SYMBOL && (source.isApproximate() || source == Unknown.Source.CURSOR);
  }

  private boolean cover(Memory.Write write) {
    Storage object = write.object();
    Type type = write.type();
    boolean isBlurred = blurred.containsKey(object) && blurred.get(object).overlaps(write.extent());
    if (type != null && !isBlurred && !run.unknowns.isNewer(write.offset(), start)) {
      List<Object> key = List.of(object, write.offset(), Places.sizeOf(type));
      if (slots.containsKey(key)) {
        return false;
      }
      if (slots.values().stream().filter(slot -> slot.cell != null).count() < MAX_CELLS) {
        Slot.Cell cell = new Slot.Cell(object, write.offset(), Places.sizeOf(type), write.extent());
        Term before =
            run.memory.read(entry.heap, object, cell.offset(), cell.size(), cell.extent());
        String name = write.key() instanceof Place.Field field ? field.name() : object.name;
        Slot slot = new Slot(-1, cell, type, name, before);
        slot.head = slot.in(run, head);
        slots.put(key, slot);
        // What a call left there says nothing of the value on entry.
        return !slot.head.equals(before);
      }
    }
    Interval known = blurred.get(object);
    Interval extent =
        known == null
            ? write.extent()
            : trials > PATIENCE ? Interval.ALL : known.join(write.extent());
    blurred.put(object, extent);
    slots
        .values()
        .removeIf(
            slot ->
                slot.cell != null
                    && slot.cell.object() == object
                    && extent.overlaps(slot.cell.extent()));
    return true;
  }

  private boolean weaken(Slot slot, State back) {
    Term held = slot.in(run, back);
    if (held.equals(slot.head) && (slot.change != Slot.Change.NONE || held.equals(slot.entry))) {
      return slot.change == Slot.Change.STEP
          ? weakenTo(slot, Slot.Change.WITHIN)
          : slot.change == Slot.Change.INPUT && !slot.mayStay && (slot.mayStay = true);
    }
    boolean changed = false;
    if (!slot.mayBeUndefined && Bits.mayBeUndefined(held) && !Bits.mayBeUndefined(slot.head)) {
      slot.mayBeUndefined = true;
      changed = true;
    }
    Term now = run.contents.defined(slot.head);
    Term next = run.contents.defined(held);
    if (slot.change.compareTo(Slot.Change.STEP) <= 0) {
      Term step = Logic.minus(next, now);
      boolean counts =
          step.isConstant()
              && step.value() != 0
              && step.bits() > 1
              && (slot.type instanceof Type.Int || slot.isPointer())
              && !Bits.mayBeUndefined(slot.entry)
              && (slot.change == Slot.Change.NONE || step.value() == slot.step)
              && !(slot.isPointer() && now.isConstant());
      if (counts) {
        slot.step = step.value();
        return weakenTo(slot, Slot.Change.STEP) || changed;
      }
    }
    if (slot.change.compareTo(Slot.Change.WITHIN) <= 0 && staysWithin(slot, back, next)) {
      return weakenTo(slot, Slot.Change.WITHIN) || changed;
    }
    if (slot.change.compareTo(Slot.Change.INPUT) <= 0 && trials <= 2 * PATIENCE) {
      int others = slot.others.size();
      boolean stayed = slot.mayStay;
      if (takesInputs(slot, back, next)) {
        return weakenTo(slot, Slot.Change.INPUT)
            || changed
            || others != slot.others.size()
            || stayed != slot.mayStay;
      }
    }
    if (slot.isPointer() || !Type.isScalar(slot.type)) {
      // Whatever it points to may now be written through a pointer that the run cannot follow.
      Heap reach = new Heap(back.heap);
      run.memory.escape(reach, Heap.union(run.memory.ownIn(next), run.memory.ownIn(slot.entry)));
      back.heap.escaped = reach.escaped;
    }
    return weakenTo(slot, Slot.Change.ANY) || changed;
  }

  private static boolean weakenTo(Slot slot, Slot.Change change) {
    Slot.Change wanted =
        change == Slot.Change.WITHIN && !slot.isPointer() ? Slot.Change.ANY : change;
    boolean changed = slot.change != wanted;
    slot.change = wanted;
    return changed;
  }

  private boolean staysWithin(Slot slot, State back, Term next) {
    if (!slot.isPointer() || run.environment.isManaged()) {
      return false;
    }
    List<Pointers.Target> before = run.pointers.targets(entry, run.contents.defined(slot.entry));
    List<Pointers.Target> after = run.pointers.targets(back, next);
    return before.size() == 1
        && after.size() == 1
        && before.getFirst().object() != null
        && before.getFirst().object() == after.getFirst().object();
  }

  /**
   * Whether all that the slot can be next is what it was, null, or an input that is still there.
   */
  private boolean takesInputs(Slot slot, State back, Term next) {
    List<Term> own = Guesses.leaves(run.contents.defined(slot.head));
    List<Term> initial = Guesses.leaves(run.contents.defined(slot.entry));
    for (Term leaf : Guesses.leaves(next)) {
      Term base = leaf.base();
      boolean isFixed =
          (leaf.isConstant() || Logic.isObject(base)) && !run.unknowns.isNewer(leaf, start);
      if (slot.isPointer()
          && isFixed
          && (slot.others.contains(leaf) || slot.others.size() < PATIENCE)) {
        slot.others.add(leaf);
      } else if (initial.contains(leaf)) {
        slot.mayStay = true;
      } else if (!own.contains(leaf)
          && (leaf.isConstant()
              || (slot.symbol != null && run.unknowns.in(leaf).contains(slot.symbol))
              || run.unknowns.has(leaf, source -> !source.isInput())
              || initial.stream()
                  .anyMatch(
                      first ->
                          !first.equals(leaf) && run.unknowns.in(leaf).contains(first.base())))) {
        return false;
      }
      if (slot.isPointer() && !back.heap.freedWhen(base).equals(Term.FALSE)) {
        return false;
      }
    }
    return Type.isScalar(slot.type);
  }

  private State buildHead() {
    State state = entry.copy();
    Heap heap = state.heap;
    state.guard = run.link(entry.guard, true, Term.TRUE);
    invariants = state.guard;
    run.record.facts.add(invariants);
    state.decision = new State.Decision(state.guard, List.of(), null);
    isFirst = run.unknowns.fresh(Unknown.Source.VAGUE, Type.BOOL, 1, () -> "it is the first turn");
    heap.escaped = escaped;
    strayed.forEach((holder, lost) -> Members.put(state, holder, lost));
    if (forgets != null) {
      run.memory.forgetShared(heap, forgets, writers);
    }

    for (Term base : freed) {
      heap.freed.put(
          base,
          Logic.or(heap.freedWhen(base), Logic.and(Logic.not(isFirst), run.unknowns.vague(1))));
    }
    for (Slot slot : slots.values()) {
      Term value = valueAtHead(slot);
      if (slot.change != Slot.Change.NONE) {
        boolean undefined = slot.mayBeUndefined;
        value =
            run.contents.blur(
                undefined ? Bits.undefined(1) : slot.entry,
                value,
                undefined || slot.mayStay || slot.change != Slot.Change.INPUT
                    ? run.unknowns.vague(1)
                    : isFirst);
      }
      slot.set(run, state, value);
    }
    blurred.forEach((object, extent) -> blur(heap, object, extent));
    return state;
  }

  private void blur(Heap heap, Storage object, Interval extent) {
    Content old = heap.contentOf(object).frozen();
    Content swept = sweeps.contentOf(object, old, extent);
    heap.contents.put(
        object.base,
        swept != null ? swept : new Content.Patched(old, extent, new Content.Blurred(old)));
  }

  private Term valueAtHead(Slot slot) {
    Term initial = run.contents.defined(slot.entry);
    int bits = initial.bits();
    Unknown.Source source =
        switch (slot.change) {
          case STEP -> Unknown.Source.COUNTER;
          case INPUT -> Unknown.Source.CURSOR;
          default -> Unknown.Source.VAGUE;
        };
    boolean isOffset = slot.isPointer() && slot.change.compareTo(Slot.Change.WITHIN) <= 0;
    if (slot.change == Slot.Change.NONE) {
      return slot.entry;
    }
    String name = slot.name.isEmpty() || isOffset ? "i" : slot.name;
    Term symbol =
        run.unknowns.fresh(
            source, isOffset ? new Type.Int(bits, true) : slot.type, bits, () -> name);
    slot.symbol = symbol;
    if (slot.change != Slot.Change.INPUT) {
      return isOffset ? Terms.add(initial, symbol) : symbol;
    }
    run.loops.noteCursor(symbol);
    Term later = symbol;
    for (Term other : slot.others) {
      later = Logic.select(run.unknowns.vague(1), other, later);
    }
    return Logic.select(slot.mayStay ? run.unknowns.vague(1) : isFirst, initial, later);
  }
}
