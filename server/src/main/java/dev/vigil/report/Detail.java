package dev.vigil.report;

/** Results that cost extra, and so are made only when they are wanted. */
public enum Detail {
  /** The {@link Offers} of each verdict. */
  OFFERS,
  /** Each {@link PointerShape}. */
  POINTER_SHAPES,
  /** Each {@link Exploration}. */
  EXPLORATIONS
}
