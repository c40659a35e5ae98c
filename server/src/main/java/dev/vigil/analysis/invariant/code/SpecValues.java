package dev.vigil.analysis.invariant.code;

import static dev.vigil.smt.integer.Integers.choice;
import static dev.vigil.smt.integer.Integers.indicator;
import static dev.vigil.smt.integer.Integers.minus;
import static dev.vigil.smt.integer.Integers.number;
import static dev.vigil.smt.integer.Integers.plus;
import static dev.vigil.smt.integer.Integers.times;
import static dev.vigil.smt.integer.Integers.wrap;
import static dev.vigil.smt.integer.Logic.TRUE;
import static dev.vigil.smt.integer.Logic.and;
import static dev.vigil.smt.integer.Logic.isZero;
import static dev.vigil.smt.integer.Logic.not;
import static dev.vigil.smt.integer.Logic.or;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Place;
import dev.vigil.ir.Program;
import dev.vigil.ir.Type;
import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Interval;
import dev.vigil.spec.SpecExpr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what a contract says of the integers in one call. */
final class SpecValues {
  /** A term with the type that the program gives it. */
  record Operand(Formula value, Type type) {}

  private final Copy copy;
  private final List<? extends Expr> arguments;
  private final boolean readsMemory;
  private @Nullable Operand result;
  private boolean complete = true;

  private SpecValues(Copy copy, List<? extends Expr> arguments, boolean readsMemory) {
    this.copy = copy;
    this.arguments = arguments;
    this.readsMemory = readsMemory;
  }

  /** For clauses about the state in which the call is made. */
  static SpecValues before(Copy copy, List<? extends Expr> arguments) {
    return new SpecValues(copy, arguments, true);
  }

  /** For postconditions, of which those about memory are not used. */
  static SpecValues after(Copy copy, List<Expr> arguments, @Nullable Operand result) {
    SpecValues values = new SpecValues(copy, arguments, false);
    values.result = result;
    return values;
  }

  /** Whether all that was read so far was understood. */
  boolean isComplete() {
    return complete;
  }

  /** A condition that the clauses imply. */
  Formula all(List<SpecExpr> clauses) {
    return and(clauses.stream().map(this::implied).toList());
  }

  private Formula implied(SpecExpr clause) {
    Formula known = TRUE;
    for (SpecExpr part : clause.conjuncts()) {
      Formula condition = condition(part);
      complete &= condition != null;
      known = condition == null ? known : and(known, condition);
    }
    return known;
  }

  private @Nullable Formula condition(SpecExpr expr) {
    Formula value =
        operand(expr) instanceof Operand(Formula known, Type.Pointer _) ? known : value(expr);
    return value == null ? null : not(isZero(value));
  }

  private @Nullable Expr argument(SpecExpr expr) {
    return expr instanceof SpecExpr.Parameter(int position) && position < arguments.size()
        ? arguments.get(position)
        : null;
  }

  private @Nullable Operand operand(SpecExpr expr) {
    Expr argument = argument(expr);
    if (argument != null) {
      return new Operand(copy.values.value(argument), argument.type());
    }
    if (expr instanceof SpecExpr.Result) {
      return result;
    }
    Cell cell = readsMemory ? cell(expr) : null;
    return cell != null && Values.hasSlot(cell)
        ? new Operand(copy.values.slot(cell), cell.type())
        : null;
  }

  private @Nullable Cell cell(SpecExpr lvalue) {
    return switch (lvalue) {
      case SpecExpr.Global(String name) ->
          copy.flow.program.globalNamed(name).map(copy.values::cell).orElse(null);
      case SpecExpr.Deref(SpecExpr pointer) -> target(pointer);
      case SpecExpr.Field(SpecExpr object, String name) ->
          member(copy.flow.managed ? target(object) : cell(object), name);
      default -> null;
    };
  }

  private @Nullable Cell target(SpecExpr pointer) {
    Expr argument = argument(pointer);
    if (argument instanceof Expr.AddressOf(Place place, _)) {
      return copy.values.cell(place);
    }
    if (argument != null) {
      return argument.type() instanceof Type.Pointer(Type type, _)
          ? copy.values.cell(Place.at(argument, type))
          : null;
    }
    return !(pointer instanceof SpecExpr.Result)
            && operand(pointer) instanceof Operand(Formula slot, Type.Pointer(Type type, _))
        ? new Cell(slot, List.of(), type, true)
        : null;
  }

  private @Nullable Cell member(@Nullable Cell object, String name) {
    Program.Member member =
        object == null ? null : copy.flow.program.member(object.type(), name).orElse(null);
    return object == null || member == null ? null : object.then(member.steps(), member.type());
  }

  private @Nullable Formula value(SpecExpr expr) {
    return switch (expr) {
      case SpecExpr.Literal(long value) -> number(value);
      case SpecExpr.Not(SpecExpr operand) -> {
        Formula holds = condition(operand);
        yield holds == null ? null : indicator(not(holds));
      }
      case SpecExpr.Implies(SpecExpr premise, SpecExpr conclusion) ->
          value(SpecExpr.or(new SpecExpr.Not(premise), conclusion));
      case SpecExpr.Conditional(SpecExpr test, SpecExpr ifTrue, SpecExpr ifFalse) -> {
        Formula holds = condition(test);
        Formula one = value(ifTrue);
        Formula other = value(ifFalse);
        yield holds == null || one == null || other == null ? null : choice(holds, one, other);
      }
      case SpecExpr.Cast(Type.Int type, SpecExpr operand) -> {
        Formula whole = type.equals(Type.BOOL) ? null : value(operand);
        yield whole == null ? null : wrap(whole, type);
      }
      case SpecExpr.Builtin(SpecExpr.Kind kind, List<SpecExpr> of)
          when kind == SpecExpr.Kind.LENGTH ->
          target(of.getFirst()) instanceof Cell(Formula array, _, Type.Array _, _)
              ? copy.flow.symbols.length(array)
              : null;
      case SpecExpr.Binary binary -> dependsOnSign(binary) ? null : binary(binary);
      default -> operand(expr) instanceof Operand(Formula known, Type.Int _) ? known : null;
    };
  }

  /** Spec files write {@code \result < 0} or {@code == -1} of an unsigned result, too. */
  private boolean dependsOnSign(SpecExpr.Binary binary) {
    if (!(operand(binary.left()) instanceof Operand(_, Type.Int type)) || type.signed()) {
      return false;
    }
    Formula right = value(binary.right());
    int sign = right == null || !right.isConstant() ? 1 : right.offset().signum();
    return sign < 0 || (sign == 0 && binary.op() == BinaryOp.LESS);
  }

  private @Nullable Formula binary(SpecExpr.Binary binary) {
    boolean isEquality = binary.op() == BinaryOp.EQUAL || binary.op() == BinaryOp.NOT_EQUAL;
    if (isEquality
        && binary.right().equals(new SpecExpr.Literal(0))
        && operand(binary.left()) instanceof Operand(Formula pointer, Type.Pointer _)) {
      return indicator(Operations.compare(binary.op(), pointer, number(0)));
    }
    Formula left = value(binary.left());
    Formula right = value(binary.right());
    if (left == null || right == null) {
      return null;
    }
    boolean areBits =
        Interval.BIT.containsAll(left.range()) && Interval.BIT.containsAll(right.range());
    return switch (binary.op()) {
      case ADD -> plus(left, right);
      case SUBTRACT -> minus(left, right);
      case MULTIPLY -> times(left, right);
      case AND -> areBits ? indicator(not(or(isZero(left), isZero(right)))) : null;
      case OR -> areBits ? indicator(not(and(isZero(left), isZero(right)))) : null;
      case DIVIDE, REMAINDER -> Operations.truncated(binary.op(), left, right);
      case XOR, SHIFT_LEFT, SHIFT_RIGHT -> null;
      default -> indicator(Operations.compare(binary.op(), left, right));
    };
  }
}
