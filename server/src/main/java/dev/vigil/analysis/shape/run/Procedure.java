package dev.vigil.analysis.shape.run;

import dev.vigil.analysis.shape.heap.Heap;
import dev.vigil.analysis.shape.heap.Split;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function run from one precondition. With its final states, that is a contract. */
public final class Procedure {
  /**
   * A call that waits for results.
   *
   * @param split null if the callee only reads, and the caller goes on with {@code heap}
   */
  record Caller(State state, Op op, @Nullable Split split, Heap heap) {}

  /** 0 for the entry. */
  public final int id;

  public final Code code;

  /** Whether it works on a copy of the heap, which its callers do not take back. */
  public final boolean borrows;

  /** One, except for the entry. */
  public final List<State> starts = new ArrayList<>();

  public final List<State> finals = new ArrayList<>();
  final List<Caller> callers = new ArrayList<>();
  int size;

  Procedure(int id, Code code, boolean borrows) {
    this.id = id;
    this.code = code;
    this.borrows = borrows;
  }

  public boolean isEntry() {
    return id == 0;
  }
}
