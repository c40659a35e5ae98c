package dev.vigil.symbolic;

import dev.vigil.ir.Type;
import dev.vigil.smt.Bits;
import dev.vigil.smt.Interval;
import dev.vigil.smt.Term;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A register or a cell that a loop may change, and how it does as far as trial turns have shown.
 */
final class Slot {
  /** From the most to the least that can be said. */
  enum Change {
    NONE,
    /** By a constant. */
    STEP,
    /** A pointer stays in its object. */
    WITHIN,
    /** It takes on inputs, or a few pointers that the loop does not change. */
    INPUT,
    ANY
  }

  /** Where in memory a slot is. */
  record Cell(Storage object, Term offset, int size, Interval extent) {}

  final int register;
  final @Nullable Cell cell;
  final Type type;
  final String name;

  /** On entry to the loop; undefined on the paths on which it was not written. */
  final Term entry;

  Change change = Change.NONE;
  long step;

  /** What else than an input it may take on, such as null. */
  final Set<Term> others = new LinkedHashSet<>();

  boolean mayStay;
  boolean mayBeUndefined;

  /** Its value at the head of the latest trial turn, and the unknown in that. */
  Term head;

  @Nullable Term symbol;

  Slot(int register, @Nullable Cell cell, Type type, String name, Term entry) {
    this.register = register;
    this.cell = cell;
    this.type = type;
    this.name = name;
    this.entry = entry;
    this.head = entry;
  }

  boolean isPointer() {
    return type instanceof Type.Pointer;
  }

  Term in(Run run, State state) {
    Term value =
        cell == null
            ? state.registers[register]
            : run.memory.read(state.heap, cell.object(), cell.offset(), cell.size(), cell.extent());
    return value == null ? Bits.undefined(entry.bits()) : value;
  }

  void set(Run run, State state, Term value) {
    head = value;
    if (cell == null) {
      state.registers[register] = value;
    } else {
      run.memory.put(state.heap, cell.object(), cell.offset(), value, cell.extent());
    }
  }
}
