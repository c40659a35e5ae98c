package dev.vigil.symbolic;

import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What must hold for memory to be read, written or freed through a pointer. */
final class Accesses {
  /**
   * One use of a pointer.
   *
   * @param element what the code takes the memory for
   * @param name how messages quote the pointer
   */
  record Use(Demand.Kind kind, Term pointer, Type element, Supplier<String> name) {}

  private final Run run;
  private final Map<Object, Set<Storage>> relinked = new HashMap<>();

  /** Freed inputs that were read again from a link which may have changed under another name. */
  private final Set<Term> stale = new HashSet<>();

  /** Likewise, inputs that were written. */
  private final Set<Term> revisited = new HashSet<>();

  Accesses(Run run) {
    this.run = run;
  }

  void noteRelinked(Object member, Storage object) {
    relinked.computeIfAbsent(linkOf(member), _ -> new HashSet<>()).add(object);
  }

  /** A list's head may be of another type than its nodes, with the same links. */
  private static Object linkOf(Object member) {
    return member instanceof Place.Field field ? List.of(field.name(), field.bitOffset()) : member;
  }

  /** Unlinking a node of a doubly linked list writes the link to it by way of the node itself. */
  void noteRead(Heap heap, Object member, Storage object, Term value) {
    if (!relinked.isEmpty()
        && (!heap.freed.isEmpty() || (value.op() == Op.CELL && heap.contents.containsKey(value)))
        && relinked.getOrDefault(linkOf(member), Set.of()).stream()
            .anyMatch(other -> !other.equals(object))) {
      run.unknowns.in(value).stream().filter(heap.freed::containsKey).forEach(stale::add);
      if (value.op() == Op.CELL && heap.contents.containsKey(value)) {
        revisited.add(value);
      }
    }
  }

  /** Whether a link may in truth have moved on to another node, whose links were not cleared. */
  boolean isRevisited(Storage node) {
    return !revisited.isEmpty() && revisited.contains(node.base);
  }

  /** Checks {@code length} bytes at the target's offset. */
  void check(State state, Pointers.Target target, Term length, Use use) {
    Storage object = checkObject(state, target, use);
    if (object == null) {
      return;
    }
    Term size = object.size;
    if (size != null) {
      run.checks.require(
          state,
          Fault.OUT_OF_BOUNDS,
          target.when(),
          fits(target.offset(), length, size),
          List.of(use.pointer(), target.offset(), length, size),
          () -> outside(object, target.offset(), length, use));
    } else if (!isDeclared(object, target.offset(), length)) {
      long origin = use.pointer().withoutOffset().equals(object.base) ? use.pointer().offset() : 0;
      Demand demand =
          new Demand(use.kind(), object.base, target.offset(), length, use.element(), origin);
      run.checks.demand(state, target.when(), demand, () -> use.name().get() + " is null");
    }
  }

  /** A struct that is defined elsewhere is at least as large as its declaration says. */
  private static boolean isDeclared(Storage object, Term offset, Term length) {
    return object.kind == Storage.Kind.GLOBAL
        && fits(offset, length, Logic.number(Math.max(0, Type.sizeOf(object.type))))
            .equals(Term.TRUE);
  }

  /** Checks a range, which may be empty and then asks nothing of its pointer. */
  void checkRange(State state, Term when, Term length, Use use) {
    Term used = run.decide(state, Logic.and(when, Logic.isNonZero(length)));
    if (!used.equals(Term.FALSE)) {
      for (Pointers.Target target : run.pointers.targets(state, use.pointer())) {
        check(
            state,
            new Pointers.Target(Logic.and(used, target.when()), target.object(), target.offset()),
            length,
            use);
      }
    }
  }

  /** Checks that a pointer could be freed or called, without doing so. */
  void checkKind(State state, Term when, Use use) {
    checkStart(state, when, use);
    if (use.kind() == Demand.Kind.FREE) {
      for (Pointers.Target target : run.pointers.targets(state, use.pointer())) {
        Storage object = target.object();
        if (object != null) {
          Term here = Logic.all(List.of(when, target.when(), Logic.isNonZero(object.base)));
          checkAlive(state, here, object, use);
        }
      }
    }
  }

  private void checkStart(State state, Term when, Use use) {
    Storage.Kind wanted = use.kind() == Demand.Kind.FREE ? Storage.Kind.HEAP : Storage.Kind.CODE;
    for (Pointers.Target target : run.pointers.targets(state, use.pointer())) {
      Storage object = target.object();
      Term here = Logic.and(when, target.when());
      if (object != null && object.kind == Storage.Kind.INPUT) {
        Demand demand =
            new Demand(use.kind(), object.base, target.offset(), Logic.number(0), use.element());
        run.checks.demand(state, here, demand, () -> use.name().get() + " is null");
      } else if (object != null && object.kind == Storage.Kind.WILD) {
        run.record.isBlind |= wanted == Storage.Kind.HEAP;
        run.checks.giveUp(state, here, () -> "cannot tell where " + use.name().get() + " points");
      } else {
        boolean frees = wanted == Storage.Kind.HEAP;
        run.checks.require(
            state,
            frees ? Fault.INVALID_FREE : object == null ? Fault.NULL : Fault.INVALID_ACCESS,
            here,
            object != null && object.kind == wanted ? Logic.isZero(target.offset()) : Term.FALSE,
            List.of(use.pointer()),
            () ->
                use.name().get()
                    + (frees
                        ? " is not the start of a heap block"
                        : " is called, but is no function"));
      }
    }
  }

  /** A callee that is skipped is taken to use what the function made and gives it. */
  void checkHandedOver(State state, Argument argument) {
    if (argument.type() instanceof Type.Pointer) {
      for (Pointers.Target target : run.pointers.targets(state, argument.value())) {
        if (target.object() != null && target.object().isOwn()) {
          var _ =
              checkObject(
                  state,
                  target,
                  new Use(Demand.Kind.READ, argument.value(), Type.VOID, argument.name()));
        }
      }
    }
  }

  /** Checks all but the bounds; gives the object if those are worth checking. */
  @Nullable Storage checkObject(State state, Pointers.Target target, Use use) {
    Storage object = target.object();
    if (object == null) {
      boolean isCode = target.offset().isConstant() && target.offset().value() < 0;
      fail(
          state,
          isCode ? Fault.INVALID_ACCESS : Fault.NULL,
          target,
          use,
          isCode ? " is an error code" : " is null");
      return null;
    }
    if (object.kind == Storage.Kind.WILD) {
      run.checks.giveUp(
          state, target.when(), () -> "cannot tell where " + use.name().get() + " points");
      return null;
    }
    if (object.kind == Storage.Kind.CODE) {
      fail(state, Fault.INVALID_ACCESS, target, use, " points to a function, not to data");
      return null;
    }
    if (object.owner != null && object.owner.hasReturned) {
      String gone = " points to a variable of " + object.owner.name + ", which has returned";
      fail(state, Fault.INVALID_ACCESS, target, use, gone);
      return null;
    }
    if (object.hasExpired) {
      String local = object.name.isEmpty() ? "a compound literal" : "'" + object.name + "'";
      fail(
          state,
          Fault.INVALID_ACCESS,
          target,
          use,
          " points to " + local + ", whose block has ended");
      return null;
    }
    boolean isConstant =
        object.readOnly || (object.variable != null && object.variable.isConstant());
    if (isConstant && use.kind() == Demand.Kind.WRITE) {
      String constant =
          object.name.isEmpty() ? "a string literal" : "the constant '" + object.name + "'";
      run.checks.require(
          state,
          Fault.INVALID_ACCESS,
          target.when(),
          Term.FALSE,
          List.of(use.pointer()),
          () -> "write to " + constant);
      return null;
    }
    checkAlive(state, target.when(), object, use);
    return object;
  }

  void free(State state, Term when, Term pointer, Supplier<String> name) {
    Use use = new Use(Demand.Kind.FREE, pointer, Type.VOID, name);
    Term really = run.decide(state, Logic.and(when, Logic.isNonZero(pointer)));
    if (really.equals(Term.FALSE)) {
      return;
    }
    checkStart(state, really, use);
    for (Pointers.Target target : run.pointers.targets(state, pointer)) {
      Storage object = target.object();
      if (object != null) {
        Term here =
            run.decide(
                state, Logic.and(Logic.and(when, target.when()), Logic.isNonZero(object.base)));
        checkAlive(state, here, object, use);
        state.heap.freed.put(object.base, Logic.or(state.heap.freedWhen(object.base), here));
        if (object.kind == Storage.Kind.INPUT) {
          run.record.freedInputs.add(object.base);
        }
      }
    }
    run.note(state, () -> name.get() + " is freed");
  }

  private void checkAlive(State state, Term when, Storage object, Use use) {
    if (stale.contains(object.base)) {
      run.record.assumptions.add("a node is unlinked before it is freed");
      return;
    }
    boolean frees = use.kind() == Demand.Kind.FREE;
    run.checks.require(
        state,
        frees ? Fault.DOUBLE_FREE : Fault.USE_AFTER_FREE,
        when,
        Logic.not(state.heap.freedWhen(object.base)),
        List.of(),
        () -> use.name().get() + (frees ? " is freed twice" : " is used after it was freed"));
    Set<Term> unlinked = state.heap.unlinked;
    if (!unlinked.isEmpty()
        && object.base.op() == Op.CELL
        && run.unknowns.anyWithin(
            object.base,
            part ->
                part.op() == Op.CELL
                    && (unlinked.contains(part.left()) || unlinked.contains(part.left().base())))) {
      run.checks.giveUp(state, when, () -> "an earlier loop may have freed " + use.name().get());
    }
  }

  private void fail(State state, Fault fault, Pointers.Target target, Use use, String what) {
    run.checks.require(
        state,
        fault,
        target.when(),
        Term.FALSE,
        List.of(use.pointer()),
        () -> use.name().get() + what);
  }

  /**
   * That {@code length} bytes at an offset lie within {@code size}, said of elements if it can be.
   */
  static Term fits(Term offset, Term length, Term size) {
    if (offset.isConstant() && length.isConstant() && size.isConstant()) {
      return Terms.truth(
          offset.value() >= 0
              && length.value() >= 0
              && length.value() <= size.value() - offset.value());
    }
    Linear start = Linear.of(offset);
    Linear bytes = Linear.of(length);
    Linear room = Linear.of(size);
    long unit =
        Math.max(
            1,
            Stream.of(start, bytes, room)
                .map(sum -> BigInteger.valueOf(sum.stride()))
                .reduce(BigInteger.ZERO, BigInteger::gcd)
                .longValue());
    Term first = start.dividedBy(unit).toTerm(Long.SIZE);
    Term count = new Linear(bytes.coefficients(), 0).dividedBy(unit).toTerm(Long.SIZE);
    // What is left of the size once the constant parts of the access are taken from it.
    long spare = room.constant() - bytes.constant() - Math.floorMod(start.constant(), unit);
    Term last = new Linear(room.coefficients(), spare).dividedBy(unit).toTerm(Long.SIZE);
    Term inside = Logic.sizeAtMost(Logic.number(0), first);
    if (count.isConstant()) {
      return Logic.all(
          List.of(Terms.truth(length.value() >= 0), inside, Logic.sizeAtMost(first, last)));
    }
    Term counted = Terms.add(count, Math.floorDiv(bytes.constant(), unit));
    return Logic.all(
        List.of(
            inside,
            Logic.sizeAtMost(Logic.number(0), counted),
            first.isConstant()
                ? Term.TRUE
                : Logic.sizeAtMost(first, Terms.add(last, bytes.constant() / unit + 1)),
            Logic.sizeAtMost(count, Logic.minus(last, first))));
  }

  private static String outside(Storage object, Term offset, Term length, Use use) {
    Term size = Objects.requireNonNull(object.size);
    return (use.kind() == Demand.Kind.WRITE ? "write" : "read")
        + (length.isConstant() ? " of " + bytes(length) : "")
        + (offset.isConstant() && offset.value() != 0 ? " at offset " + offset.value() : "")
        + " is outside "
        + (object.name.isEmpty()
            ? "the object that " + use.name().get() + " points to"
            : "'" + object.name + "'")
        + (size.isConstant() ? ", which has " + bytes(size) : "");
  }

  private static String bytes(Term count) {
    return Long.toUnsignedString(count.value()) + (count.value() == 1 ? " byte" : " bytes");
  }
}
