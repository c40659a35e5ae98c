package dev.vigil.ir;

import dev.vigil.source.Location;
import java.io.Serializable;

/**
 * A function with a body.
 *
 * @param symbol unique in the program
 * @param name as findings give it: {@code f} in C, {@code Outer.Inner.method} in Java, also for a
 *     lambda in it
 * @param nameSpan where the name stands in the definition
 */
public record Function(
    String symbol, String name, Linkage linkage, Origin origin, Span nameSpan, Body body)
    implements Serializable {
  /** The same function, moved or rewritten. */
  public Function with(Origin start, Body code) {
    return new Function(symbol, name, linkage, start, nameSpan, code);
  }

  /** Where its name stands. */
  public Location location() {
    return origin.locate(nameSpan);
  }
}
