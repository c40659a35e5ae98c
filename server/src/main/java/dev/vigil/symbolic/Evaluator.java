package dev.vigil.symbolic;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Operands;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.ir.interpreter.Floats;
import dev.vigil.smt.Bits;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Gives the IR's expressions their terms. */
final class Evaluator {
  /** No array or string is longer than an int can count. */
  private static final int LENGTH_BITS = 31;

  private final Run run;
  private final Map<Term, Term> copies = new HashMap<>();

  /** The arm of a choice that is being evaluated, under which its checks apply. */
  private Term when = Term.TRUE;

  Evaluator(Run run) {
    this.run = run;
  }

  Term when() {
    return when;
  }

  Term value(State state, Expr expr) {
    return switch (expr) {
      case Variable variable -> register(state, variable);
      case Expr.Constant(long value, Type type) ->
          Operators.isWide(type)
              ? Operators.integer(BigInteger.valueOf(value), (Type.Int) type)
              : Term.constant(value, Run.bitsOf(type));
      case Expr.FloatConstant(double value, Type.Floating type) ->
          Term.constant(Floats.encode(type, value), Run.bitsOf(type));
      case Expr.Zero _ ->
          run.memory.handle(
              new Memory.Snapshot(Contents.filled(Term.constant(0, Byte.SIZE)), Set.of()));
      case Expr.Text(String text, Type type) -> {
        run.objects.notePointer(type);
        yield run.objects.addressOf(new Statics.Text(text, (Type.Pointer) type));
      }
      case Expr.FunctionAddress address ->
          run.objects.addressOf(new Statics.Code(address.function()));
      case Expr.AddressOf address -> run.locations.addressOf(state, address.place());
      case Expr.Unary unary -> run.operators.unary(state, unary, value(state, unary.operand()));
      case Expr.Binary binary ->
          run.operators.binary(
              state, binary, value(state, binary.left()), value(state, binary.right()));
      case Expr.Cast(Expr operand, Type type) -> cast(value(state, operand), operand.type(), type);
      case Expr.Select select -> select(state, select);
      case Expr.InstanceOf(Expr operand, Type tested) ->
          instanceOf(state, value(state, operand), tested);
      case Expr.Length(Expr array) ->
          Terms.resize(length(state, value(state, array)), Integer.SIZE, false);
    };
  }

  /** The values that a test looks at, before anything is folded away. */
  List<Term> suspects(State state, Expr test) {
    List<Term> suspects = new ArrayList<>();
    addSuspects(state, test, suspects);
    return suspects;
  }

  private void addSuspects(State state, Expr expr, List<Term> suspects) {
    switch (expr) {
      case Variable variable -> suspects.add(register(state, variable));
      case Expr.Length _, Expr.Constant _ -> suspects.add(value(state, expr));
      case Expr.Binary binary -> {
        addSuspects(state, binary.left(), suspects);
        addSuspects(state, binary.right(), suspects);
      }
      case Expr.Unary unary -> addSuspects(state, unary.operand(), suspects);
      case Expr.Cast cast -> addSuspects(state, cast.operand(), suspects);
      default ->
          Operands.forEach(
              expr,
              part -> {
                if (part instanceof Variable variable) {
                  suspects.add(register(state, variable));
                }
              });
    }
  }

  /** Checks that a value was written, and gives it for the paths on which it was. */
  Term written(State state, Term value, Supplier<String> name) {
    if (!Bits.mayBeUndefined(value)) {
      return value;
    }
    run.checks.require(
        state,
        Fault.UNINITIALIZED,
        when,
        Logic.not(run.contents.undefinedWhen(value)),
        List.of(),
        () -> name.get() + " is read before it is written");
    return run.contents.defined(value);
  }

  /** Of a managed array or string, 64 bits wide. */
  Term length(State state, Term reference) {
    Term length =
        run.pointers.choose(
            run.pointers.targets(state, reference),
            (object, _) ->
                object.size != null
                    ? object.size
                    : Terms.resize(
                        Term.named(Op.APPLY, Unknowns.LENGTH, LENGTH_BITS, List.of(object.base)),
                        Long.SIZE,
                        false));
    return length == null ? Logic.number(0) : length;
  }

  Term instanceOf(State state, Term reference, Type tested) {
    Term any = Term.FALSE;
    for (Pointers.Target target : run.pointers.targets(state, reference)) {
      if (target.object() != null) {
        any = Logic.or(any, Logic.and(target.when(), instanceOf(target.object(), tested)));
      }
    }
    return any;
  }

  private Term instanceOf(Storage object, Type tested) {
    if (object.type instanceof Type.Instance actual) {
      return Terms.truth(tested instanceof Type.Instance wanted && actual.isA(wanted));
    }
    Unknown known = run.unknowns.describe(object.base);
    Type declared =
        known != null && known.type() instanceof Type.Pointer(Type target, _)
            ? target
            : object.type;
    boolean follows =
        declared.equals(tested)
            || (declared instanceof Type.Instance some
                && tested instanceof Type.Instance wanted
                && some.isA(wanted));
    Term test =
        Term.named(Op.APPLY, run.environment.statics.testFor(tested), 1, List.of(object.base));
    return Logic.and(Logic.isNonZero(object.base), follows ? Term.TRUE : test);
  }

  /** A global that is no array, moved by an unknown distance, is a copy such as a per-CPU one. */
  private Term cast(Term value, Type from, Type to) {
    boolean isRelocated =
        from instanceof Type.Int
            && to instanceof Type.Pointer
            && value.withoutOffset().op() == Op.ADD
            && value.base().op() == Op.GLOBAL
            && value.withoutOffset().right().op() == Op.CELL
            && !(run.objects.of(value.base()).type instanceof Type.Array);
    if (!isRelocated) {
      return Operators.cast(value, from, to);
    }
    String name = run.objects.of(value.base()).name;
    Term copy =
        copies.computeIfAbsent(
            value.withoutOffset(),
            _ ->
                run.unknowns.fresh(
                    Unknown.Source.ENVIRONMENT, to, value.bits(), () -> "the copy of " + name));
    return Terms.add(copy, value.offset());
  }

  private Term register(State state, Variable variable) {
    Frame frame = run.frame();
    int slot = frame.slotOf(variable);
    Term value = state.registers[slot];
    if (value != null && !Bits.mayBeUndefined(value)) {
      return value;
    }
    Term held = value == null ? Bits.undefined(Run.bitsOf(variable.type())) : value;
    Term defined = written(state, held, frame.quote(variable));
    if (when.equals(Term.TRUE)) {
      state.registers[slot] = defined;
    }
    return defined;
  }

  private Term select(State state, Expr.Select select) {
    Term condition = value(state, select.condition());
    run.members.noteChoice(select, condition);
    if (condition.isConstant()) {
      return value(state, condition.value() != 0 ? select.ifTrue() : select.ifFalse());
    }
    if (run.frame().caller == null) {
      run.record.ownSelections.add(condition);
    }
    Term outer = when;
    when = Logic.and(outer, condition);
    Term yes = value(state, select.ifTrue());
    when = Logic.and(outer, Logic.not(condition));
    Term no = value(state, select.ifFalse());
    when = outer;
    return Logic.select(condition, yes, no);
  }
}
