package dev.vigil.ir;

/** Who can name a function or a global. */
public enum Linkage {
  /** Its own file alone: C's {@code static}, Java's {@code private}. */
  INTERNAL,
  EXTERNAL
}
