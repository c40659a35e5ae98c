package dev.vigil.symbolic;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import dev.vigil.smt.Bits;
import dev.vigil.smt.Interval;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import dev.vigil.symbolic.Locations.Located;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Loads from and stores to the places of the IR, with the checks that C leaves undone. */
final class Places {
  private final Run run;

  Places(Run run) {
    this.run = run;
  }

  /** Of a scalar, or of the part of a wide one that the run keeps. */
  static int sizeOf(Type scalar) {
    return (Run.bitsOf(scalar) + 7) / 8;
  }

  Term load(State state, Instruction.Load load) {
    Place place = load.place();
    Term constant =
        place.base() instanceof Place.Global global ? run.objects.constantIn(global) : null;
    if (constant != null) {
      return constant;
    }
    Located located = run.locations.locate(state, place, true);
    List<Pointers.Target> targets = reach(state, located, Demand.Kind.READ);
    Type type = place.type();
    if (run.members.isInUse() && type instanceof Type.Pointer) {
      run.members.assign(state, load.target(), Members.in(state, located.cell()));
    }
    Term value =
        run.pointers.choose(
            targets,
            (object, target) ->
                Type.isScalar(type)
                    ? read(state, state.heap, located, object, target, load.isVolatile())
                    : readWhole(state, object, target, type));
    if (value == null) {
      state.dead = true;
      return Term.constant(0, Run.bitsOf(type));
    }
    Frame frame = run.frame();
    if (Bits.mayBeUndefined(value) && frame.code.discards(load)) {
      value = run.contents.defined(value);
    } else if (Bits.mayBeUndefined(value) && frame.code.insertsBits(load)) {
      run.checks.giveUp(
          state,
          run.contents.undefinedWhen(value),
          () -> "it sets some bits of a word that was never written");
      value = run.contents.defined(value);
    } else if (value.op() == Op.CONCAT
        && Bits.mayBeUndefined(value)
        && frame.code.takesPartOf(load)) {
      run.checks.giveUp(
          state,
          run.contents.undefinedWhen(value),
          () -> "it takes a part of a word that was only partly written");
      value = run.contents.defined(value);
    }
    Supplier<String> name =
        () ->
            frame.code.labels().of(new Expr.AddressOf(place, type)).contents().describe("{region}");
    return widened(run.evaluator.written(state, field(value, located), name), type);
  }

  /** For a contract, which neither checks its pointers nor minds what is undefined. */
  Term peek(State state, Heap heap, Lvalue lvalue) {
    Located located = run.locations.locate(lvalue);
    Type type = lvalue.place().type();
    Term value =
        run.pointers.choose(
            run.locations.targets(state, located),
            (object, target) -> read(state, heap, located, object, target, false));
    return value == null
        ? Term.constant(0, Run.bitsOf(type))
        : widened(run.contents.defined(field(value, located)), type);
  }

  private static Term field(Term bytes, Located located) {
    int width = Math.min(located.bitWidth(), bytes.bits() - located.bit());
    return width == 0 ? bytes : Bits.extract(bytes, located.bit(), width);
  }

  private static Term widened(Term stored, Type type) {
    Term value = Terms.resize(stored, Run.bitsOf(type), Type.isSigned(type));
    return Operators.isWide(type) ? Operators.inexact("load", value.bits(), value) : value;
  }

  void store(State state, Instruction.Store store) {
    Term value = run.evaluator.value(state, store.value());
    List<Members.Member> members = run.members.of(state, store.value());
    Located located = run.locations.locate(state, store.place(), true);
    store(state, located, value, true);
    if (run.members.isInUse() && store.place().type() instanceof Type.Pointer) {
      Members.put(state, located.cell(), members);
    } else if (!Type.isScalar(store.place().type())) {
      run.members.overwrite(state, located.pointer().base());
    }
  }

  void store(State state, Place place, Term value) {
    store(state, run.locations.locate(state, place, true), value, true);
  }

  void store(State state, Located located, Term value, boolean checked) {
    Type type = located.place().type();
    boolean initializes =
        located.place().base() instanceof Place.Local local && local.variable().isConstant();
    Demand.Kind kind = initializes ? Demand.Kind.READ : Demand.Kind.WRITE;
    List<Pointers.Target> targets =
        checked ? reach(state, located, kind) : run.locations.targets(state, located);
    for (Pointers.Target target : targets) {
      Storage object = target.object();
      if (object == null || state.dead) {
        continue;
      }
      Term length = Logic.number(Type.isScalar(type) ? located.size() : Type.sizeOf(type));
      Interval extent = extentOf(state, located, object, target, length);
      boolean ofInput =
          run.loops.isWatching()
              && !value.isConstant()
              && !run.unknowns.has(value, source -> !source.isInput());
      Memory.Write write =
          new Memory.Write(
              object, target.offset(), extent, scalarStored(located), located.key(), ofInput);
      run.casts.checkElement(state, target, located.place(), value);
      if (type instanceof Type.Pointer && object.kind == Storage.Kind.INPUT) {
        run.accesses.noteRelinked(located.key(), object);
      }
      if (Type.isScalar(type)) {
        run.memory.write(state, target.when(), write, bytesOf(state, located, write, value));
      } else {
        var _ =
            run.memory.overlay(
                state, target.when(), write, length, run.memory.open(value), Logic.number(0));
      }
      if (Type.isScalar(type) && Type.sizeOf(type) > Long.BYTES) {
        Term rest = Terms.add(target.offset(), Long.BYTES);
        Memory.Write upper =
            new Memory.Write(object, rest, Interval.ALL, null, located.key(), false);
        run.memory.write(state, target.when(), upper, Operators.inexact("high", Long.SIZE, value));
      }
    }
  }

  private List<Pointers.Target> reach(State state, Located located, Demand.Kind kind) {
    List<Pointers.Target> targets = run.locations.targets(state, located);
    Place place = located.place();
    boolean isVariable =
        !(place.base() instanceof Place.Deref) && located.lvalue().indices().isEmpty();
    if (run.environment.isManaged() || (isVariable && kind == Demand.Kind.READ)) {
      return targets;
    }
    Expr pointer =
        place.base() instanceof Place.Deref deref
            ? deref.pointer()
            : new Expr.AddressOf(new Place(place.base(), List.of(), place.type()), Type.VOID);
    Type element = pointer.type() instanceof Type.Pointer(Type target, _) ? target : place.type();
    Accesses.Use use =
        new Accesses.Use(kind, located.pointer(), element, run.frame().quote(pointer));
    long size = located.bitWidth() > 0 ? located.size() : Math.max(0, Type.sizeOf(place.type()));
    List<Members.Member> members =
        place.base() instanceof Place.Deref ? run.members.of(state, pointer) : List.of();
    for (int i = 0; !members.isEmpty() && i < targets.size(); i++) {
      run.members.check(
          state,
          members,
          targets.get(i),
          Logic.number(size),
          member ->
              (kind == Demand.Kind.WRITE ? "write" : "read")
                  + " through "
                  + use.name().get()
                  + " is outside the member '"
                  + member
                  + "'");
    }
    for (Pointers.Target target : targets) {
      Storage object = target.object();
      Interval reach = located.reach();
      if (isVariable) {
        var _ = run.accesses.checkObject(state, target, use);
      } else if (object != null && object.size == null && isWithin(reach, element)) {
        // The index is checked already, so the array's being there is all that is left to ask.
        Term start = Terms.add(Logic.minus(target.offset(), located.offset()), reach.low());
        Term length = Logic.number(reach.high() - reach.low() + 1);
        run.accesses.check(state, new Pointers.Target(target.when(), object, start), length, use);
      } else {
        run.accesses.check(state, target, Logic.number(size), use);
      }
    }
    // The checks rule out the targets that are at fault.
    return targets.size() > 1 ? run.locations.targets(state, located) : targets;
  }

  private static boolean isWithin(Interval reach, Type element) {
    return reach.isNatural() && reach.high() < Type.sizeOf(element);
  }

  private Interval extentOf(
      State state, Located located, Storage object, Pointers.Target target, Term length) {
    Interval extent = run.memory.extentOf(state, object, target.offset(), length);
    if (located.reach().equals(Interval.ALL)) {
      return extent;
    }
    Term start = Logic.minus(target.offset(), located.offset());
    return start.isConstant()
        ? extent.meet(located.reach().plus(Interval.of(start.value())))
        : extent;
  }

  private Term read(
      State state,
      Heap heap,
      Located located,
      Storage object,
      Pointers.Target target,
      boolean isVolatile) {
    int size = located.size();
    Interval extent = extentOf(state, located, object, target, Logic.number(size));
    Term value = run.memory.read(heap, object, target.offset(), size, extent);
    boolean isShared = !object.isOwn() || state.heap.escaped.contains(object.base);
    if (!isShared && value.op() != Op.CELL) {
      return value;
    }
    run.record.readsShared |= value.op() == Op.CELL && !object.isOwn();
    Term address = run.unknowns.intern(Memory.address(object.base, target.offset()));
    Term pointer = Memory.address(object.base, Logic.minus(target.offset(), located.offset()));
    run.unknowns.noteLvalue(
        address, new Lvalue(located.place(), pointer, located.lvalue().indices()));
    run.accesses.noteRead(heap, located.key(), object, value);
    Epoch smear = heap.smeared.get(located.key());
    if (isVolatile && isShared) {
      Term fresh =
          Term.cell(
              address,
              value.bits(),
              run.unknowns.epoch(Unknown.Source.ENVIRONMENT, "a volatile read").id());
      run.unknowns.noteEarlier(fresh, () -> run.contents.defined(value));
      return fresh;
    }
    if ((value.op() == Op.SELECT || (value.isConstant() && value.value() == 0))
        && located.place().type() instanceof Type.Pointer
        && run.accesses.isRevisited(object)) {
      return Term.cell(
          address,
          value.bits(),
          run.unknowns.epoch(Unknown.Source.ENVIRONMENT, "the unlinking").id());
    }
    if (smear != null
        && value.op() == Op.CELL
        && value.value() < smear.id()
        && !run.loops.isCursor(object.base)) {
      return Term.cell(address, value.bits(), smear.id());
    }
    return value;
  }

  private Term readWhole(State state, Storage object, Pointers.Target target, Type type) {
    Memory.Snapshot whole = run.memory.snapshot(state.heap, object);
    if (target.offset().equals(Logic.number(0))) {
      return run.memory.handle(whole);
    }
    long size = Math.max(1, Type.sizeOf(type));
    Content part =
        new Content.Overlay(
            Contents.filled(Bits.undefined(Byte.SIZE)),
            Logic.number(0),
            Logic.number(size),
            Contents.extentOf(0, size),
            whole.content(),
            target.offset());
    return run.memory.handle(new Memory.Snapshot(part, whole.holds()));
  }

  private static @Nullable Type scalarStored(Located located) {
    Type type = located.place().type();
    if (located.bitWidth() > 0 || type.equals(Type.BOOL)) {
      return new Type.Int(located.size() * Byte.SIZE, false);
    }
    return Type.isScalar(type) ? type : null;
  }

  private Term bytesOf(State state, Located located, Memory.Write write, Term value) {
    int bits = located.size() * Byte.SIZE;
    if (located.bitWidth() == 0) {
      return Terms.resize(value, bits, false);
    }
    Term old =
        run.memory.read(state.heap, write.object(), write.offset(), located.size(), write.extent());
    int width = Math.min(located.bitWidth(), bits - located.bit());
    return Bits.insert(old, located.bit(), Terms.resize(value, width, false));
  }
}
