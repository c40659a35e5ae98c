package dev.vigil.analysis.monitor;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Place;
import dev.vigil.ir.Span;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.smt.Term;
import dev.vigil.smt.Terms;
import java.util.BitSet;

/** Runs the instructions that stay within one state. */
final class Steps {
  private static final Term NULL = Term.constant(0, 64);

  private final Run run;
  private final Effects effects;
  private final Evaluator evaluator;
  private final Access access;
  private final Tracker tracker;
  private final BitSet declared = new BitSet();

  /** Whether some path ran into code that the front end could not lower. */
  boolean metOpaqueCode;

  Steps(Run run, Evaluator evaluator, Access access, Tracker tracker, Effects effects) {
    this.run = run;
    this.effects = effects;
    this.evaluator = evaluator;
    this.access = access;
    this.tracker = tracker;
  }

  void run(State state, Instruction instruction) {
    switch (instruction) {
      case Instruction.Assign assign ->
          evaluator.assign(state, assign.target(), evaluator.value(state, assign.value()));
      case Instruction.Load load -> load(state, load);
      case Instruction.Store store -> store(state, store);
      case Instruction.Declare declare -> declare(state, declare.variable());
      case Instruction.Allocate allocate -> {
        Term object = run.fresh(64);
        state.assume(Terms.isNonZero(object), null);
        evaluator.assign(state, allocate.target(), object);
      }
      case Instruction.Assume assume ->
          state.assume(evaluator.value(state, assume.condition()), null);
      case Instruction.Catch caught -> {
        evaluator.assign(
            state, caught.target(), state.thrown == null ? run.unknown(64) : state.thrown);
        state.thrown = null;
      }
      case Instruction.Havoc havoc -> havoc(state, havoc);
      case Instruction.Opaque _ -> {
        metOpaqueCode = true;
        state.instances.forEach(instance -> tracker.forget(state, instance));
        state.alive = false;
      }
      // Failed checks are the safety analysis's business; calls and orders are the explorer's.
      case Instruction.Check _,
          Instruction.Call _,
          Instruction.Expire _,
          Instruction.Unsequenced _ -> {}
    }
  }

  private void load(State state, Instruction.Load load) {
    Term address = touch(state, "read", load.place(), load.span());
    Type type = load.target().type();
    if (Evaluator.isModelled(type)) {
      evaluator.assign(
          state,
          load.target(),
          access.read(state, address, Evaluator.bitsOf(type), load.isVolatile()));
      return;
    }
    if (!Type.isScalar(type)) {
      run.escapes.shareContents(state, address);
    }
    evaluator.assign(
        state,
        load.target(),
        Evaluator.isSmallAggregate(type)
            ? access.read(state, address, 64, false)
            : run.unknown(64));
  }

  private void store(State state, Instruction.Store store) {
    Term value = evaluator.value(state, store.value());
    Term address = touch(state, "write", store.place(), store.span());
    Type type = store.place().type();
    if (Type.isScalar(type)) {
      if (store.place().steps().stream()
          .anyMatch(
              step ->
                  step instanceof Place.Index index && !(index.index() instanceof Expr.Constant))) {
        // The loops that fill and empty an array are followed for a few turns only.
        run.escapes.escape(state, value);
      }
      access.write(state, address, narrowed(value, store.place()));
    } else {
      access.overwrite(
          state, new Memory.Extent(address, Type.sizeOf(type)), store.value() instanceof Expr.Zero);
      if (Evaluator.isSmallAggregate(type) && store.value() instanceof Variable) {
        access.write(state, address, value);
      }
    }
  }

  private static Term narrowed(Term value, Place place) {
    if (place.bitWidth() > 0 && place.bitWidth() < value.bits()) {
      return Terms.resize(
          Terms.resize(value, place.bitWidth(), false), value.bits(), Type.isSigned(place.type()));
    }
    return value;
  }

  private Term touch(State state, String effect, Place place, Span span) {
    // Nothing runs after a null pointer is followed.
    state.alive &=
        !(place.base() instanceof Place.Deref(Variable pointer)
            && evaluator.value(state, pointer).equals(NULL));
    Term address = evaluator.address(state, place);
    effects.apply(
        state, new Effects.Effect(effect, address, () -> run.labels.ownerOf(place), span));
    return address;
  }

  private void declare(State state, Variable variable) {
    evaluator.forget(state, variable);
    if (declared.get(variable.index())) {
      // In a later turn of a loop this is a new object at the old address.
      Term address = Evaluator.local(variable);
      access.overwrite(state, new Memory.Extent(address, Type.sizeOf(variable.type())), false);
      state.instances.stream()
          .filter(instance -> instance.region().base().equals(address))
          .forEach(state::remove);
    }
    declared.set(variable.index());
  }

  private void havoc(State state, Instruction.Havoc havoc) {
    for (Expr input : havoc.inputs()) {
      Term value = evaluator.value(state, input);
      run.escapes.escape(state, value);
      if (havoc.clobbersMemory() && input.type() instanceof Type.Pointer) {
        access.clobber(state, value);
      }
    }
    if (havoc.clobbersMemory()) {
      access.share(state);
    }
    havoc
        .outputs()
        .forEach(
            output ->
                evaluator.assign(state, output, run.unknown(Evaluator.bitsOf(output.type()))));
  }
}
