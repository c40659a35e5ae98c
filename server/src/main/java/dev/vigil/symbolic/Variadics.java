package dev.vigil.symbolic;

import dev.vigil.ir.Type;
import dev.vigil.smt.Interval;
import dev.vigil.smt.Term;
import dev.vigil.smt.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Hands a callee that is run in place its unnamed arguments. Its {@code va_list} holds a position
 * among all those of the run.
 */
final class Variadics {
  private final Run run;

  /** Each call's arguments, and then an empty end. No list starts at zero. */
  private final List<Optional<Argument>> passed = new ArrayList<>(List.of(Optional.empty()));

  Variadics(Run run) {
    this.run = run;
  }

  /** Gives the position of the first. */
  int pass(List<Argument> values) {
    int first = passed.size();
    values.forEach(value -> passed.add(Optional.of(value)));
    passed.add(Optional.empty());
    return first;
  }

  /** Carries out a call that uses such a list; false for any other. */
  boolean apply(State state, Calls.Call call) {
    return !run.environment.isManaged()
        && !call.arguments().isEmpty()
        && switch (call.callee().name()) {
          case "va_start" -> start(state, call.values().getFirst());
          case "va_copy" -> copy(state, call.values().getFirst(), call.values().getLast());
          case "va_arg" -> next(state, call);
          default -> false;
        };
  }

  private boolean start(State state, Term list) {
    int first = run.frame().firstUnnamed;
    return first > 0 && move(state, list, Term.constant(first, Integer.SIZE));
  }

  private boolean copy(State state, Term to, Term from) {
    Term position = positionOf(state, from);
    return isFollowed(position) && move(state, to, position);
  }

  private boolean next(State state, Calls.Call call) {
    Term list = call.values().getFirst();
    Term position = positionOf(state, list);
    if (!isFollowed(position) || !move(state, list, Terms.add(position, 1))) {
      return false;
    }
    if (!position.isConstant()) {
      run.checks.giveUp(state, Term.TRUE, () -> "cannot tell which argument va_arg takes");
      state.carried = run.calls.reply(state, call, Unknown.Source.VAGUE);
      return true;
    }
    Optional<Argument> value = passed.get((int) position.value());
    run.checks.require(
        state,
        Fault.INVALID_ACCESS,
        Term.TRUE,
        Terms.truth(value.isPresent()),
        List.of(position),
        () -> "va_arg takes more arguments than were passed");
    if (value.isPresent() && !fits(value.get().type(), call.result())) {
      run.checks.giveUp(
          state, Term.TRUE, () -> "va_arg takes " + value.get().name().get() + " as another type");
    }
    state.carried = value.map(Argument::value).orElse(null);
    return true;
  }

  private static boolean fits(Type passed, Type taken) {
    return taken.equals(Type.VOID)
        || (Type.sizeOf(passed) >= Type.sizeOf(taken)
            && (passed instanceof Type.Floating) == (taken instanceof Type.Floating));
  }

  private boolean isFollowed(Term position) {
    return position.isConstant()
        ? position.value() > 0 && position.value() < passed.size()
        : passed.size() > 1 && !run.unknowns.has(position, Unknown.Source::isInput);
  }

  private Term positionOf(State state, Term list) {
    return run.memory.peek(state, state.heap, list, Integer.BYTES);
  }

  private boolean move(State state, Term list, Term position) {
    List<Pointers.Target> targets = run.pointers.targets(state, list);
    Storage object = targets.size() == 1 ? targets.getFirst().object() : null;
    if (object == null || !object.isOwn()) {
      return false;
    }
    Term offset = targets.getFirst().offset();
    Interval extent = run.memory.extentOf(state, object, offset, Logic.number(Integer.BYTES));
    run.memory.write(
        state,
        Term.TRUE,
        new Memory.Write(object, offset, extent, Type.INT, Type.INT, false),
        position);
    return true;
  }
}
