package dev.vigil.frontend.c;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lowers expressions to instructions and a pure value. A parameter named {@code into} is the
 * register that the value is bound for: the last instruction may write it, to spare a temporary.
 */
final class Expressions {
  private final Lowering lowering;
  private final Flow flow;

  Expressions(Lowering lowering) {
    this.lowering = lowering;
    this.flow = lowering.flow;
  }

  Expr value(Node expression) {
    return value(expression, null);
  }

  Expr value(Node expression, @Nullable Variable into) {
    Node node = expression.unwrapped();
    if (node.hasErrors()) {
      return lowering.opaque(node, "this expression has an error");
    }
    return switch (node.syntax()) {
      case IMPLICIT_CAST, CAST -> cast(node, into);
      case REFERENCE -> reference(node, into);
      case MEMBER, SUBSCRIPT, COMPOUND_LITERAL, STRING -> read(node, into);
      case INTEGER -> integer(node);
      case UNARY -> lowering.operators.unary(node, into);
      case BINARY -> lowering.operators.binary(node, into);
      case COMPOUND_ASSIGNMENT -> lowering.operators.compoundAssignment(node);
      case CALL -> lowering.calls.call(node, true, into);
      case CONDITIONAL, SHORT_CONDITIONAL ->
          lowering.conditions.choice(node, lowering.typeOf(node).ir(), into);
      case STATEMENT_EXPRESSION -> statementExpression(node, lowering.typeOf(node).ir(), into);
      case ATOMIC -> lowering.atomics.lower(node);
      case LABEL_ADDRESS -> lowering.jumps.address(node.declaration(), lowering.typeOf(node).ir());
      case ZERO_INITIALIZER, NULL_POINTER -> Values.zero(lowering.typeOf(node).ir());
      case VA_ARG -> lowering.builtins.argumentList("va_arg", List.of(node.operand(0)), node);
      case IMAGINARY, CONVERT_VECTOR ->
          lowering.anyValue(lowering.typeOf(node).ir(), List.of(value(node.operand(0))), node);
      default -> compileTimeValue(node);
    };
  }

  Expr valueAs(Node expression, Type type) {
    return valueAs(expression, type, null);
  }

  Expr valueAs(Node expression, Type type, @Nullable Variable into) {
    if (type instanceof Type.Nothing) {
      effect(expression);
      return Values.NOTHING;
    }
    boolean direct = into != null && Values.same(into.type(), type);
    return convert(value(expression, direct ? into : null), type, expression);
  }

  /** The values of operands that may be evaluated in any order. */
  List<Expr> values(List<Node> operands, Node whole) {
    List<Expr> values = new ArrayList<>(operands.size());
    List<Flow.Mark> starts = new ArrayList<>(operands.size());
    for (Node operand : operands) {
      starts.add(flow.mark());
      values.add(value(operand));
    }
    flow.unsequenced(starts, () -> lowering.span(whole));
    return values;
  }

  /** Lowers an expression whose value is not used. */
  void effect(Node expression) {
    if (!flow.isReachable()) {
      return;
    }
    Node node = expression.unwrapped();
    switch (node.hasErrors() ? Syntax.OTHER : node.syntax()) {
      case REFERENCE, INTEGER -> {}
      case CAST, IMPLICIT_CAST -> effect(node.operand(0));
      case CALL -> lowering.calls.call(node, false, null);
      case CONDITIONAL, SHORT_CONDITIONAL -> lowering.conditions.choice(node, Type.VOID, null);
      case STATEMENT_EXPRESSION -> statementExpression(node, Type.VOID, null);
      case UNARY, BINARY -> lowering.operators.effect(node);
      default -> value(node);
    }
  }

  Expr convert(Expr value, Type type, Node node) {
    if (type instanceof Type.Nothing) {
      return Values.NOTHING;
    }
    if (Type.isScalar(type) && Type.isScalar(value.type())) {
      return Values.cast(value, type);
    }
    if (Values.same(value.type(), type)) {
      return value;
    }
    boolean hasValue = !(value.type() instanceof Type.Nothing);
    return lowering.anyValue(type, hasValue ? List.of(value) : List.of(), node);
  }

  /** The value as it is now, whatever is assigned later. */
  Expr snapshot(Expr value, Node node) {
    if (value instanceof Expr.Constant
        || (value instanceof Variable variable && variable.isTemporary())) {
      return value;
    }
    Variable copy = flow.temporary(value.type());
    flow.emit(new Instruction.Assign(copy, value, lowering.span(node)));
    return copy;
  }

  /** What clang folds a constant expression to. */
  @Nullable Expr folded(Node node) {
    Expr value = lowering.tree.evaluate(node);
    if (value instanceof Expr.Constant constant) {
      lowering.facts.usesLine |= lowering.text.coversLine(constant.value());
    }
    return value;
  }

  /** Reads an lvalue. An array or a function gives its address. */
  Expr read(Node node, @Nullable Variable into) {
    Type type = lowering.typeOf(node).ir();
    if (type instanceof Type.Array || type instanceof Type.Code) {
      return lowering.places.decay(node);
    }
    Place place = lowering.places.of(node);
    return type instanceof Type.Nothing ? Values.NOTHING : lowering.places.read(place, node, into);
  }

  private Expr reference(Node node, @Nullable Variable into) {
    Decl decl = node.declaration();
    if (decl.kind() != Decl.Kind.ENUMERATOR) {
      return read(node, into);
    }
    long value = lowering.tree.declarations().enumeratorValue(decl);
    lowering.facts.usesLine |= lowering.text.coversLine(value) && decl.location() < 0;
    return Values.constant(value, lowering.typeOf(node).ir());
  }

  private Expr integer(Node node) {
    long value = node.integerValue();
    Type type = lowering.typeOf(node).ir();
    if (lowering.tree.editable()
        && Values.same(type, Type.INT)
        && lowering.tree.positions().isGenerated(node.literalLocation())) {
      boolean isLine = lowering.text.coversLine(value);
      lowering.facts.usesLine |= isLine;
      lowering.facts.usesCounter |= !isLine;
    }
    return Values.constant(value, type);
  }

  private Expr cast(Node node, @Nullable Variable into) {
    Node operand = node.operand(0);
    CType type = lowering.typeOf(node);
    if (node.syntax() == Syntax.CAST) {
      lowering.locals.fixLengths(type);
    }
    if (type.form() != CType.Form.UNION || Values.same(lowering.typeOf(operand).ir(), type.ir())) {
      return valueAs(operand, type.ir(), into);
    }
    Expr member = value(operand);
    Place union = Place.of(flow.temporary(type.ir()));
    lowering.places.write(union, Values.zero(type.ir()), node);
    for (Decl field : lowering.tree.types().initializedFields(type)) {
      if (field.type().unqualified() == operand.type().unqualified()) {
        lowering.places.write(lowering.places.member(union, field), member, node);
        break;
      }
    }
    return lowering.places.read(union, node, null);
  }

  private Expr statementExpression(Node node, Type type, @Nullable Variable into) {
    Jumps.Outside outer = lowering.jumps.open();
    Node block = node.operand(0);
    Node last = lowering.statements.upToValue(block);
    Expr value = last == null ? convert(Values.NOTHING, type, node) : valueAs(last, type, into);
    if (type instanceof Type.Pointer
        && !(value instanceof Variable)
        && lowering.lifetimes.hasAnyInside(outer.extent())) {
      // An address is taken while its variable lives.
      Variable taken = lowering.flow.temporary(type);
      lowering.flow.emit(new Instruction.Assign(taken, value, lowering.span(node)));
      value = taken;
    }
    lowering.jumps.close(outer, block);
    return value;
  }

  private Expr compileTimeValue(Node node) {
    if (node.syntax() == Syntax.SIZEOF
        && !lowering.tree.errors().problems().isEmpty()
        && lowering.tree.types().of(node.measuredType()).ir() instanceof Type.Aggregate broken
        && broken.size() < 0) {
      return lowering.opaque(node, broken.name() + " has an error");
    }
    Expr value = folded(node);
    if (value != null) {
      return value;
    }
    CType type = lowering.typeOf(node);
    if (node.syntax() == Syntax.SIZEOF) {
      CType measured = lowering.tree.types().of(node.measuredType());
      if (measured.hasVariableSize()) {
        return Values.cast(lowering.locals.size(measured), type.ir());
      }
    }
    if (node.syntax() == Syntax.OFFSETOF || node.syntax() == Syntax.SHUFFLE_VECTOR) {
      return lowering.anyValue(type.ir(), List.of(), node);
    }
    return lowering.opaque(node, "this kind of expression is not modelled");
  }
}
