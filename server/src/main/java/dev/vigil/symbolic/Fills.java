package dev.vigil.symbolic;

import dev.vigil.smt.Bits;
import dev.vigil.smt.Rewriter;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the stretches of unwritten memory that a loop writes from end to end. */
final class Fills {
  /**
   * Each turn writes {@code size} bytes next to those of the turn before.
   *
   * @param offset where, in terms of {@code symbol}, which the counter had in that trial
   */
  private record Fill(Slot counter, Term symbol, Term offset, int size, boolean ascends) {}

  private final Run run;
  private final State entry;
  private final int start;
  private final Map<Storage, Fill> fills = new LinkedHashMap<>();
  private final Set<Storage> refuted = new HashSet<>();

  Fills(Run run, State entry, int start) {
    this.run = run;
    this.entry = entry;
    this.start = start;
  }

  /** Keeps those that this turn bears out, and gives whether anything changed. */
  boolean update(List<Memory.Write> writes, Collection<Slot> slots, State back) {
    Map<Storage, Fill> found = new LinkedHashMap<>();
    for (Memory.Write write : writes) {
      Storage object = write.object();
      if (write.type() == null) {
        refuted.add(object);
      } else if (object.isOwn()
          && object.kind != Storage.Kind.MANAGED
          && object.base.value() < start) {
        Fill fill = fillBy(write, Places.sizeOf(write.type()), slots, back);
        if (fill != null) {
          found.putIfAbsent(object, fill);
        }
      }
    }
    fills.forEach(
        (object, fill) -> {
          Fill again = found.get(object);
          if (again == null
              || !startOf(again).equals(startOf(fill))
              || !again.counter().equals(fill.counter())) {
            refuted.add(object);
          }
        });
    found.keySet().removeAll(refuted);
    boolean changed = !found.keySet().equals(fills.keySet());
    fills.clear();
    fills.putAll(found);
    return changed;
  }

  /** Call it once the slots have their values at the head. */
  void apply(Heap heap) {
    fills.forEach(
        (object, fill) -> {
          if (fill.counter().change == Slot.Change.STEP && fill.counter().symbol != null) {
            Term now =
                Rewriter.of(Map.of(fill.symbol(), fill.counter().symbol)).apply(fill.offset());
            Term first = startOf(fill);
            Term low = fill.ascends() ? first : Terms.add(now, fill.size());
            Term length = fill.ascends() ? Logic.minus(now, first) : Logic.minus(first, now);
            Content written = new Content.Blurred(Contents.filled(Term.constant(0, Byte.SIZE)));
            heap.contents.put(
                object.base,
                new Content.Overlay(
                    heap.contentOf(object).frozen(),
                    low,
                    length,
                    Interval.ALL,
                    written,
                    Logic.number(0)));
          }
        });
  }

  private Term startOf(Fill fill) {
    Slot counter = fill.counter();
    Term first = counter.isPointer() ? Term.constant(0, fill.symbol().bits()) : counter.entry;
    return Rewriter.of(Map.of(fill.symbol(), first)).apply(fill.offset());
  }

  private @Nullable Fill fillBy(Memory.Write write, int size, Collection<Slot> slots, State back) {
    for (Slot slot : slots) {
      Term symbol = slot.symbol;
      if (slot.change == Slot.Change.STEP
          && symbol != null
          && run.unknowns.in(write.offset()).contains(symbol)) {
        Term next = Rewriter.of(Map.of(symbol, Terms.add(symbol, slot.step))).apply(write.offset());
        Linear step = Linear.mathematical(Terms.apply(Op.SUBTRACT, next, write.offset()));
        Fill fill = new Fill(slot, symbol, write.offset(), size, step.constant() > 0);
        return step.coefficients().isEmpty()
                && Math.abs(step.constant()) == size
                && !run.unknowns.isNewer(startOf(fill), start)
                && mayBeUndefined(entry, write, size)
                && !mayBeUndefined(back, write, size)
            ? fill
            : null;
      }
    }
    return null;
  }

  private boolean mayBeUndefined(State state, Memory.Write write, int size) {
    return Bits.mayBeUndefined(
        run.memory.read(state.heap, write.object(), write.offset(), size, write.extent()));
  }
}
