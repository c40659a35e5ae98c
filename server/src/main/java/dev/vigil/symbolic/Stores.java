package dev.vigil.symbolic;

import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a function and its callees may store to. Members and elements are known by their types, and
 * not by the objects that they are in.
 *
 * @param reached the functions whose code this rests on, with a body or not
 * @param isComplete false if there were too many of those, so that it may store to anything
 */
record Stores(Set<Target> targets, Set<String> reached, boolean isComplete) {
  sealed interface Target {}

  record Global(String symbol) implements Target {}

  /** The members of a union are one, and so are all the bit-fields of a struct. */
  record Member(String owner, Object position) implements Target {
    static Member of(Place.Field field) {
      Object position = field.bitOffset() < 0 ? field.name() : field.bitOffset();
      return new Member(field.owner(), field.bitWidth() > 0 ? ":" : position);
    }
  }

  /** Every member of a struct. */
  record Whole(String owner) implements Target {}

  /** An array's element, or whatever else a pointer to a scalar leads to. */
  record Element(Class<?> kind, long size) implements Target {
    static Element of(Type scalar) {
      return new Element(scalar.getClass(), Type.sizeOf(scalar));
    }
  }

  /**
   * The targets of which any one changes what a place holds.
   *
   * @param isPointedTo whether the callee was given its address
   */
  static Set<Target> changing(Place place, boolean isPointedTo) {
    Set<Target> targets = new HashSet<>();
    if (place.base() instanceof Place.Global global) {
      targets.add(new Global(global.symbol()));
    }
    addFields(place.steps(), targets);
    if (isPointedTo || isElement(place)) {
      targets.add(Element.of(place.type()));
    }
    return targets;
  }

  static void addFields(List<Place.Step> steps, Set<Target> targets) {
    for (Place.Step step : steps) {
      if (step instanceof Place.Field field) {
        targets.add(Member.of(field));
        targets.add(new Whole(field.owner()));
      }
    }
  }

  static boolean isElement(Place place) {
    return place.steps().isEmpty() ? place.base() instanceof Place.Deref : place.member().isEmpty();
  }

  boolean includesAny(Set<Target> wanted) {
    return !isComplete || wanted.stream().anyMatch(targets::contains);
  }
}
