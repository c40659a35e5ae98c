package dev.vigil.analysis.shape.run;

import dev.vigil.analysis.shape.heap.Form;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A position in a procedure, and a heap. Equal ones are the same state of that procedure. */
public final class State {
  private static final int[] NO_STATES = {};

  public final int id;
  public final Procedure procedure;

  /** The op that comes next; in a final state, -1. */
  public final int position;

  /** How the function ended; null unless the state is final. */
  public final @Nullable Exit exit;

  public final Form form;

  /** The state from which it was first reached: for a callee's first, the call. */
  public final @Nullable State parent;

  int[] successors = NO_STATES;
  List<Procedure> callees = List.of();

  /** Whether its step may leave the heap as large as it was. */
  boolean mayKeepSize;

  /** Whether its step may give a callee the whole heap. */
  boolean mayPassAll;

  /** Why some successors are not known; null if all are. */
  @Nullable String gap;

  State(
      int id,
      Procedure procedure,
      int position,
      @Nullable Exit exit,
      Form form,
      @Nullable State parent) {
    this.id = id;
    this.procedure = procedure;
    this.position = position;
    this.exit = exit;
    this.form = form;
    this.parent = parent;
  }

  /** In the same procedure. The caller must not change the array. */
  public int[] successors() {
    return successors;
  }

  public List<Procedure> callees() {
    return callees;
  }

  public @Nullable String gap() {
    return gap;
  }

  public boolean isTerminated() {
    return exit != null && exit.isOrderly();
  }

  /** The step that it is about to take; null if it is final. */
  public @Nullable Op step() {
    return exit == null ? procedure.code.stepAt(position) : null;
  }

  /** The shortest way here, through the calls that are still open. */
  public List<State> history() {
    List<State> states = new ArrayList<>();
    for (State state = this; state != null; state = state.parent) {
      states.add(state);
    }
    return states.reversed();
  }

  void addSuccessor(State next) {
    for (int known : successors) {
      if (known == next.id) {
        return;
      }
    }
    successors = Arrays.copyOf(successors, successors.length + 1);
    successors[successors.length - 1] = next.id;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof State state
        && procedure.id == state.procedure.id
        && position == state.position
        && exit == state.exit
        && form.equals(state.form);
  }

  @Override
  public int hashCode() {
    return form.hashCode() + 31 * (position + 1021 * procedure.id);
  }
}
