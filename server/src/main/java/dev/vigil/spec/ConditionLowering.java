package dev.vigil.spec;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Expr.Overflow;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Place;
import dev.vigil.ir.Program;
import dev.vigil.ir.Span;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Lowers a condition on variables to IR that cannot fail. Its arithmetic is mathematical, so each
 * operation is done in a type that is wide enough.
 */
final class ConditionLowering {
  private static final int WIDEST = 128;

  /** {@code bits} are enough for any value of it, with a sign. */
  private record Value(Expr expr, int bits) {}

  private static final class Inexpressible extends RuntimeException {
    Inexpressible() {
      super(null, null, false, false);
    }
  }

  /** What has to run before the condition. */
  final List<Instruction> loads = new ArrayList<>();

  private final Program program;
  private final List<Variable> scope;
  private final Set<Variable> inMemory;
  private final List<Variable> variables;
  private final Span span;

  /**
   * @param scope what the positions of parameters stand for
   * @param variables the body's, to which temporaries are added
   */
  ConditionLowering(
      Program program,
      List<Variable> scope,
      Set<Variable> inMemory,
      List<Variable> variables,
      Span span) {
    this.program = program;
    this.scope = scope;
    this.inMemory = inMemory;
    this.variables = variables;
    this.span = span;
  }

  /** Empty if it follows a pointer, quantifies, or could divide by zero. */
  Optional<Expr> truth(SpecExpr condition) {
    try {
      return Optional.of(test(condition));
    } catch (Inexpressible _) {
      return Optional.empty();
    }
  }

  private Expr test(SpecExpr condition) {
    if (condition instanceof SpecExpr.Not(SpecExpr.Not(SpecExpr inner))) {
      return test(inner);
    }
    Expr value = value(condition).expr();
    return value.type().equals(Type.BOOL)
        ? value
        : binary(BinaryOp.NOT_EQUAL, value, new Expr.Constant(0, value.type()));
  }

  private Value value(SpecExpr expr) {
    BigInteger number = Numbers.valueOf(expr);
    if (number != null && number.bitLength() < Long.SIZE) {
      int bits = number.bitLength() + 1;
      return new Value(new Expr.Constant(number.longValue(), holding(bits)), bits);
    }
    return switch (expr) {
      case SpecExpr.Parameter(int position) when !inMemory.contains(scope.get(position)) ->
          typed(scope.get(position));
      case SpecExpr.Parameter _, SpecExpr.Global _, SpecExpr.Field _ -> typed(load(place(expr)));
      case SpecExpr.Not(SpecExpr.Not _) -> typed(test(expr));
      case SpecExpr.Not(SpecExpr operand) -> typed(Expr.not(test(operand)));
      case SpecExpr.Implies(SpecExpr premise, SpecExpr conclusion) ->
          typed(binary(BinaryOp.OR, Expr.not(test(premise)), test(conclusion)));
      case SpecExpr.Conditional(SpecExpr condition, SpecExpr ifTrue, SpecExpr ifFalse) -> {
        Value yes = value(ifTrue);
        Value no = value(ifFalse);
        int bits = Math.max(yes.bits(), no.bits());
        yield new Value(
            new Expr.Select(test(condition), widened(yes, bits), widened(no, bits)), bits);
      }
      case SpecExpr.Cast(Type.Int type, SpecExpr operand) ->
          typed(new Expr.Cast(value(operand).expr(), type));
      case SpecExpr.Builtin(SpecExpr.Kind kind, List<SpecExpr> arguments)
          when kind == SpecExpr.Kind.LENGTH ->
          length(value(arguments.getFirst()).expr());
      case SpecExpr.Binary(BinaryOp op, SpecExpr left, SpecExpr right) ->
          operation(op, value(left), value(right));
      default -> throw new Inexpressible();
    };
  }

  private static Value length(Expr array) {
    if (!(array.type() instanceof Type.Pointer(Type.Array _, _))) {
      throw new Inexpressible();
    }
    return typed(new Expr.Length(array));
  }

  private Place place(SpecExpr lvalue) {
    return switch (lvalue) {
      case SpecExpr.Parameter(int position) when inMemory.contains(scope.get(position)) ->
          Place.of(scope.get(position));
      case SpecExpr.Global(String name) ->
          program.globalNamed(name).orElseThrow(Inexpressible::new);
      case SpecExpr.Field(SpecExpr object, String name) -> {
        Place place =
            object instanceof SpecExpr.Parameter(int position)
                    && scope.get(position).name().equals("this")
                    && scope.get(position).type() instanceof Type.Pointer(Type.Instance type, _)
                ? Place.at(scope.get(position), type)
                : place(object);
        Program.Member member = program.member(place.type(), name).orElseThrow(Inexpressible::new);
        for (Place.Step step : member.steps()) {
          place = place.then(step, member.type());
        }
        yield place;
      }
      default -> throw new Inexpressible();
    };
  }

  private Variable load(Place place) {
    Variable target = new Variable(variables.size(), "", place.type());
    variables.add(target);
    loads.add(new Instruction.Load(target, place, false, span));
    return target;
  }

  private static Value operation(BinaryOp op, Value left, Value right) {
    Type type = left.expr().type();
    if (type instanceof Type.Pointer && op.isComparison()) {
      Expr other =
          right.expr() instanceof Expr.Constant(long value, _)
              ? new Expr.Constant(value, type)
              : right.expr();
      if (other.type() instanceof Type.Pointer) {
        return typed(binary(op, left.expr(), other));
      }
    }
    boolean isLogical = op == BinaryOp.AND || op == BinaryOp.OR;
    if (type.equals(right.expr().type())
        && (op.isComparison() || (isLogical && type.equals(Type.BOOL)))) {
      return typed(binary(op, left.expr(), right.expr()));
    }
    boolean byConstant = right.expr() instanceof Expr.Constant(long value, _) && value > 0;
    int most = Math.max(left.bits(), right.bits());
    int bits =
        switch (op) {
          case ADD, SUBTRACT -> most + 1;
          case MULTIPLY -> left.bits() + right.bits();
          case DIVIDE, REMAINDER -> byConstant ? most : Integer.MAX_VALUE;
          case SHIFT_LEFT, SHIFT_RIGHT -> Integer.MAX_VALUE;
          default -> most;
        };
    Expr result = binary(op, widened(left, bits), widened(right, bits));
    return op.isComparison() ? typed(result) : new Value(result, bits);
  }

  private static Expr widened(Value value, int bits) {
    if (bits > WIDEST || !(value.expr().type() instanceof Type.Int)) {
      throw new Inexpressible();
    }
    Type.Int type = holding(bits);
    return switch (value.expr()) {
      case Expr same when same.type().equals(type) -> same;
      case Expr.Constant(long number, _) when bits <= Long.SIZE -> new Expr.Constant(number, type);
      default -> new Expr.Cast(value.expr(), type);
    };
  }

  private static Type.Int holding(int bits) {
    return bits <= Integer.SIZE
        ? Type.INT
        : bits <= Long.SIZE ? Type.LONG : new Type.Int(WIDEST, true);
  }

  private static Value typed(Expr expr) {
    return switch (expr.type()) {
      case Type.Int(int bits, boolean signed) -> new Value(expr, signed ? bits : bits + 1);
      case Type.Pointer(_, int bits) -> new Value(expr, bits);
      default -> throw new Inexpressible();
    };
  }

  /** None of these can overflow, which is what an undefined overflow lets a proof take. */
  private static Expr binary(BinaryOp op, Expr left, Expr right) {
    boolean isArithmetic = op.compareTo(BinaryOp.REMAINDER) <= 0;
    return new Expr.Binary(op, left, right, isArithmetic ? Overflow.UNDEFINED : Overflow.WRAPS);
  }
}
