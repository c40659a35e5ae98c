package dev.vigil.frontend.c;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Expr.Overflow;
import dev.vigil.ir.Expr.UnaryOp;
import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers the unary, binary and assignment operators. */
final class Operators {
  private final Lowering lowering;

  Operators(Lowering lowering) {
    this.lowering = lowering;
  }

  Expr unary(Node node, @Nullable Variable into) {
    Expressions expressions = lowering.expressions;
    Node operand = node.operand(0);
    Type type = lowering.typeOf(node).ir();
    Operator operator = node.operator();
    return switch (operator) {
      case POST_INCREMENT, POST_DECREMENT -> step(node, true);
      case PRE_INCREMENT, PRE_DECREMENT -> step(node, false);
      case ADDRESS -> lowering.places.addressOf(operand, type);
      case DEREFERENCE -> expressions.read(node, into);
      case REAL, IMAGINARY -> {
        if (lowering.typeOf(operand).form() == CType.Form.TUPLE) {
          yield expressions.read(node, into);
        }
        Expr real = expressions.value(operand);
        yield operator == Operator.REAL ? real : Values.zero(type);
      }
      case NOT ->
          expressions.convert(Values.not(expressions.valueAs(operand, Type.BOOL)), type, node);
      case MINUS, COMPLEMENT -> {
        Expr value = expressions.value(operand);
        if (!Type.isScalar(value.type())) {
          yield lowering.anyValue(type, List.of(value), node);
        }
        yield operator == Operator.MINUS
            ? Values.unary(UnaryOp.NEGATE, value, overflow(type))
            : Values.unary(UnaryOp.COMPLEMENT, value, Overflow.WRAPS);
      }
      default -> expressions.valueAs(operand, type, into);
    };
  }

  Expr binary(Node node, @Nullable Variable into) {
    Node left = node.operand(0);
    Node right = node.operand(1);
    return switch (node.operator()) {
      case ASSIGN -> assign(node);
      case COMMA -> {
        lowering.expressions.effect(left);
        yield lowering.expressions.value(right, into);
      }
      case LOGICAL_AND, LOGICAL_OR -> lowering.conditions.logical(node, into);
      default -> {
        List<Expr> values = lowering.expressions.values(List.of(left, right), node);
        // In "i + p" the pointer comes second.
        int pointer =
            node.operator() == Operator.ADD && values.get(1).type() instanceof Type.Pointer ? 1 : 0;
        Expr result =
            apply(
                node.operator().arithmetic(),
                values.get(pointer),
                values.get(1 - pointer),
                lowering.typeOf(node.operand(pointer)),
                node);
        yield lowering.expressions.convert(result, lowering.typeOf(node).ir(), node);
      }
    };
  }

  /** Lowers a unary or binary operator whose value is not used. */
  void effect(Node node) {
    Expressions expressions = lowering.expressions;
    switch (node.operator()) {
      case POST_INCREMENT, POST_DECREMENT -> step(node, false);
      case LOGICAL_AND, LOGICAL_OR -> lowering.conditions.logicalEffect(node);
      case NOT -> expressions.effect(node.operand(0));
      case COMMA, EQUAL -> {
        expressions.effect(node.operand(0));
        expressions.effect(node.operand(1));
      }
      case ADDRESS -> {
        // Macros compare "&a == &b" to check types, which must not force variables into memory.
        if (node.operand(0).unwrapped().syntax() != Syntax.REFERENCE) {
          expressions.value(node);
        }
      }
      default -> expressions.value(node);
    }
  }

  private Expr assign(Node node) {
    Flow flow = lowering.flow;
    Flow.Mark left = flow.mark();
    Place place = lowering.places.of(node.operand(0));
    Flow.Mark right = flow.mark();
    Expr value =
        lowering.expressions.valueAs(
            node.operand(1), place.type(), lowering.places.registerOf(place));
    flow.unsequenced(List.of(left, right), () -> lowering.span(node));
    return lowering.places.assign(place, value, node);
  }

  Expr compoundAssignment(Node node) {
    Flow flow = lowering.flow;
    Node target = node.operand(0);
    Flow.Mark left = flow.mark();
    Place place = lowering.places.of(target);
    Flow.Mark right = flow.mark();
    Expr operand = lowering.expressions.value(node.operand(1));
    flow.unsequenced(List.of(left, right), () -> lowering.span(node));
    Expr old = lowering.places.read(place, target, null);
    Type computed = lowering.tree.types().of(node.computationType()).ir();
    return update(place, lowering.expressions.convert(old, computed, node), operand, node);
  }

  private Expr step(Node node, boolean givesOldValue) {
    Node target = node.operand(0);
    Place place = lowering.places.of(target);
    Expr old = lowering.places.read(place, target, null);
    if (givesOldValue) {
      old = lowering.expressions.snapshot(old, node);
    }
    boolean promoted =
        place.type() instanceof Type.Int type
            && (type.bits() < Type.INT.bits() || Places.bitWidth(place) < Type.INT.bits());
    Expr one = Values.constant(1, Type.INT);
    Expr updated = update(place, promoted ? Values.cast(old, Type.INT) : old, one, node);
    return givesOldValue ? old : updated;
  }

  private Expr update(Place place, Expr old, Expr operand, Node node) {
    CType type = lowering.typeOf(node.operand(0));
    Expr result = apply(node.operator().arithmetic(), old, operand, type, node);
    return lowering.places.assign(
        place, lowering.expressions.convert(result, place.type(), node), node);
  }

  private Expr apply(BinaryOp op, Expr left, Expr right, CType leftType, Node node) {
    Type type = left.type();
    if (!Type.isScalar(type) || !Type.isScalar(right.type())) {
      CType result = lowering.typeOf(node);
      boolean mayTrap =
          (op == BinaryOp.DIVIDE || op == BinaryOp.REMAINDER)
              && result.form() == CType.Form.TUPLE
              && result.element().ir() instanceof Type.Int;
      return mayTrap
          ? lowering.opaque(node, "the division of integer vectors is not modelled")
          : lowering.anyValue(result.ir(), List.of(left, right), node);
    }
    if (type instanceof Type.Pointer pointer && !op.isComparison()) {
      Type.Int difference = new Type.Int(pointer.bits(), true);
      if (right.type() instanceof Type.Pointer) {
        Expr bytes =
            Values.wrapping(
                BinaryOp.SUBTRACT, Values.cast(left, difference), Values.cast(right, difference));
        Expr size = Values.cast(lowering.places.stride(leftType.element()), difference);
        return Values.wrapping(BinaryOp.DIVIDE, bytes, size);
      }
      Expr index =
          op == BinaryOp.ADD
              ? right
              : Values.unary(UnaryOp.NEGATE, Values.cast(right, difference), Overflow.WRAPS);
      return Values.is(index, 0)
          ? left
          : new Expr.AddressOf(lowering.places.element(left, index, leftType.element()), type);
    }
    return switch (op) {
      case SHIFT_LEFT, SHIFT_RIGHT -> Values.binary(op, left, right, overflow(type));
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER ->
          Values.binary(op, left, Values.cast(right, type), overflow(type));
      default -> Values.wrapping(op, left, Values.cast(right, type));
    };
  }

  private Overflow overflow(Type type) {
    return type instanceof Type.Int integer && integer.signed()
        ? lowering.tree.signedOverflow()
        : Overflow.WRAPS;
  }
}
