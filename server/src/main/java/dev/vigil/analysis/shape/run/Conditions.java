package dev.vigil.analysis.shape.run;

import dev.vigil.analysis.shape.heap.Heap;
import dev.vigil.analysis.shape.heap.Value;
import dev.vigil.ir.Arithmetic;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.spec.SpecExpr;
import java.util.ArrayList;
import java.util.List;

/** Judges the clauses of a contract on a heap, as far as they speak of pointers and constants. */
final class Conditions {
  private final Machine machine;
  private final int[] arguments;
  private final int result;

  Conditions(Machine machine, int[] arguments, int result) {
    this.machine = machine;
    this.arguments = arguments;
    this.result = result;
  }

  /** The heap with every field unfolded that the clause reads. */
  List<Heap> show(SpecExpr clause, Heap heap) {
    List<Heap> results = List.of(heap);
    for (SpecExpr operand : clause.operands()) {
      results = results.stream().flatMap(each -> show(operand, each).stream()).toList();
    }
    List<Heap> shown = new ArrayList<>();
    for (Heap each : results) {
      int object = clause instanceof SpecExpr.Field field ? object(field, each) : Value.ABSENT;
      shown.addAll(Value.isNode(object) ? machine.unfolder.showAll(each, object) : List.of(each));
    }
    return shown;
  }

  int truth(SpecExpr clause, Heap heap) {
    return Value.not(equal(value(clause, heap), Value.FALSE));
  }

  private int value(SpecExpr expr, Heap heap) {
    return switch (expr) {
      case SpecExpr.Literal(long number) -> Value.number(number);
      case SpecExpr.Parameter(int position) when position < arguments.length -> arguments[position];
      case SpecExpr.Result _ -> result;
      case SpecExpr.Not(SpecExpr operand) -> Value.not(truth(operand, heap));
      case SpecExpr.Implies(SpecExpr premise, SpecExpr conclusion) ->
          binary(BinaryOp.OR, Value.not(truth(premise, heap)), truth(conclusion, heap));
      case SpecExpr.Binary(BinaryOp op, SpecExpr left, SpecExpr right) ->
          binary(op, value(left, heap), value(right, heap));
      case SpecExpr.Field field -> read(heap, object(field, heap), field.name());
      case SpecExpr.Deref(SpecExpr pointer) -> read(heap, value(pointer, heap), Model.CELL);
      case SpecExpr.Builtin(SpecExpr.Kind kind, List<SpecExpr> operands) ->
          switch (kind) {
            case VALID, VALID_READ -> truth(operands.getFirst(), heap);
            case LIST -> Value.TRUE;
            default -> Value.UNKNOWN;
          };
      default -> Value.UNKNOWN;
    };
  }

  private int object(SpecExpr.Field field, Heap heap) {
    return value(
        field.object() instanceof SpecExpr.Deref(SpecExpr pointer) ? pointer : field.object(),
        heap);
  }

  private int read(Heap heap, int object, String name) {
    int field = machine.model.fields.find(name);
    return Value.isNode(object) && Value.field(object) < 0 && field >= 0
        ? heap.field(object, field)
        : Value.UNKNOWN;
  }

  private static int binary(BinaryOp op, int left, int right) {
    boolean numbers = Value.isNumber(left) && Value.isNumber(right);
    return switch (op) {
      case EQUAL -> equal(left, right);
      case NOT_EQUAL -> Value.not(equal(left, right));
      case AND ->
          left == Value.FALSE || right == Value.FALSE
              ? Value.FALSE
              : left == Value.TRUE && right == Value.TRUE ? Value.TRUE : Value.UNKNOWN;
      case OR -> Value.not(binary(BinaryOp.AND, Value.not(left), Value.not(right)));
      default ->
          numbers && op.isComparison()
              ? Value.truth(
                  Arithmetic.holds(
                      op, Integer.compare(Value.numberOf(left), Value.numberOf(right))))
              : Value.UNKNOWN;
    };
  }

  /** A contract writes null as 0. */
  private static int equal(int left, int right) {
    return Value.equal(
        left == Value.FALSE ? Value.NULL : left, right == Value.FALSE ? Value.NULL : right);
  }
}
