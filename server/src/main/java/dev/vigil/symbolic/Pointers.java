package dev.vigil.symbolic;

import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Splits a pointer into the objects that it may point into. */
final class Pointers {
  private static final int MAX_TARGETS = 64;

  /** Addresses within a page of zero are null with an offset, or error codes. */
  private static final long PAGE = 4096;

  /**
   * @param object null for a pointer to nothing
   * @param offset in bytes, 64 bits wide
   */
  record Target(Term when, @Nullable Storage object, Term offset) {}

  private record Part(Term when, Term base, Term offset) {}

  private final Run run;
  private final IdentityHashMap<Term, List<Part>> known = new IdentityHashMap<>();

  Pointers(Run run) {
    this.run = run;
  }

  /** Those that the state's guard does not rule out. */
  List<Target> targets(State state, Term pointer) {
    List<Part> parts = split(pointer);
    if (parts.size() == 1) {
      return List.of(target(Term.TRUE, parts.getFirst()));
    }

    Target nowhere = new Target(Term.TRUE, null, Logic.number(0));
    if (run.decide(state, Logic.isZero(pointer)).equals(Term.TRUE)) {
      return List.of(nowhere);
    }
    List<Target> targets = new ArrayList<>();
    for (Part part : parts) {
      Term when = run.decide(state, part.when());
      if (!when.equals(Term.FALSE)) {
        boolean isTestedNull =
            when.size() < MAX_TARGETS && Logic.conjuncts(when).contains(Logic.isZero(part.base()));
        targets.add(isTestedNull ? new Target(when, null, part.offset()) : target(when, part));
      }
    }
    return targets.size() == 1
        ? List.of(new Target(Term.TRUE, targets.getFirst().object(), targets.getFirst().offset()))
        : targets;
  }

  /** Whether the run knows how large each object is that it may point into. */
  boolean isSized(State state, Term pointer) {
    return targets(state, pointer).stream()
        .allMatch(to -> to.object() == null || to.object().size != null);
  }

  /** The pointer without the choices that the guard has settled. */
  Term narrow(State state, Term pointer) {
    if (!pointer.usesAny(Term.maskOf(Op.SELECT)) || split(pointer).size() == 1) {
      return pointer;
    }
    List<Target> targets = targets(state, pointer);
    Storage object = targets.size() == 1 ? targets.getFirst().object() : null;
    return object == null || object.kind == Storage.Kind.WILD
        ? pointer
        : Memory.address(object.base, targets.getFirst().offset());
  }

  /** Chooses among what each object gives; null if the pointer is to none. */
  @Nullable Term choose(List<Target> targets, BiFunction<Storage, Target, Term> each) {
    Term value = null;
    for (Target target : targets.reversed()) {
      if (target.object() != null) {
        Term here = each.apply(target.object(), target);
        value = value == null ? here : Logic.select(target.when(), here, value);
      }
    }
    return value;
  }

  private Target target(Term when, Part part) {
    boolean isNull = part.base().isConstant() && part.base().value() == 0;
    return new Target(when, isNull ? null : run.objects.of(part.base()), part.offset());
  }

  private List<Part> split(Term pointer) {
    if (pointer.op().isUninterpreted()) {
      return whole(pointer);
    }
    if (pointer.isConstant()) {
      return pointer.value() > -PAGE && pointer.value() < PAGE
          ? List.of(new Part(Term.TRUE, Term.constant(0, pointer.bits()), wide(pointer)))
          : whole(pointer);
    }
    List<Part> parts = known.get(pointer);
    if (parts == null) {
      parts =
          switch (pointer.op()) {
            case SELECT -> ofChoice(pointer);
            case ADD ->
                isPointer(pointer.right()) && !isPointer(pointer.left())
                    ? moved(pointer.right(), wide(pointer.left()))
                    : moved(pointer.left(), wide(pointer.right()));
            case SUBTRACT ->
                moved(pointer.left(), Logic.minus(Logic.number(0), wide(pointer.right())));
            default -> whole(pointer);
          };
      known.put(pointer, parts);
    }
    return parts;
  }

  private boolean isPointer(Term term) {
    return !term.isConstant() && split(term).stream().anyMatch(part -> Logic.isObject(part.base()));
  }

  private List<Part> moved(Term pointer, Term distance) {
    return split(pointer).stream()
        .map(part -> new Part(part.when(), part.base(), Terms.add(part.offset(), distance)))
        .toList();
  }

  private List<Part> ofChoice(Term choice) {
    Term condition = choice.left();
    Map<Term, Part> yes = new LinkedHashMap<>();
    split(choice.right()).forEach(part -> yes.put(part.base(), part));
    List<Part> parts = new ArrayList<>();
    for (Part no : split(Logic.otherwise(choice))) {
      Part same = yes.remove(no.base());
      parts.add(
          same == null
              ? new Part(Logic.and(Logic.not(condition), no.when()), no.base(), no.offset())
              : new Part(
                  Logic.select(condition, same.when(), no.when()),
                  no.base(),
                  Logic.select(condition, same.offset(), no.offset())));
    }
    for (Part part : yes.values()) {
      parts.add(new Part(Logic.and(condition, part.when()), part.base(), part.offset()));
    }
    return parts.size() <= MAX_TARGETS ? parts : whole(run.unknowns.vague(choice.bits()));
  }

  private static List<Part> whole(Term base) {
    return List.of(new Part(Term.TRUE, base, Logic.number(0)));
  }

  private static Term wide(Term offset) {
    return Terms.resize(offset, Long.SIZE, true);
  }
}
