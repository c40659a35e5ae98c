package dev.vigil.ir;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * Straight-line code.
 *
 * @param handler the block that takes what is thrown in this one, or {@link #NO_HANDLER}
 */
public record Block(List<Instruction> instructions, Terminator terminator, int handler)
    implements Serializable {
  public static final int NO_HANDLER = -1;

  /** The terminator's targets, then the handler. */
  public List<Integer> successors() {
    if (handler == NO_HANDLER) {
      return terminator.targets();
    }
    List<Integer> all = new ArrayList<>(terminator.targets());
    all.add(handler);
    return all;
  }
}
