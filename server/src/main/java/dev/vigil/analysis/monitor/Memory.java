package dev.vigil.analysis.monitor;

import dev.vigil.smt.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The cells that one path has read or written; immutable. Distinct address terms are taken to be
 * distinct cells. Code that may have changed a cell only marks it as doubted: see {@link Access}.
 */
@SuppressWarnings("ReferenceEquality") // Values are immutable: the same object means no change.
final class Memory {
  static final Memory UNTOUCHED = new Memory(new Cell[0], List.of());

  enum Doubt {
    NONE,
    /** Another thread may have written it, as is checked again under a lock. */
    SHARED,
    WRITTEN
  }

  /**
   * @param everywhere whether every path to here has touched it
   */
  record Cell(Term address, Term value, boolean stored, Doubt doubt, boolean everywhere) {
    Cell(Term address, Term value, boolean stored, Doubt doubt) {
      this(address, value, stored, doubt, true);
    }
  }

  /** Bytes of one object. */
  record Extent(Term start, long size) {
    boolean covers(Term address) {
      long distance = address.offset() - start.offset();
      return address.withoutOffset().equals(start.withoutOffset())
          && distance >= 0
          && distance < size;
    }
  }

  /** Sorted by the hash of the address. */
  private final Cell[] cells;

  private final List<Extent> zeroed;

  private Memory(Cell[] cells, List<Extent> zeroed) {
    this.cells = cells;
    this.zeroed = zeroed;
  }

  /** A view, which must not be changed. */
  List<Cell> cells() {
    return Arrays.asList(cells);
  }

  @Nullable Cell at(Term address) {
    int index = indexOf(address);
    return index < 0 ? null : cells[index];
  }

  /** What an address holds if nothing has touched it. */
  Term initial(Term address, int bits) {
    for (Extent extent : zeroed) {
      if (extent.covers(address)) {
        return Term.constant(0, bits);
      }
    }
    return Term.cell(address, bits);
  }

  /** Whether every path to here has read or written something in the object. */
  boolean hasTouched(Term object) {
    for (Cell cell : cells) {
      if (cell.everywhere() && cell.address().base().equals(object)) {
        return true;
      }
    }
    return false;
  }

  Memory with(Cell cell) {
    int index = indexOf(cell.address());
    Cell[] changed = Arrays.copyOf(cells, cells.length + (index < 0 ? 1 : 0));
    if (index < 0) {
      index = ~index;
      System.arraycopy(cells, index, changed, index + 1, cells.length - index);
    }
    changed[index] = cell;
    return new Memory(changed, zeroed);
  }

  Memory doubting(Doubt doubt, Predicate<Cell> affected) {
    Cell[] changed = cells;
    for (int i = 0; i < cells.length; i++) {
      Cell cell = cells[i];
      if (cell.doubt().compareTo(doubt) < 0 && affected.test(cell)) {
        changed = changed == cells ? cells.clone() : changed;
        changed[i] =
            new Cell(cell.address(), cell.value(), cell.stored(), doubt, cell.everywhere());
      }
    }
    return changed == cells ? this : new Memory(changed, zeroed);
  }

  Memory withZeroed(Extent extent) {
    List<Extent> more = new ArrayList<>(zeroed);
    more.add(extent);
    return new Memory(without(cell -> extent.covers(cell.address())).cells, more);
  }

  Memory without(Predicate<Cell> unwanted) {
    return new Memory(Arrays.stream(cells).filter(unwanted.negate()).toArray(Cell[]::new), zeroed);
  }

  Memory withoutZeroed(Term object) {
    return zeroed.isEmpty()
        ? this
        : new Memory(
            cells,
            zeroed.stream().filter(extent -> !extent.start().base().equals(object)).toList());
  }

  /** Whether some cell holds values in the two memories that pass the test. */
  boolean anyDifference(Memory other, BiPredicate<Term, Term> test) {
    if (cells == other.cells) {
      return false;
    }
    for (Cell cell : cells) {
      Term theirs = cell.stored() ? other.counterpart(cell).value() : cell.value();
      if (!theirs.equals(cell.value()) && test.test(cell.value(), theirs)) {
        return true;
      }
    }
    return false;
  }

  /** The memory of either path; {@code either} makes one value of two that differ. */
  Memory join(Memory other, BiFunction<Term, Term, Term> either) {
    if (this == other) {
      return this;
    }
    List<Cell> joined = new ArrayList<>(cells.length + 4);
    int next = 0;
    for (Cell cell : cells) {
      for (;
          next < other.cells.length
              && other.cells[next].address().hashCode() <= cell.address().hashCode();
          next++) {
        Cell theirs = other.cells[next];
        if (theirs != cell && indexOf(theirs.address()) < 0 && !isTransient(theirs.address())) {
          joined.add(join(counterpart(theirs), theirs, either));
        }
      }
      if (next > 0 && other.cells[next - 1] == cell) {
        joined.add(cell);
      } else if (other.indexOf(cell.address()) >= 0 || !isTransient(cell.address())) {
        joined.add(join(cell, other.counterpart(cell), either));
      }
    }
    for (; next < other.cells.length; next++) {
      if (!isTransient(other.cells[next].address())) {
        joined.add(join(counterpart(other.cells[next]), other.cells[next], either));
      }
    }
    return new Memory(
        joined.toArray(Cell[]::new), zeroed.stream().filter(other.zeroed::contains).toList());
  }

  /** Reached through a pointer that the paths which have not touched it are unlikely to have. */
  static boolean isTransient(Term address) {
    Term.Op root = Regions.root(address).op();
    return root == Term.Op.SYMBOL;
  }

  private static Cell join(Cell mine, Cell theirs, BiFunction<Term, Term, Term> either) {
    Term value =
        mine.value().equals(theirs.value())
            ? mine.value()
            : either.apply(mine.value(), theirs.value());
    Doubt doubt = mine.doubt().compareTo(theirs.doubt()) < 0 ? theirs.doubt() : mine.doubt();
    return new Cell(
        mine.address(),
        value,
        mine.stored() || theirs.stored(),
        doubt,
        mine.everywhere() && theirs.everywhere());
  }

  private Cell counterpart(Cell cell) {
    Cell mine = at(cell.address());
    if (mine != null) {
      return mine;
    }
    // A value that the other path merely read may as well have been here too.
    Term value =
        cell.stored() && !cell.address().name().equals(Escapes.WRAPPED)
            ? initial(cell.address(), cell.value().bits())
            : cell.value();
    return new Cell(cell.address(), value, false, Doubt.NONE, false);
  }

  /** The cell's index, or the complement of where it belongs. */
  private int indexOf(Term address) {
    int hash = address.hashCode();
    int low = 0;
    int high = cells.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (cells[middle].address().hashCode() < hash) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    for (; low < cells.length && cells[low].address().hashCode() == hash; low++) {
      if (cells[low].address().equals(address)) {
        return low;
      }
    }
    return ~low;
  }
}
