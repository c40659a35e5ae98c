package dev.vigil.analysis.invariant.code;

import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Interval;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * A part of memory that fields alone lead to.
 *
 * @param base a {@link Local}, a {@link Place.Global}, the slot of a pointer, or {@link #ANYWHERE}
 * @param whole false if it is some unknown part of what the fields lead to, as for an element
 */
public record Cell(Object base, List<Place.Field> fields, Type type, boolean whole) {
  static final Interval LENGTHS =
      new Interval(BigInteger.ZERO, BigInteger.valueOf(Integer.MAX_VALUE));

  /** The base of what an unknown pointer leads to. */
  static final String ANYWHERE = "anywhere";

  /** What an unknown call may write. */
  static final Cell SHARED = new Cell(ANYWHERE, List.of(), Type.VOID, false);

  private static final List<Place.Field> LENGTH = List.of(new Place.Field("[]", "length", -1, 0));

  /**
   * @param call tells apart the copies of an inlined function's variable
   * @param escapes whether its address is taken
   */
  record Local(int call, Variable variable, boolean escapes) {}

  static Cell lengthOf(Formula pointer) {
    return new Cell(pointer, LENGTH, Type.INT, true);
  }

  /** The part of this that the steps lead to. */
  Cell then(List<Place.Step> steps, Type part) {
    List<Place.Field> path = new ArrayList<>(fields);
    for (Place.Step step : steps) {
      if (!(step instanceof Place.Field field) || field.bitWidth() != 0) {
        // An index may be negative or out of bounds, so in C it may lead to any part.
        return new Cell(base instanceof Formula ? ANYWHERE : base, List.of(), Type.CODE, false);
      }
      path.add(field);
    }
    return new Cell(base, path, part, whole);
  }

  public boolean isLength() {
    return fields.equals(LENGTH);
  }

  /** Whether other threads may see it. */
  public boolean isShared() {
    return !isLength() && !(base instanceof Local);
  }

  private boolean isNamed() {
    return base instanceof Local || base instanceof Place.Global;
  }

  private boolean isPrivate() {
    return base instanceof Local local && !local.escapes();
  }

  /**
   * Whether writing this may change the other.
   *
   * @param managed whether a field can be reached by its name alone; in C nothing is assumed of
   *     types, as much code is compiled without strict aliasing
   */
  boolean mayOverlap(Cell other, boolean managed) {
    if (other.isLength() || equals(SHARED)) {
      return !other.isLength() && !other.isPrivate();
    }
    if (managed) {
      boolean isStatic = isNamed() || other.isNamed();
      return isStatic
          ? base.equals(other.base)
          : (!fields.isEmpty() && fields.equals(other.fields));
    }
    if (!base.equals(other.base)) {
      return !(isNamed() && other.isNamed()) && !isPrivate() && !other.isPrivate();
    }
    return start() < other.end() && other.start() < end();
  }

  private long start() {
    return fields.stream().mapToLong(Place.Field::bitOffset).sum();
  }

  private long end() {
    long size = Type.sizeOf(type);
    return size <= 0 ? Long.MAX_VALUE : start() + size * Byte.SIZE;
  }
}
