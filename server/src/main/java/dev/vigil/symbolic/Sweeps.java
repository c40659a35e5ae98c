package dev.vigil.symbolic;

import dev.vigil.smt.Bits;
import dev.vigil.smt.Interval;
import dev.vigil.smt.Rewriter;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the objects that a loop writes one element after another. What lies ahead of it is then as
 * it was, and what lies behind it is written if each turn writes all of its element.
 */
final class Sweeps {
  /**
   * @param offset of the element, in terms of {@code symbol}, which the counter had in that trial
   * @param stride how far it moves in a turn
   */
  private record Sweep(Slot counter, Term symbol, Term offset, long stride, boolean fills) {
    Term at(Term count) {
      return Rewriter.of(Map.of(symbol, count)).apply(offset);
    }

    Term first() {
      return at(counter.isPointer() ? Term.constant(0, symbol.bits()) : counter.entry);
    }

    boolean isLike(Sweep other) {
      return counter.equals(other.counter)
          && stride == other.stride
          && first().equals(other.first());
    }
  }

  private final Run run;
  private final int start;
  private final Map<Storage, Sweep> sweeps = new LinkedHashMap<>();
  private final Set<Storage> refuted = new HashSet<>();
  private final Set<Storage> unfilled = new HashSet<>();

  Sweeps(Run run, int start) {
    this.run = run;
    this.start = start;
  }

  /** Keeps those that this turn bears out, and gives whether anything changed. */
  boolean update(
      List<Memory.Write> writes,
      Map<Storage, Interval> blurred,
      Collection<Slot> slots,
      State back) {
    Map<Storage, Sweep> found = new LinkedHashMap<>();
    blurred.forEach(
        (object, extent) -> {
          List<Memory.Write> own =
              writes.stream()
                  .filter(write -> write.object().equals(object) && write.extent().overlaps(extent))
                  .toList();
          Sweep sweep =
              own.isEmpty() || refuted.contains(object) ? null : sweepBy(own, slots, back);
          Sweep earlier = sweeps.get(object);
          if (earlier != null && (sweep == null || !sweep.isLike(earlier))) {
            refuted.add(object);
          } else if (sweep != null) {
            found.put(object, sweep);
          }
        });
    boolean changed = !found.keySet().equals(sweeps.keySet());
    for (Map.Entry<Storage, Sweep> sweep : found.entrySet()) {
      changed |= !sweep.getValue().fills() && unfilled.add(sweep.getKey());
    }
    sweeps.clear();
    sweeps.putAll(found);
    return changed;
  }

  /** The content at the head of a turn, once the counters have their symbols; null if not swept. */
  @Nullable Content contentOf(Storage object, Content old, Interval extent) {
    Sweep sweep = sweeps.get(object);
    if (sweep == null
        || sweep.counter().change != Slot.Change.STEP
        || sweep.counter().symbol == null) {
      return null;
    }
    Term now = sweep.at(sweep.counter().symbol);
    Term low = sweep.stride() > 0 ? sweep.first() : Terms.add(now, -sweep.stride());
    Term length =
        sweep.stride() > 0 ? Logic.minus(now, sweep.first()) : Logic.minus(sweep.first(), now);
    Content behind =
        new Content.Blurred(
            unfilled.contains(object) ? old : Contents.filled(Term.constant(0, Byte.SIZE)));
    return new Content.Overlay(old, low, length, extent, behind, Logic.number(0));
  }

  private @Nullable Sweep sweepBy(List<Memory.Write> writes, Collection<Slot> slots, State back) {
    Term some = writes.getFirst().offset();
    Slot counter =
        slots.stream()
            .filter(
                slot ->
                    slot.change == Slot.Change.STEP
                        && slot.symbol != null
                        && run.unknowns.in(some).contains(slot.symbol))
            .findFirst()
            .orElse(null);
    // A narrow counter may well wrap around, and come back to what it wrote.
    if (counter == null || counter.symbol == null || counter.symbol.bits() < Integer.SIZE) {
      return null;
    }
    Term symbol = counter.symbol;
    Linear step =
        Linear.mathematical(
            Terms.apply(
                Op.SUBTRACT,
                Rewriter.of(Map.of(symbol, Terms.add(symbol, counter.step))).apply(some),
                some));
    long low = 0;
    long high = 0;
    for (Memory.Write write : writes) {
      Term distance = Logic.minus(write.offset(), some);
      if (write.type() == null || !distance.isConstant()) {
        return null;
      }
      low = Math.min(low, distance.value());
      high = Math.max(high, distance.value() + Places.sizeOf(write.type()));
    }
    long stride = step.constant();
    Term offset = Terms.add(some, low);
    Sweep sweep =
        new Sweep(
            counter,
            symbol,
            offset,
            stride,
            isWritten(writes.getFirst(), offset, Math.abs(stride), back));
    return step.coefficients().isEmpty()
            && high - low <= Math.abs(stride)
            && !run.unknowns.isNewer(sweep.first(), start)
        ? sweep
        : null;
  }

  private boolean isWritten(Memory.Write write, Term offset, long size, State back) {
    if (!write.object().isOwn() || size > Long.SIZE) {
      return !write.object().isOwn();
    }
    int width = Places.sizeOf(Objects.requireNonNull(write.type()));
    for (long at = 0; at < size; at += width) {
      if (Bits.mayBeUndefined(
          run.memory.read(back.heap, write.object(), Terms.add(offset, at), width, Interval.ALL))) {
        return false;
      }
    }
    return true;
  }
}
