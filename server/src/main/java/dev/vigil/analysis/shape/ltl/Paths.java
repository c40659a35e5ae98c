package dev.vigil.analysis.shape.ltl;

/** The states that a formula is checked on, by number. */
public interface Paths {
  int[] starts();

  /** A final state is its own successor. */
  int[] successors(int state);

  /** False if no real run is in the state infinitely often. It may be costly to tell. */
  boolean mayRecur(int state);

  /** Whether the state has successors that are not known. */
  boolean isOpen(int state);

  /** Whether a path through the state may count on the atom's having this value. */
  boolean allows(int state, Atom atom, boolean value);
}
