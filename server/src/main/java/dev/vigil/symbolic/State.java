package dev.vigil.symbolic;

import dev.vigil.smt.Term;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where one path, or several joined ones, stands. */
final class State {
  /**
   * The last branch, which is what an assertion or an argument check that fails here tested.
   *
   * @param before the guard without it
   */
  record Decision(Guard before, List<Term> suspects, @Nullable Frame frame) {}

  Guard guard;
  Heap heap;
  Decision decision;
  @Nullable Term[] registers = {};

  /** For each register, the serial of the guard under which it was last written. */
  int[] written = {};

  /** The result that is being returned, or the exception in flight. */
  @Nullable Term carried;

  /** Never changed in place. */
  Map<Members.Holder, List<Members.Member>> members = Map.of();

  boolean dead;

  State(Guard guard, Heap heap) {
    this.guard = guard;
    this.heap = heap;
    this.decision = new Decision(guard, List.of(), null);
  }

  State copy() {
    State copy = moved();
    copy.heap = new Heap(heap);
    copy.registers = registers.clone();
    copy.written = written.clone();
    return copy;
  }

  /** Takes over this state's parts, after which this one must not be used until it is replaced. */
  State moved() {
    State moved = new State(guard, heap);
    moved.become(this);
    return moved;
  }

  void become(@Nullable State other) {
    dead = other == null || other.dead;
    if (other != null) {
      guard = other.guard;
      heap = other.heap;
      decision = other.decision;
      registers = other.registers;
      written = other.written;
      carried = other.carried;
      members = other.members;
    }
  }

  void set(int slot, Term value) {
    registers[slot] = value;
    written[slot] = guard.serial();
  }
}
