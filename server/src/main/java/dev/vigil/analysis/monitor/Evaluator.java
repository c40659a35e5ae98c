package dev.vigil.analysis.monitor;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Place;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.ir.flow.Liveness;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns expressions into terms. A region is named by the value of its address, not by its text, so
 * after {@code p = p->next} the lock {@code p->lock} is another one. Floats, aggregates and
 * integers wider than 64 bits are unknown values.
 */
final class Evaluator {
  /** Larger terms come from arithmetic that no test of a monitor's state depends on. */
  private static final int MAX_SIZE = 40;

  private final Run run;
  private final Liveness liveness;
  private final Map<Term, Signature> functions = new HashMap<>();

  Evaluator(Run run, Liveness liveness) {
    this.run = run;
    this.liveness = liveness;
  }

  /** Pointers of every target have 64 bits here: only their identity matters. */
  static int bitsOf(Type type) {
    return type instanceof Type.Int integer ? Math.min(integer.bits(), 64) : 64;
  }

  static boolean isModelled(Type type) {
    return type instanceof Type.Pointer
        || (type instanceof Type.Int integer && integer.bits() <= 64);
  }

  /** Such a struct is followed by its first word, which is where a scope guard keeps its lock. */
  static boolean isSmallAggregate(Type type) {
    return type instanceof Type.Aggregate aggregate
        && aggregate.size() >= 8
        && aggregate.size() <= 24;
  }

  void assign(State state, @Nullable Variable target, Term value) {
    if (target != null) {
      state.hypothetical &=
          run.exceptions.kindOf(value) == null || !expectsImplicitException(target);
      int bits = bitsOf(target.type());
      state.registers[liveness.slotOf(target)] =
          value.size() > MAX_SIZE ? run.unknown(bits) : Terms.resize(value, bits, true);
    }
  }

  /**
   * Whether it is the variable of a catch clause written for undeclared exceptions in particular.
   */
  private boolean expectsImplicitException(Variable variable) {
    Type.Instance implicit = run.inputs.implicitException();
    return implicit != null
        && !variable.isTemporary()
        && variable.type() instanceof Type.Pointer(Type.Instance caught, _)
        && caught.isA(implicit);
  }

  void forget(State state, Variable variable) {
    state.registers[liveness.slotOf(variable)] = null;
  }

  /** The function whose address the term is, if this function took it. */
  @Nullable Signature functionAt(Term address) {
    return functions.get(address);
  }

  Term value(State state, Expr expr) {
    if (expr instanceof Variable variable) {
      return register(state, variable);
    }
    int bits = bitsOf(expr.type());
    if (!isModelled(expr.type())) {
      return run.unknown(bits);
    }
    return switch (expr) {
      case Expr.Constant constant -> Term.constant(constant.value(), bits);
      case Expr.Cast cast when isModelled(cast.operand().type()) ->
          Terms.resize(value(state, cast.operand()), bits, Type.isSigned(cast.operand().type()));
      case Expr.AddressOf address -> address(state, address.place());
      case Expr.Binary binary when isModelled(binary.left().type()) -> binary(state, binary);
      case Expr.Unary unary ->
          unary.op() == Expr.UnaryOp.NEGATE
              ? Terms.apply(Op.SUBTRACT, Term.constant(0, bits), value(state, unary.operand()))
              : Terms.apply(Op.XOR, value(state, unary.operand()), Term.constant(-1, bits));
      case Expr.Select select ->
          Terms.select(
              Terms.isNonZero(value(state, select.condition())),
              value(state, select.ifTrue()),
              Terms.resize(value(state, select.ifFalse()), bits, true));
      case Expr.Text text -> global("\"" + text.value());
      case Expr.FunctionAddress function -> {
        Term address = global(function.function().symbol());
        functions.put(address, function.function());
        yield address;
      }
      case Expr.InstanceOf test ->
          run.exceptions.instanceOf(value(state, test.operand()), test.tested());
      case Expr.Length length ->
          Term.named(Op.APPLY, "length", bits, List.of(value(state, length.array())));
      default -> run.unknown(bits);
    };
  }

  Term address(State state, Place place) {
    Term address =
        switch (place.base()) {
          case Place.Deref deref -> Terms.resize(value(state, deref.pointer()), 64, false);
          case Place.Local local -> local(local.variable());
          case Place.Global global -> global(global.symbol());
        };
    for (Place.Step step : place.steps()) {
      if (step instanceof Place.Field field) {
        boolean wholeBytes = field.bitOffset() >= 0 && field.bitWidth() == 0;
        address =
            wholeBytes
                ? Terms.add(address, field.bitOffset() / 8)
                : Term.named(Op.MEMBER, field.owner() + "." + field.name(), 64, List.of(address));
      } else if (step instanceof Place.Index index) {
        Term count =
            Terms.resize(value(state, index.index()), 64, Type.isSigned(index.index().type()));
        address =
            Terms.add(
                address,
                Terms.apply(
                    Op.MULTIPLY, count, Term.constant(Math.max(1, index.elementSize()), 64)));
      }
    }
    return address;
  }

  static Term local(Variable variable) {
    return Term.numbered(Op.LOCAL, variable.index(), 64);
  }

  static Term global(String symbol) {
    return Term.named(Op.GLOBAL, symbol, 64, List.of());
  }

  /**
   * A product or quotient of two unknowns is only known to be the same each time: working out its
   * bits would cost the solver more than all else, and no lock depends on them.
   */
  private Term binary(State state, Expr.Binary binary) {
    Term exact =
        Terms.binary(
            binary.op(),
            Type.isSigned(binary.left().type()),
            value(state, binary.left()),
            value(state, binary.right()));
    boolean nonlinear =
        switch (exact.op()) {
          case MULTIPLY, SIGNED_DIVIDE, UNSIGNED_DIVIDE, SIGNED_REMAINDER, UNSIGNED_REMAINDER ->
              !exact.right().isConstant();
          default -> false;
        };
    return nonlinear
        ? Term.named(Op.APPLY, exact.op().name(), exact.bits(), exact.operands())
        : exact;
  }

  private Term register(State state, Variable variable) {
    int slot = liveness.slotOf(variable);
    Term value = state.registers[slot];
    if (value == null) {
      value = run.unknown(bitsOf(variable.type()));
      state.registers[slot] = value;
    }
    return value;
  }
}
