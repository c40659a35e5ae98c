package dev.vigil.symbolic;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import dev.vigil.smt.Interval;
import dev.vigil.smt.Term;
import dev.vigil.smt.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Works out where a place of the IR lies, and holds its indices to their declared arrays. */
final class Locations {
  /**
   * A place with its parts evaluated.
   *
   * @param offset in bytes from the pointer
   * @param reach the bytes, counted likewise, that declared array lengths keep it within
   * @param bit where a bit-field starts in its first byte
   */
  record Located(Lvalue lvalue, Term offset, Interval reach, int bit, int bitWidth) {
    Term pointer() {
      return lvalue.pointer();
    }

    Place place() {
      return lvalue.place();
    }

    Members.Cell cell() {
      return new Members.Cell(Memory.address(pointer(), offset));
    }

    int size() {
      return bitWidth > 0
          ? Math.min(Long.BYTES, (bit + bitWidth + 7) / 8)
          : Places.sizeOf(place().type());
    }

    /** What a loop that writes it in unknown objects may have changed. */
    Object key() {
      return place().member().map(Object.class::cast).orElse(place().type());
    }
  }

  private final Run run;

  Locations(Run run) {
    this.run = run;
  }

  Term addressOf(State state, Place place) {
    Located located = locate(state, place, false);
    noteMember(state, located.lvalue());
    return Memory.address(located.pointer(), located.offset());
  }

  /**
   * @param accessed false if only the address is wanted, which may lie outside
   */
  Located locate(State state, Place place, boolean accessed) {
    Term pointer =
        switch (place.base()) {
          case Place.Local local -> run.objects.local(local.variable()).base;
          case Place.Global global -> run.objects.addressOf(new Statics.Variable(global));
          case Place.Deref deref -> run.evaluator.value(state, deref.pointer());
        };
    List<Term> indices = new ArrayList<>(1);
    for (Place.Step step : place.steps()) {
      if (step instanceof Place.Index index) {
        Term value = run.evaluator.value(state, index.index());
        indices.add(Terms.resize(value, Long.SIZE, Type.isSigned(index.index().type())));
      }
    }
    Lvalue lvalue = new Lvalue(place, pointer, indices);
    if (accessed) {
      checkIndices(state, lvalue);
    }
    return locate(lvalue);
  }

  Located locate(Lvalue lvalue) {
    Place place = lvalue.place();
    Term offset = Logic.number(0);
    Interval reach = Interval.ALL;
    long bit = 0;
    int bitWidth = 0;
    int nextIndex = 0;
    for (int i = 0; i < place.steps().size(); i++) {
      if (place.steps().get(i) instanceof Place.Field field) {
        boolean hidden = field.bitOffset() < 0;
        offset = Terms.add(offset, hidden ? Statics.offsetOf(field) : field.bitOffset() / 8);
        bit = hidden ? 0 : field.bitOffset() % 8;
        bitWidth = field.bitWidth();
      } else if (place.steps().get(i) instanceof Place.Index index) {
        long size = index.elementSize() < 0 ? Places.sizeOf(place.type()) : index.elementSize();
        Term value = lvalue.indices().get(nextIndex++);
        if (offset.isConstant() && !value.isConstant() && isArray(place, i)) {
          long end =
              isSized(place, i) ? offset.value() + size * index.length() - 1 : Long.MAX_VALUE >> 1;
          reach = new Interval(offset.value(), end);
        }
        offset = Terms.add(offset, Logic.times(value, size));
      }
    }
    return new Located(lvalue, run.unknowns.intern(offset), reach, (int) bit, bitWidth);
  }

  /** Notes the innermost array member that an address is taken from, if there is one. */
  private void noteMember(State state, Lvalue lvalue) {
    Place place = lvalue.place();
    for (int i = place.steps().size() - 1; i > 0; i--) {
      if (place.steps().get(i) instanceof Place.Index index
          && place.steps().get(i - 1) instanceof Place.Field field
          && isSized(place, i)) {
        Place array = new Place(place.base(), place.steps().subList(0, i), place.type());
        long size = index.length() * index.elementSize();
        if (isLast(lvalue, array, size) || isViewOfUnion(lvalue, array)) {
          run.members.noteNoMember(place);
          return;
        }
        run.members.noteAddress(
            place,
            targets(state, locate(new Lvalue(array, lvalue.pointer(), lvalue.indices()))).stream()
                .flatMap(
                    target ->
                        Stream.ofNullable(target.object())
                            .map(
                                object ->
                                    new Members.Member(
                                        target.when(),
                                        object,
                                        target.offset(),
                                        size,
                                        field.name())))
                .toList());
        return;
      }
    }
  }

  /** Compilers let the last member of what a pointer points to go on for as long as its object. */
  private boolean isLast(Lvalue lvalue, Place array, long size) {
    if (!(array.base() instanceof Place.Deref(Expr pointer)
        && pointer.type() instanceof Type.Pointer(Type.Aggregate whole, _))) {
      return false;
    }
    Term end =
        Terms.add(locate(new Lvalue(array, lvalue.pointer(), lvalue.indices())).offset(), size);
    return end.isConstant()
        && end.value() + Long.BYTES > whole.size()
        && run.environment.members(whole).stream()
            .noneMatch(
                member ->
                    member.steps().getFirst() instanceof Place.Field field
                        && field.bitOffset() >= end.value() * Byte.SIZE);
  }

  /** An array at the start of a union is how code names the bytes of the whole. */
  private boolean isViewOfUnion(Lvalue lvalue, Place array) {
    if (!(array.base() instanceof Place.Deref(Expr pointer)
        && pointer.type() instanceof Type.Pointer(Type.Aggregate whole, _))) {
      return false;
    }
    List<Place.Step> alternatives =
        run.environment.members(whole).stream()
            .map(member -> member.steps().getFirst())
            .distinct()
            .toList();
    return alternatives.size() > 1
        && alternatives.stream()
            .allMatch(step -> step instanceof Place.Field field && field.bitOffset() == 0)
        && locate(new Lvalue(array, lvalue.pointer(), lvalue.indices()))
            .offset()
            .equals(Logic.number(0));
  }

  /** Whether a step selects from a declared array, and is not undone by arithmetic after it. */
  private static boolean isArray(Place place, int step) {
    List<Place.Step> steps = place.steps();
    Place.Index index = (Place.Index) steps.get(step);
    boolean movedOn =
        step + 1 < steps.size()
            && steps.get(step + 1) instanceof Place.Index next
            && next.length() < 0;
    return !movedOn
        && (index.length() >= 0 || (step > 0 && steps.get(step - 1) instanceof Place.Field));
  }

  /** A member of no or one element is the old way to declare a flexible array. */
  private static boolean isSized(Place place, int step) {
    long length = ((Place.Index) place.steps().get(step)).length();
    return length > (step > 0 && place.steps().get(step - 1) instanceof Place.Field ? 1 : 0);
  }

  private void checkIndices(State state, Lvalue lvalue) {
    Place place = lvalue.place();
    int nextIndex = 0;
    for (int i = 0; i < place.steps().size(); i++) {
      if (place.steps().get(i) instanceof Place.Index index) {
        Term value = lvalue.indices().get(nextIndex++);
        if (isArray(place, i)) {
          Term length = Logic.number(index.length());
          boolean sized = isSized(place, i);
          Term holds =
              sized && value.bits() == Long.SIZE && !Type.isSigned(index.index().type())
                  ? Logic.less(false, value, length)
                  : Logic.and(
                      Type.isSigned(index.index().type())
                          ? Logic.atMost(true, Logic.number(0), value)
                          : Term.TRUE,
                      sized ? Logic.less(true, value, length) : Term.TRUE);
          Frame frame = run.frame();
          int steps = i;
          run.checks.require(
              state,
              Fault.OUT_OF_BOUNDS,
              Term.TRUE,
              holds,
              List.of(value),
              () ->
                  outside(
                      frame,
                      new Place(place.base(), place.steps().subList(0, steps), place.type()),
                      index,
                      value));
        }
      }
    }
  }

  private static String outside(Frame frame, Place array, Place.Index index, Term value) {
    return "index "
        + (value.isConstant() ? Long.toString(value.value()) : frame.quote(index.index()).get())
        + " is outside "
        + frame.quote(new Expr.AddressOf(array, Type.VOID)).get()
        + (index.length() > 0 ? ", which has " + index.length() + " elements" : "");
  }

  List<Pointers.Target> targets(State state, Located located) {
    List<Pointers.Target> targets = new ArrayList<>(1);
    for (Pointers.Target target : run.pointers.targets(state, located.pointer())) {
      Term offset =
          target.object() == null ? target.offset() : Terms.add(target.offset(), located.offset());
      targets.add(new Pointers.Target(target.when(), target.object(), offset));
    }
    return targets;
  }
}
