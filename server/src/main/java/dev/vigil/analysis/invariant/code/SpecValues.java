package dev.vigil.analysis.invariant.code;

import static dev.vigil.smt.integer.Integers.choice;
import static dev.vigil.smt.integer.Integers.indicator;
import static dev.vigil.smt.integer.Integers.minus;
import static dev.vigil.smt.integer.Integers.number;
import static dev.vigil.smt.integer.Integers.plus;
import static dev.vigil.smt.integer.Integers.times;
import static dev.vigil.smt.integer.Logic.TRUE;
import static dev.vigil.smt.integer.Logic.and;
import static dev.vigil.smt.integer.Logic.isZero;
import static dev.vigil.smt.integer.Logic.not;
import static dev.vigil.smt.integer.Logic.or;

import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Type;
import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Interval;
import dev.vigil.spec.SpecExpr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what a contract says of the integers in one call. */
final class SpecValues {
  /** An argument or the result. */
  record Operand(Formula value, Type type) {}

  private final List<Operand> arguments;
  private final @Nullable Operand result;
  private boolean complete = true;

  SpecValues(List<Operand> arguments, @Nullable Operand result) {
    this.arguments = arguments;
    this.result = result;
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
    if (clause instanceof SpecExpr.Not(SpecExpr.Not(SpecExpr inner))) {
      return implied(inner);
    }
    if (clause instanceof SpecExpr.Binary(BinaryOp op, SpecExpr.Not left, SpecExpr.Not right)
        && op == BinaryOp.AND) {
      return and(implied(left), implied(right));
    }
    Formula condition = condition(clause);
    complete &= condition != null;
    return condition == null ? TRUE : condition;
  }

  private @Nullable Formula condition(SpecExpr expr) {
    Formula value =
        operand(expr) instanceof Operand(Formula known, Type.Pointer _) ? known : value(expr);
    return value == null ? null : not(isZero(value));
  }

  private @Nullable Operand operand(SpecExpr expr) {
    return expr instanceof SpecExpr.Parameter(int position) && position < arguments.size()
        ? arguments.get(position)
        : expr instanceof SpecExpr.Result ? result : null;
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
      case SpecExpr.Binary binary -> dependsOnSign(binary) ? null : binary(binary);
      default -> operand(expr) instanceof Operand(Formula known, Type.Int _) ? known : null;
    };
  }

  /** Spec files write {@code \result < 0} or {@code == -1} of an unsigned result, too. */
  private boolean dependsOnSign(SpecExpr.Binary binary) {
    Formula right = value(binary.right());
    return operand(binary.left()) instanceof Operand(_, Type.Int type)
        && !type.signed()
        && right != null
        && right.isConstant()
        && (right.offset().signum() < 0
            || (right.offset().signum() == 0 && binary.op() == BinaryOp.LESS));
  }

  private @Nullable Formula binary(SpecExpr.Binary binary) {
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
