package dev.vigil.analysis.invariant.code;

import static dev.vigil.smt.integer.Logic.isZero;

import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Interval;
import dev.vigil.smt.integer.Substitution;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The variables of a {@link Flow}: slots, which stand for registers and for parts of memory, and
 * unknowns, which stand for one value each. A pointer is a bit that says whether it is not null.
 */
public final class Symbols {
  /** Where an unknown value comes from. */
  enum Source {
    /** The caller chooses it. */
    PARAMETER,
    /** Each of its values can really happen. */
    CHOSEN,
    /** It stands for something that is not modelled. */
    OPAQUE
  }

  /**
   * What a slot stands for.
   *
   * @param name as in the source; empty if the user cannot name it
   * @param register the function's own register that it is, or through which it is reached
   * @param cell null for a register
   */
  public record Slot(String name, Type type, @Nullable Variable register, @Nullable Cell cell) {}

  private final Map<Object, Formula> byKey = new LinkedHashMap<>();
  private final Map<Formula, Slot> slots = new LinkedHashMap<>();
  private final Map<Formula, Source> sources = new HashMap<>();
  private int count;

  static boolean isModelled(Type type) {
    return type instanceof Type.Pointer
        || (type instanceof Type.Int integer && integer.bits() <= 128);
  }

  static Interval range(Type type) {
    return type instanceof Type.Int integer ? Interval.of(integer) : Interval.BIT;
  }

  Formula slot(Object key, Supplier<Slot> description) {
    Formula variable = byKey.get(key);
    if (variable == null) {
      Slot slot = description.get();
      boolean isLength = slot.cell() != null && slot.cell().isLength();
      variable =
          Formula.variable(slot.name(), count++, isLength ? Cell.LENGTHS : range(slot.type()));
      byKey.put(key, variable);
      slots.put(variable, slot);
    }
    return variable;
  }

  /** The slot for the length of the array that a slot points to. */
  Formula length(Formula pointer) {
    Slot array = describe(pointer);
    Cell cell = Cell.lengthOf(pointer);
    String name = array.name().isEmpty() ? "" : array.name() + ".length";
    return slot(cell, () -> new Slot(name, Type.INT, array.register(), cell));
  }

  Formula unknown(String name, Interval range, Source source) {
    Formula variable = Formula.variable(name, count++, range);
    sources.put(variable, source);
    return variable;
  }

  Formula opaque(Interval range) {
    return unknown("", range, Source.OPAQUE);
  }

  Formula opaqueCondition() {
    return isZero(opaque(Interval.BIT));
  }

  /** Null for a slot. */
  @Nullable Source source(Formula variable) {
    return sources.get(variable);
  }

  public boolean isSlot(Formula formula) {
    return slots.containsKey(formula);
  }

  public Slot describe(Formula slot) {
    return Objects.requireNonNull(slots.get(slot));
  }

  /** Whether other threads may change what the slot stands for. */
  public boolean isShared(Formula slot) {
    return restsOn(slot, one -> Stream.ofNullable(describe(one).cell()).anyMatch(Cell::isShared));
  }

  /** Maps each slot to the one for the same thing in another translation of the function. */
  public Substitution renamingTo(Symbols other) {
    Map<Formula, Formula> counterparts = new HashMap<>();
    for (Map.Entry<Object, Formula> entry : byKey.entrySet()) {
      Object key = entry.getKey();
      if (key instanceof Cell(Formula pointer, List<Place.Field> fields, Type type, _)) {
        key = new Cell(counterparts.getOrDefault(pointer, pointer), fields, type, true);
      }
      counterparts.put(entry.getValue(), other.byKey.getOrDefault(key, entry.getValue()));
    }
    return new Substitution(counterparts);
  }

  Set<Formula> slots() {
    return slots.keySet();
  }

  /** Whether the slot is, or is reached through, one that passes the test. */
  boolean restsOn(Formula slot, Predicate<Formula> test) {
    Cell cell = describe(slot).cell();
    return test.test(slot)
        || (cell != null && cell.base() instanceof Formula pointer && restsOn(pointer, test));
  }
}
